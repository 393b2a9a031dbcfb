#include "driver/Linking.h"
#include "passes/Diagnostics.h"
#include "passes/Primitives.h"
#include "target/Errors.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace kernelcc;

static constexpr StringLiteral RoundedFlag = "kernelcc.rounded-divide-sqrt";

Expected<std::unique_ptr<Module>> kernelcc::readIR(StringRef Path,
                                                   const TargetDescription &T,
                                                   vfs::FileSystem &Files,
                                                   LLVMContext &Context) {
  auto Buffer =
      Path == "-" ? MemoryBuffer::getSTDIN() : Files.getBufferForFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR(**Buffer, Problem, Context);
  if (!M && Problem.getLineNo() > 0)
    return make_error<LocatedError>(formatv("{0}:{1}:{2}", Path,
                                            Problem.getLineNo(),
                                            Problem.getColumnNo() + 1),
                                    Problem.getMessage());
  std::string Why = Problem.getMessage().str();
  raw_string_ostream OS(Why);
  if (!M || verifyModule(*M, &OS))
    return createStringError("'" + Path + "' is not valid LLVM IR: " +
                             StringRef(Why).split('\n').first);
  if (!M->getModuleFlag(EsimdFlag) && Triple(M->getTargetTriple()).getArch() !=
                                          Triple(targetTriple(T)).getArch())
    return createStringError("'" + Path + "' was compiled for '" +
                             M->getTargetTriple() + "', but " + T.Name +
                             " needs '" + targetTriple(T) + "'");
  return M;
}

void kernelcc::makeObject(Module &M, const CodeGenOptions &Options) {
  // C99 leaves the external definition of an `inline` function to another
  // file. Kernels never have one, so this is it unless another turns up.
  for (Function &F : M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::LinkOnceODRLinkage);
  if (Options.RoundedDivideSqrt && !M.getModuleFlag(RoundedFlag))
    M.addModuleFlag(Module::Max, RoundedFlag, 1);
  std::string Name = sys::path::filename(M.getSourceFileName()).str();
  M.setSourceFileName(Name);
  M.setModuleIdentifier(Name);
}

void kernelcc::allowNonUniformGroups(Module &M) {
  for (Function &F : make_filter_range(M, isKernel))
    F.addFnAttr("uniform-work-group-size", "false");
}

bool kernelcc::applyRecordedOptions(const Module &M, CodeGenOptions &Options) {
  return M.getModuleFlag(RoundedFlag) &&
         !std::exchange(Options.RoundedDivideSqrt, true);
}

/// LLVM's linker would notice too, but has no place in the source to point to.
static bool reportRedefinitions(const Module &Linked, const Module &Next) {
  auto IsStrong = [](const GlobalValue *V) {
    return V && V->hasExternalLinkage() && !V->isDeclaration();
  };
  bool Found = false;
  for (const GlobalValue &V : Next.global_values())
    if (IsStrong(&V) && IsStrong(Linked.getNamedValue(V.getName()))) {
      reportError(V, "'" + sourceName(V) + "' is defined in '" +
                         Next.getSourceFileName() +
                         "' and in an earlier input");
      Found = true;
    }
  return Found;
}

std::unique_ptr<Module>
kernelcc::linkModules(std::vector<std::unique_ptr<Module>> Modules) {
  std::unique_ptr<Module> Linked = std::move(Modules.front());
  if (Modules.size() == 1)
    return Linked;
  Linker Link(*Linked);
  for (std::unique_ptr<Module> &Next : drop_begin(Modules))
    if (reportRedefinitions(*Linked, *Next) ||
        Link.linkInModule(std::move(Next)))
      return nullptr;
  return Linked;
}

static void makeOrdinary(Function &F) {
  F.setCallingConv(CallingConv::SPIR_FUNC);
  F.eraseMetadataIf(
      [](unsigned Kind, MDNode *) { return Kind != LLVMContext::MD_dbg; });
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U))
      Call->setCallingConv(CallingConv::SPIR_FUNC);
}

static void separateCalledKernel(Function &Kernel) {
  ValueToValueMapTy Map;
  Function *Body = CloneFunction(&Kernel, Map);
  Body->setName(Kernel.getName() + ".called");
  Kernel.replaceAllUsesWith(Body);
  makeOrdinary(*Body);
}

Error kernelcc::keepKernels(Module &M, ArrayRef<std::string> Names) {
  SmallVector<Function *> Kernels;
  SmallVector<StringRef> KernelNames;
  for (Function &F : make_filter_range(M, isKernel)) {
    Kernels.push_back(&F);
    KernelNames.push_back(F.getName());
  }
  for (const std::string &Name : Names)
    if (!is_contained(KernelNames, Name))
      return createStringError("there is no kernel called '" + Name + "'" +
                               suggestion(Name, KernelNames));
  for (Function *Kernel : Kernels) {
    if (!Names.empty() && !is_contained(Names, Kernel->getName()))
      makeOrdinary(*Kernel);
    else if (!Kernel->use_empty())
      separateCalledKernel(*Kernel);
  }

  for (StringRef Name :
       {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      List->eraseFromParent();
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (GlobalObject &Object : M.global_objects()) {
    auto *F = dyn_cast<Function>(&Object);
    Object.setComdat(nullptr);
    if (F)
      F->removeFnAttr(Attribute::OptimizeNone);
    if (!Object.isDeclaration() && !Object.hasAppendingLinkage())
      Object.setLinkage(F && isKernel(*F) ? GlobalValue::ExternalLinkage
                                          : GlobalValue::InternalLinkage);
  }
  ModuleAnalysisManager Unused;
  GlobalDCEPass().run(M, Unused);
  return Error::success();
}
