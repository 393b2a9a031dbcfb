#include "target/spirv/SimplifyBuiltins.h"
#include "passes/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace kernelcc;

static Type *secondResultType(const Function &F) {
  std::string Name = sourceName(F);
  Type *First = F.getReturnType();
  if (is_contained({"fract", "modf", "sincos"}, Name))
    return First;
  if (is_contained({"frexp", "lgamma_r", "remquo"}, Name))
    return First->getWithNewType(Type::getInt32Ty(F.getContext()));
  return nullptr;
}

static void redirect(CallInst &Call, Type *ResultTy) {
  BasicBlock &Entry = Call.getFunction()->getEntryBlock();
  AllocaInst *Variable =
      IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(ResultTy);
  Use &Pointer = Call.getArgOperandUse(Call.arg_size() - 1);
  IRBuilder<> B(Call.getNextNode());
  B.CreateStore(B.CreateLoad(ResultTy, Variable), Pointer);
  Pointer.set(Variable);

  SmallVector<Type *> Parameters(Call.getFunctionType()->params());
  Parameters.back() = Variable->getType();
  FunctionCallee Overload = Call.getModule()->getOrInsertFunction(
      Regex("U3AS[0-9]").sub("", Call.getCalledFunction()->getName()),
      FunctionType::get(Call.getType(), Parameters, /*isVarArg=*/false));
  Call.setCalledFunction(Overload);
  Function &F = *Call.getCalledFunction();
  F.setCallingConv(Call.getCallingConv());
  F.setOnlyAccessesArgMemory();
  F.addParamAttr(Parameters.size() - 1, Attribute::NoCapture);
}

static void expandPower(CallInst &Call) {
  Type *Ty = Call.getType();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  std::string Parameter =
      Vector ? "Dv" + utostr(Vector->getNumElements()) + "_f" : "f";
  IRBuilder<> B(&Call);
  auto Builtin = [&](StringRef Name, Value *X) {
    FunctionCallee Callee = Call.getModule()->getOrInsertFunction(
        ("_Z" + Twine(Name.size()) + Name + Parameter).str(),
        AttributeList().addFnAttributes(
            B.getContext(),
            AttrBuilder(
                B.getContext(),
                Call.getCalledFunction()->getAttributes().getFnAttrs())),
        Ty, Ty);
    cast<Function>(Callee.getCallee())->setCallingConv(Call.getCallingConv());
    CallInst *Result = B.CreateCall(Callee, X);
    Result->setCallingConv(Call.getCallingConv());
    return Result;
  };
  Call.replaceAllUsesWith(Builtin(
      "exp2", B.CreateFMul(Builtin("native_log2", Call.getArgOperand(0)),
                           Call.getArgOperand(1))));
  Call.eraseFromParent();
}

/// SPIR-V allows no rounding mode on a conversion between integers.
static void dropIdleRounding(Function &F) {
  std::string Name = sourceName(F);
  size_t Mode = Name.find("_rt");
  if (!StringRef(Name).starts_with("convert_") || Mode == std::string::npos ||
      !all_of(F.getFunctionType()->subtypes(),
              [](Type *Ty) { return Ty->isIntOrIntVectorTy(); }))
    return;
  std::string Plain = ("_Z" + Twine(Mode) + Name.substr(0, Mode) +
                       F.getName().split(Name).second)
                          .str();
  if (Function *Existing = F.getParent()->getFunction(Plain))
    F.replaceAllUsesWith(Existing);
  else
    F.setName(Plain);
}

PreservedAnalyses SimplifyBuiltinsPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  SmallVector<std::pair<CallInst *, Type *>> Calls;
  for (Function &F : M) {
    if (!F.isDeclaration())
      continue;
    dropIdleRounding(F);
    Type *ResultTy = secondResultType(F);
    if (ResultTy || sourceName(F) == "native_powr")
      for (User *U : F.users())
        Calls.emplace_back(cast<CallInst>(U), ResultTy);
  }
  for (auto [Call, ResultTy] : Calls)
    ResultTy ? redirect(*Call, ResultTy) : expandPower(*Call);
  return PreservedAnalyses::none();
}
