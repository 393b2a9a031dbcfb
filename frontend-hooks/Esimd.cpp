#include "frontend-hooks/Esimd.h"
#include "frontend-hooks/EsimdKernels.h"
#include "frontend-hooks/EsimdReach.h"
#include "frontend-hooks/Frontend.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace kernelcc;

static bool mayNeedLibrary(StringRef Text) {
  // The ESIMD header brings the two functors, and an included file is unseen.
  return Text.count("std::") >
             Text.count("std::plus") + Text.count("std::multiplies") ||
         Text.contains("namespace std") || Text.contains("queue") ||
         Text.contains("handler") || Text.contains("include \"");
}

namespace {
class LibraryUseDetector final : public PPCallbacks {
public:
  explicit LibraryUseDetector(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::EnterFile || SrcMgr::isSystem(Kind))
      return;
    if (mayNeedLibrary(PP.getSourceManager().getBufferData(File)))
      PP.appendDefMacroDirective(PP.getIdentifierInfo("__KCC_NEEDS_LIBRARY"),
                                 PP.AllocateMacroInfo({}));
  }

private:
  Preprocessor &PP;
};

class EsimdConsumer final : public ASTConsumer {
public:
  EsimdConsumer(LangOptions &Language, std::unique_ptr<CodeGenerator> Generator)
      : Language(Language), Generator(std::move(Generator)) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      findRoots(*D, Roots);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  void generate(ASTContext &Context, ArrayRef<DeclaratorDecl *> DeviceCode);

  LangOptions &Language;
  std::unique_ptr<CodeGenerator> Generator;
  llvm::SetVector<FunctionDecl *> Roots;
};
} // namespace

void EsimdConsumer::generate(ASTContext &Context,
                             ArrayRef<DeclaratorDecl *> DeviceCode) {
  // They were for the host's code. Nothing that is left can throw.
  Language.Exceptions = Language.CXXExceptions = false;
  Generator->Initialize(Context);
  // Once inlined, a library's code belongs to the user's line that called it.
  for (DeclaratorDecl *D : DeviceCode)
    if (Context.getSourceManager().isInSystemHeader(D->getLocation()))
      D->addAttr(NoDebugAttr::CreateImplicit(Context));
  for (DeclaratorDecl *D : DeviceCode)
    Generator->HandleTopLevelDecl(DeclGroupRef(D));
  for (FunctionDecl *Root : Roots)
    if (isEsimdKernel(*Root))
      Generator->GetAddrOfGlobal(Root, /*isForDefinition=*/false);
  Generator->HandleTranslationUnit(Context);
}

static void finishModule(llvm::Module &M) {
  M.addModuleFlag(llvm::Module::Max, EsimdFlag, 1);
  if (llvm::GlobalVariable *Marks = M.getNamedGlobal("llvm.global.annotations"))
    Marks->eraseFromParent();
  // No library stands behind ESIMD code, as OpenCL's does behind OpenCL C.
  for (llvm::Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() &&
        !F.getName().contains("__kcc_"))
      F.addFnAttr(UserDeclaredAttribute);
}

void EsimdConsumer::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
  if (Diagnostics.hasErrorOccurred())
    return;
  std::vector<std::pair<FunctionDecl *, std::vector<EntryParameter>>> Kernels;
  for (FunctionDecl *Root : Roots)
    if (isEsimdKernel(*Root))
      Kernels.emplace_back(Root, entryParameters(*Root));
  std::vector<DeclaratorDecl *> DeviceCode =
      findDeviceCode(Context, Roots.getArrayRef());
  if (!Generator || Diagnostics.hasErrorOccurred())
    return;
  generate(Context, DeviceCode);
  if (Diagnostics.hasErrorOccurred())
    return;
  for (const auto &[Kernel, Parameters] : Kernels)
    addEntryPoint(*Generator, *Kernel, Parameters);
  finishModule(*Generator->GetModule());
}

void kernelcc::detectLibraryUse(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<LibraryUseDetector>(PP));
}

std::unique_ptr<ASTConsumer>
kernelcc::createEsimdConsumer(CompilerInstance &Compiler,
                              std::unique_ptr<CodeGenerator> Generator) {
  return std::make_unique<EsimdConsumer>(Compiler.getLangOpts(),
                                         std::move(Generator));
}
