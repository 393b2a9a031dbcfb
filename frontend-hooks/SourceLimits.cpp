#include "frontend-hooks/SourceLimits.h"
#include "passes/Limits.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace kernelcc;

static void refuse(Preprocessor &PP, SourceLocation At, const Twine &Why) {
  DiagnosticsEngine &Diagnostics = PP.getDiagnostics();
  Diagnostics.Report(
      PP.getSourceManager().getExpansionLoc(At),
      Diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal, "%0"))
      << Why.str();
}

static bool checkMainFile(Preprocessor &PP) {
  SourceManager &Sources = PP.getSourceManager();
  FileID Main = Sources.getMainFileID();
  SourceLocation Start = Sources.getLocForStartOfFile(Main);
  // Clang has its own message for UTF-16, and for a file that it can't read.
  std::optional<StringRef> Text = Sources.getBufferDataOrNone(Main);
  if (!Text)
    return false;
  if (Text->size() > limits::SourceBytes)
    refuse(PP, {},
           "'" + Sources.getBufferName(Start) +
               "' is larger than the limit of " +
               Twine(limits::SourceBytes >> 20) + " MiB");
  else if (Text->rtrim('\0').contains('\0'))
    refuse(PP, {},
           "'" + Sources.getBufferName(Start) +
               "' holds zero bytes: it is binary, or UTF-16 text that should "
               "be saved as UTF-8");
  return !PP.getDiagnostics().hasErrorOccurred();
}

static uintptr_t stackPosition() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

bool kernelcc::enforceSourceLimits(Preprocessor &PP) {
  if (!checkMainFile(PP))
    return false;
  // Count the tokens of macro arguments too, which expand before their macro.
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&PP, Base = stackPosition(), Count = 0u,
                      Stopped = false](const Token &Next) mutable {
    if (!Stopped) {
      if (++Count > limits::Tokens)
        refuse(PP, Next.getLocation(),
               "the source expands to more than the limit of " +
                   Twine(limits::Tokens) + " tokens");
      else if (stackPosition() + limits::ParserStackBytes < Base)
        refuse(PP, Next.getLocation(), "this is nested too deeply");
      else
        return;
      Stopped = true;
    }
    // A fatal error only silences Clang. Nothing but the end stops it.
    if (Next.isNot(tok::eod))
      const_cast<Token &>(Next).setKind(
          PP.isParsingIfOrElifDirective() ? tok::eod : tok::eof);
  });
  return true;
}
