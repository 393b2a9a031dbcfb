#include "frontend-hooks/Prelude.h"
#include "target/EmbeddedFile.h"
#include "clang/Basic/OpenCLOptions.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace kernelcc;

namespace kernelcc {
ArrayRef<EmbeddedFile> builtinHeaders();
ArrayRef<EmbeddedFile> compilerHeaders();
} // namespace kernelcc

static std::string builtinPath(StringRef Name) {
  return (BuiltinHeaderFolder + "/" + Name).str();
}

/// Makes `#pragma OPENCL EXTENSION` accept the extensions that Clang has never
/// heard of.
static std::string extensionPragmas(const TargetDescription &T) {
  clang::OpenCLOptions Clang;
  std::string Text;
  for (const std::string &Name : T.Extensions)
    if (!Clang.isKnown(Name))
      for (const char *Edge : {" : begin\n", " : end\n"})
        Text.append("#pragma OPENCL EXTENSION ").append(Name).append(Edge);
  return Text;
}

IntrusiveRefCntPtr<vfs::FileSystem>
kernelcc::withBuiltinHeaders(IntrusiveRefCntPtr<vfs::FileSystem> Files,
                             const TargetDescription &T) {
  auto Headers = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedFile &Header : builtinHeaders())
    Headers->addFile(builtinPath(Header.Name), 0,
                     MemoryBuffer::getMemBuffer(Header.Contents));
  for (const EmbeddedFile &Header : compilerHeaders())
    Headers->addFile(CompilerHeaderFolder + "/" + Header.Name, 0,
                     MemoryBuffer::getMemBuffer(Header.Contents));
  Headers->addFile(builtinPath("extension-pragmas.h"), 0,
                   MemoryBuffer::getMemBufferCopy(extensionPragmas(T)));
  auto Overlay = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Files));
  Overlay->pushOverlay(Headers);
  return Overlay;
}

static std::vector<std::string> targetMacros(const TargetDescription &T,
                                             unsigned Version) {
  std::vector<std::string> Macros = {"__KERNELCC__", "__OPENCL_VERSION__=300"};
  if (T.isVulkan())
    Macros.emplace_back("VULKAN=100");
  clang::OpenCLOptions Clang;
  for (const std::string &Name : T.Extensions)
    if (!Clang.isKnown(Name))
      Macros.push_back(Name);
  if (Version >= 200)
    append_range(Macros, T.Features);
  return Macros;
}

void kernelcc::addPrelude(clang::CompilerInvocation &Invocation,
                          const TargetDescription &T, bool MacrosOnly) {
  std::vector<std::string> &Supported =
      Invocation.getTargetOpts().OpenCLExtensionsAsWritten;
  Supported = {"-all"};
  for (const std::string &Name :
       concat<const std::string>(T.Extensions, T.Features))
    Supported.push_back("+" + Name);

  // Ours come first, so that the user's -D, -U and -include prevail.
  clang::PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  unsigned Version = Invocation.getLangOpts().getOpenCLCompatibleVersion();
  for (const std::string &Macro : targetMacros(T, Version))
    Options.Macros.insert(Options.Macros.begin(), {Macro, /*Undefine=*/false});
  if (!T.has("__opencl_c_images"))
    Options.Macros.insert(Options.Macros.begin(),
                          {"__IMAGE_SUPPORT__", /*Undefine=*/true});
  auto &Includes = MacrosOnly ? Options.MacroIncludes : Options.Includes;
  Includes.insert(Includes.begin(), builtinPath("prelude.h"));
  Invocation.getLangOpts().DeclareOpenCLBuiltins = true;
}

namespace {
class IntelHeaderLoader final : public clang::PPCallbacks {
public:
  explicit IntelHeaderLoader(clang::Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    constexpr StringLiteral Mention = "intel_sub_group";
    clang::SourceManager &Sources = PP.getSourceManager();
    if (Loaded || Reason != LexedFileChangeReason::EnterFile ||
        !(Sources.getBufferData(File).contains(Mention) ||
          StringRef(PP.getPredefines()).contains(Mention)))
      return;
    Loaded = true;
    clang::FileEntryRef Header =
        cantFail(PP.getFileManager().getFileRef(builtinPath("opencl-intel.h")));
    clang::SourceLocation At = Sources.getLocForStartOfFile(File);
    PP.EnterSourceFile(
        Sources.createFileID(Header, At, clang::SrcMgr::C_System), nullptr, At);
  }

private:
  clang::Preprocessor &PP;
  bool Loaded = false;
};
} // namespace

void kernelcc::declareIntelFunctionsOnDemand(clang::Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<IntelHeaderLoader>(PP));
}
