//===----------------------------------------------------------------------===//
// The driver's buffer starts with the offset of its free space. A record is the
// address of the format, then a tag and a value for each argument. The host
// follows the addresses of strings, so they go in a section that it keeps.
//===----------------------------------------------------------------------===//

#include "passes/Diagnostics.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace kernelcc::visa {

static constexpr unsigned BufferBytes = 4 << 20;

namespace {
enum class Tag {
  Int = 3,
  Float,
  String,
  Long,
  Pointer,
  Double,
  Bytes,
  Shorts,
  Ints,
  Longs,
  Floats,
  Doubles,
};

/// The values of a record, with their offsets.
struct Record {
  SmallVector<std::pair<Value *, unsigned>> Fields;
  unsigned Bytes = 0;

  void add(Value *V) {
    Type *Ty = V->getType();
    Fields.emplace_back(V, Bytes);
    Bytes += elementCount(Ty) * std::max(Ty->getScalarSizeInBits() / 8, 4u);
  }
};
} // namespace

static GlobalVariable *hostCopy(GlobalVariable &String) {
  Module &M = *String.getParent();
  if (!String.hasName())
    String.setName("string");
  std::string Name = (String.getName() + ".host").str();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return Known;
  auto *Copy = new GlobalVariable(M, String.getValueType(), true,
                                  GlobalValue::PrivateLinkage,
                                  String.getInitializer(), Name, nullptr,
                                  GlobalValue::NotThreadLocal, ConstantSpace);
  Copy->setSection(StringSection);
  return Copy;
}

/// Where the host finds the text at \p Pointer; null unless that is a literal.
static Value *hostAddress(IRBuilderBase &B, Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, 0);
  auto IsLiteral = [](const Value *Object) {
    StringRef Text;
    return isa<GlobalVariable>(Object) && getConstantStringInfo(Object, Text);
  };
  if (!all_of(Objects, IsLiteral))
    return nullptr;
  Value *Address = nullptr;
  for (const Value *Object : Objects) {
    auto *String = cast<GlobalVariable>(const_cast<Value *>(Object));
    Value *Offset = B.CreateSub(B.CreatePtrToInt(Pointer, B.getInt64Ty()),
                                B.CreatePtrToInt(String, B.getInt64Ty()));
    Value *InCopy = B.CreateAdd(
        B.CreatePtrToInt(hostCopy(*String), B.getInt64Ty()), Offset);
    uint64_t Bytes =
        String->getDataLayout().getTypeAllocSize(String->getValueType());
    Address = Address
                  ? B.CreateSelect(B.CreateICmpULT(Offset, B.getInt64(Bytes)),
                                   InCopy, Address)
                  : InCopy;
  }
  return Address;
}

static Tag tagOf(Type *Ty) {
  bool IsLong = Ty->getScalarSizeInBits() == 64;
  if (Ty->isFloatingPointTy())
    return IsLong ? Tag::Double : Tag::Float;
  if (Ty->isFPOrFPVectorTy())
    return IsLong ? Tag::Doubles : Tag::Floats;
  if (!Ty->isVectorTy())
    return IsLong ? Tag::Long : Tag::Int;
  return static_cast<Tag>(static_cast<unsigned>(Tag::Bytes) +
                          Log2_32(Ty->getScalarSizeInBits() / 8));
}

static bool addArgument(IRBuilderBase &B, Record &R, Value *V) {
  Type *Ty = V->getType();
  if (Ty->isPointerTy()) {
    Value *String = hostAddress(B, V);
    R.add(enumerator(B, String ? Tag::String : Tag::Pointer));
    R.add(String ? String : B.CreatePtrToInt(V, B.getInt64Ty()));
    return true;
  }
  if (!Ty->isIntOrIntVectorTy() && !Ty->isFPOrFPVectorTy())
    return false;
  if (Ty->getScalarType()->isHalfTy())
    V = B.CreateFPExt(V, Ty->getWithNewType(B.getFloatTy()));
  R.add(enumerator(B, tagOf(V->getType())));
  if (Ty->isVectorTy())
    R.add(B.getInt32(elementCount(Ty)));
  R.add(V);
  return true;
}

static void lowerCall(CallInst &Call) {
  IRBuilder<> B(&Call);
  Record R;
  Value *Format = hostAddress(B, Call.getArgOperand(0));
  if (!Format)
    return reportError(Call, "the format of printf must be a string literal");
  R.add(Format);
  for (Value *V : drop_begin(Call.args()))
    if (!addArgument(B, R, V))
      return reportError(Call, "printf can't print an argument of this type");

  Value *Buffer =
      B.CreateIntToPtr(createInput(B, B.getInt64Ty(), InputKind::PrintfBuffer),
                       B.getPtrTy(GlobalSpace));
  Value *Start =
      B.CreateAtomicRMW(AtomicRMWInst::Add, Buffer, B.getInt32(R.Bytes),
                        Align(4), AtomicOrdering::Monotonic);
  Value *At = B.CreatePtrAdd(Buffer, B.CreateZExt(Start, B.getInt64Ty()));
  auto IfRoomFor = [&](unsigned Bytes) {
    B.SetInsertPoint(&Call);
    Value *Fits = B.CreateICmpULE(Start, B.getInt32(BufferBytes - Bytes));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Fits, &Call, false));
    return Fits;
  };
  // The first record that doesn't fit leaves a mark that ends the output.
  IfRoomFor(8);
  B.CreateAlignedStore(B.getInt64(0xffffffff), At, Align(4));
  Value *Fits = IfRoomFor(R.Bytes);
  for (auto [V, Offset] : R.Fields)
    B.CreateAlignedStore(V, B.CreatePtrAdd(At, B.getInt64(Offset)), Align(4));
  B.SetInsertPoint(&Call);
  Call.replaceAllUsesWith(B.CreateSExt(B.CreateNot(Fits), Call.getType()));
  Call.eraseFromParent();
}

void lowerPrintf(Function &F, const Settings &) {
  Function *Printf = F.getParent()->getFunction("printf");
  if (!Printf || !Printf->isDeclaration())
    return;
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledOperand() == Printf)
      Calls.push_back(Call);
  // From the end, so that splitting a block moves few instructions.
  for (CallInst *Call : reverse(Calls))
    lowerCall(*Call);
}

} // namespace kernelcc::visa
