#include "frontend-hooks/Actions.h"
#include "frontend-hooks/Esimd.h"
#include "frontend-hooks/Prelude.h"
#include "frontend-hooks/SourceLimits.h"
#include "clang/AST/ASTContext.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace clang;
using namespace kernelcc;

static bool isUserDeclared(const Decl *D) {
  return D && llvm::none_of(D->redecls(), [](const Decl *Each) {
           return Each->isImplicit() ||
                  Each->getASTContext().getSourceManager().isInSystemHeader(
                      Each->getLocation());
         });
}

/// Gives each variable the place of its declaration, for diagnostics. Without
/// -g only its lifetime marker has that.
static void locateVariables(llvm::Function &F) {
  for (llvm::Instruction &I : instructions(F))
    if (auto *Marker = dyn_cast<llvm::IntrinsicInst>(&I))
      if (Marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
        if (auto *Variable = dyn_cast<llvm::AllocaInst>(Marker->getOperand(1)))
          Variable->setDebugLoc(Marker->getDebugLoc());
}

namespace {
template <typename Base> class KernelAction : public Base {
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    if (Compiler.getLangOpts().isSYCL())
      detectLibraryUse(Compiler.getPreprocessor());
    else if (!this->usesPreprocessorOnly())
      declareIntelFunctionsOnDemand(Compiler.getPreprocessor());
    return enforceSourceLimits(Compiler.getPreprocessor());
  }
};

class PreprocessAction : public KernelAction<PreprocessorFrontendAction> {
public:
  explicit PreprocessAction(std::string &Text) : Text(Text) {}

private:
  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    llvm::raw_string_ostream OS(Text);
    DoPrintPreprocessedInput(Compiler.getPreprocessor(), &OS,
                             Compiler.getPreprocessorOutputOpts());
  }

  std::string &Text;
};

class CheckAction : public KernelAction<ASTFrontendAction> {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().isSYCL())
      return createEsimdConsumer(Compiler, nullptr);
    return std::make_unique<ASTConsumer>();
  }
};

/// Clang's code generator alone: its EmitLLVM actions would run their own
/// passes, and link all of LLVM's code generation into the program.
class EmitAction : public KernelAction<ASTFrontendAction> {
public:
  EmitAction(llvm::LLVMContext &Context, std::unique_ptr<llvm::Module> &IR)
      : Context(Context), IR(IR) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Generator = CreateLLVMCodeGen(
        Compiler.getDiagnostics(), File, &Compiler.getVirtualFileSystem(),
        Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(),
        Compiler.getCodeGenOpts(), Context);
    std::unique_ptr<CodeGenerator> Owned(Generator);
    if (Compiler.getLangOpts().isSYCL())
      return createEsimdConsumer(Compiler, std::move(Owned));
    return Owned;
  }

  void EndSourceFileAction() override {
    if (getCompilerInstance().getDiagnostics().hasErrorOccurred())
      return;
    for (llvm::Function &F : *Generator->GetModule()) {
      locateVariables(F);
      if (F.isDeclaration() &&
          isUserDeclared(Generator->GetDeclForMangledName(F.getName())))
        F.addFnAttr(UserDeclaredAttribute);
    }
    IR.reset(Generator->ReleaseModule());
  }

  llvm::LLVMContext &Context;
  std::unique_ptr<llvm::Module> &IR;
  CodeGenerator *Generator = nullptr;
};
} // namespace

std::unique_ptr<FrontendAction>
kernelcc::createAction(FrontendGoal Goal, llvm::LLVMContext &Context,
                       FrontendResult &Result) {
  if (Goal == FrontendGoal::Preprocess)
    return std::make_unique<PreprocessAction>(Result.Preprocessed);
  if (Goal == FrontendGoal::CheckSyntax)
    return std::make_unique<CheckAction>();
  return std::make_unique<EmitAction>(Context, Result.IR);
}
