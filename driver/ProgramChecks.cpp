#include "driver/ProgramChecks.h"
#include "frontend-hooks/Frontend.h"
#include "passes/Diagnostics.h"
#include "passes/Limits.h"
#include "passes/Primitives.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace kernelcc;

static bool isBuiltin(const Function &F) {
  StringRef Name = F.getName();
  return !F.hasFnAttribute(UserDeclaredAttribute) &&
         (F.isIntrinsic() || Name.starts_with("_Z") || Name.starts_with("__") ||
          Name == "printf");
}

static void checkDefinitions(const Module &M) {
  for (const Function &F : M)
    if (F.isDeclaration() && !isBuiltin(F))
      reportError(F, "undefined function '" + sourceName(F) + "'");
  for (const GlobalVariable &Variable : M.globals()) {
    if (Variable.isDeclaration())
      reportError(Variable,
                  "undefined variable '" + sourceName(Variable) + "'");
    if (Variable.getName() == "llvm.global_ctors")
      for (const Value *Entry : Variable.getInitializer()->operands())
        reportError(*cast<Constant>(Entry)->getOperand(1),
                    "a program-scope variable needs a constant initialiser: "
                    "nothing would run its constructor");
  }
}

static void checkRecursion(Module &M) {
  CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group) {
    if (!Group.hasCycle())
      continue;
    const CallGraphNode &Caller = *Group->front();
    const auto &[Call, Callee] = *find_if(Caller, [&](const auto &Record) {
      return is_contained(*Group, Record.second);
    });
    reportError(**Call, "recursive call of '" +
                            sourceName(*Callee->getFunction()) +
                            "'; a kernel can't use recursion");
  }
}

/// The feature macro behind one of OpenCL's opaque types, and its common name.
static std::pair<StringRef, StringRef> featureOf(const Type *Ty) {
  StringRef Name = Ty->isTargetExtTy() ? Ty->getTargetExtName() : "";
  if (Name == "spirv.Image" || Name == "spirv.Sampler")
    return {"__opencl_c_images", "images"};
  if (Name == "spirv.Pipe")
    return {"__opencl_c_pipes", "pipes"};
  if (Name == "spirv.Queue" || Name == "spirv.DeviceEvent")
    return {"__opencl_c_device_enqueue", "device-side enqueue"};
  return {};
}

static void checkFeatures(const Function &F, const TargetDescription &T) {
  if (!F.isDeclaration() && !isKernel(F))
    return;
  for (const Type *Ty : F.getFunctionType()->subtypes())
    if (auto [Macro, Name] = featureOf(Ty); !Macro.empty() && !T.has(Macro))
      return reportError(F, T.Name + " has no " + Name);
}

static void checkCalls(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->getCalledFunction())
      continue;
    const Value &Callee = *Call->getCalledOperand();
    reportError(I, Call->isInlineAsm() ? "inline assembly is not supported"
                   : isa<Function>(Callee)
                       ? "'" + sourceName(Callee) +
                             "' is defined with other parameters than it is "
                             "declared with here"
                       : "a kernel can't call through a pointer");
  }
}

/// Texts that must each fit in one instruction of SPIR-V.
static void checkLengths(const Function &F) {
  if (isKernel(F) && F.getName().size() > limits::KernelNameBytes)
    reportError(F, "the kernel's name is longer than the limit of " +
                       Twine(limits::KernelNameBytes) + " bytes");
  if (F.getName() != "printf")
    return;
  for (const User *Call : F.users())
    for (const Value *Argument : Call->operands())
      if (StringRef Text; getConstantStringInfo(Argument, Text) &&
                          Text.size() >= limits::FormatBytes)
        reportError(*Call, "a string for printf must be shorter than " +
                               Twine(limits::FormatBytes) + " bytes");
}

static void dropBlockPointers(Function &F) {
  if (!F.getName().contains("_block_invoke"))
    return;
  for (User *U : make_early_inc_range(F.users()))
    if (isa<AddrSpaceCastOperator>(U))
      U->replaceAllUsesWith(Constant::getNullValue(U->getType()));
  F.removeDeadConstantUsers();
}

void kernelcc::checkProgram(Module &M, const TargetDescription &T) {
  checkDefinitions(M);
  for (Function &F : M) {
    checkFeatures(F, T);
    checkCalls(F);
    checkLengths(F);
    if (!T.has("__opencl_c_device_enqueue"))
      dropBlockPointers(F);
  }
  checkRecursion(M);
}
