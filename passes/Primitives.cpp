#include "passes/Primitives.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

namespace {
enum class Effect {
  Pure,
  Reads,
  Writes,
  CrossLane,
  CrossLaneReads,
  Synchronizes
};

struct PrimitiveInfo {
  StringLiteral Name;
  Effect Does;
  PrimitiveUniformity Uniformity;
};
} // namespace

static constexpr PrimitiveInfo Primitives[] = {
#define KERNELCC_PRIMITIVE(Enumerator, Name, Does, Uniformity)                 \
  {"kcc." Name, Effect::Does, PrimitiveUniformity::Uniformity},
#include "passes/Primitives.def"
};

static void printTypeSuffix(raw_ostream &OS, Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    OS << 'v' << Vector->getNumElements();
  Ty = Ty->getScalarType();
  if (auto *Opaque = dyn_cast<TargetExtType>(Ty)) {
    OS << Opaque->getName().rsplit('.').second;
    for (unsigned Parameter : Opaque->int_params())
      OS << Parameter;
  } else if (Ty->isPointerTy()) {
    OS << 'p' << Ty->getPointerAddressSpace();
  } else {
    OS << *Ty;
  }
}

static void setEffect(Function &F, Effect Does) {
  F.setDoesNotThrow();
  F.setWillReturn();
  F.setDoesNotFreeMemory();
  F.addFnAttr(Attribute::NoCallback);
  if (Does >= Effect::CrossLane)
    F.setConvergent();
  else
    F.setNoSync();
  if (Does == Effect::Pure)
    F.setSpeculatable();
  if (Does == Effect::Pure || Does == Effect::CrossLane)
    F.setDoesNotAccessMemory();
  else if (Does == Effect::Reads || Does == Effect::CrossLaneReads)
    F.setOnlyReadsMemory();
}

CallInst *kernelcc::createPrimitive(IRBuilderBase &B, Primitive P, Type *Result,
                                    ArrayRef<Value *> Operands) {
  const PrimitiveInfo &Info = Primitives[static_cast<unsigned>(P)];
  SmallString<64> Name(Info.Name);
  raw_svector_ostream OS(Name);
  printTypeSuffix(OS << '.', Result);
  SmallVector<Type *> Parameters;
  for (Value *Operand : Operands) {
    Parameters.push_back(Operand->getType());
    printTypeSuffix(OS << '_', Operand->getType());
  }
  Module &M = *B.GetInsertBlock()->getModule();
  Function *F = M.getFunction(Name);
  if (!F) {
    F = Function::Create(FunctionType::get(Result, Parameters, false),
                         GlobalValue::ExternalLinkage, Name, M);
    setEffect(*F, Info.Does);
  }
  return B.CreateCall(F, Operands);
}

std::optional<Primitive> kernelcc::asPrimitive(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const Function *F = Call ? Call->getCalledFunction() : dyn_cast<Function>(&V);
  if (!F || !F->getName().starts_with("kcc."))
    return std::nullopt;
  static const StringMap<Primitive> ByName = {
#define KERNELCC_PRIMITIVE(Enumerator, Name, Does, Uniformity)                 \
  {"kcc." Name, Primitive::Enumerator},
#include "passes/Primitives.def"
  };
  auto Found = ByName.find(F->getName().rsplit('.').first);
  if (Found == ByName.end())
    return std::nullopt;
  return Found->second;
}

PrimitiveUniformity kernelcc::uniformityOf(Primitive P) {
  return Primitives[static_cast<unsigned>(P)].Uniformity;
}
