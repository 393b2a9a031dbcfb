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

namespace {
/// Sees each token, and ends the source at the first that is past a limit.
class TokenWatcher {
public:
  explicit TokenWatcher(Preprocessor &PP) : PP(&PP) {}

  void operator()(const Token &Next) {
    if (!Stopped) {
      std::string Excess = excessAt(Next);
      if (Excess.empty())
        return;
      refuse(*PP, Next.getLocation(), Excess);
      Stopped = true;
    }
    // A fatal error only silences Clang. Nothing but the end stops it.
    if (Next.isNot(tok::eod))
      const_cast<Token &>(Next).setKind(
          PP->isParsingIfOrElifDirective() ? tok::eod : tok::eof);
  }

private:
  std::string excessAt(const Token &Next) {
    const SourceManager &Sources = PP->getSourceManager();
    if (++Tokens > limits::Tokens)
      return "the source expands to more than the limit of " +
             std::to_string(limits::Tokens) + " tokens";
    if (stackPosition() + limits::ParserStackBytes < StackBase)
      return "this is nested too deeply";
    if (Next.is(tok::header_name) && ++Inclusions > limits::Inclusions)
      return "the source has more than the limit of " +
             std::to_string(limits::Inclusions) + " inclusions";
    if (!Next.isAnnotation() && Next.getLength() > limits::MadeTokenBytes &&
        Sources.isWrittenInScratchSpace(
            Sources.getSpellingLoc(Next.getLocation())))
      return "macros make a token longer than the limit of " +
             std::to_string(limits::MadeTokenBytes) + " bytes";
    return "";
  }

  Preprocessor *PP;
  uintptr_t StackBase = stackPosition();
  unsigned Tokens = 0, Inclusions = 0;
  bool Stopped = false;
};
} // namespace

bool kernelcc::enforceSourceLimits(Preprocessor &PP) {
  if (!checkMainFile(PP))
    return false;
  // Count the tokens of macro arguments too, which expand before their macro.
  PP.setPreprocessToken(true);
  PP.setTokenWatcher(TokenWatcher(PP));
  return true;
}
