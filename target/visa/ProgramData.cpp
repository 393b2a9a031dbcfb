#include "target/visa/ProgramData.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "target/visa/legalize/Dialect.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace kernelcc::visa {

static void writeBits(DataSection &Section, uint64_t Offset,
                      const APInt &Bits) {
  StoreIntToMemory(Bits, reinterpret_cast<uint8_t *>(&Section.Bytes[Offset]),
                   divideCeil(Bits.getBitWidth(), 8));
}

/// The loader adds a symbol's address to the offset that is in place.
static bool writeAddress(DataSection &Section, uint64_t Offset,
                         const Constant *Pointer, const DataLayout &DL) {
  APInt Addend(64, 0);
  const Value *Base =
      Pointer->stripAndAccumulateConstantOffsets(DL, Addend, true);
  if (Operator::getOpcode(Base) == Instruction::IntToPtr) {
    const auto *Number = dyn_cast<ConstantInt>(cast<User>(Base)->getOperand(0));
    if (!Number)
      return false;
    Addend += Number->getZExtValue();
  } else if (isa<GlobalVariable>(Base)) {
    Section.Relocations.push_back(
        {Relocation::Address, Offset, Base->getName().str()});
  } else if (!isa<ConstantPointerNull>(Base)) {
    return false;
  }
  writeBits(Section, Offset, Addend);
  return true;
}

static bool write(DataSection &Section, uint64_t Offset, const Constant *C,
                  const DataLayout &DL) {
  Type *Ty = C->getType();
  if (C->isNullValue() || isa<UndefValue>(C))
    return true;
  if (const auto *Integer = dyn_cast<ConstantInt>(C)) {
    writeBits(Section, Offset, Integer->getValue());
  } else if (const auto *Real = dyn_cast<ConstantFP>(C)) {
    writeBits(Section, Offset, Real->getValue().bitcastToAPInt());
  } else if (const auto *Data = dyn_cast<ConstantDataSequential>(C)) {
    copy(Data->getRawDataValues(), Section.Bytes.begin() + Offset);
  } else if (isa<ConstantAggregate>(C)) {
    auto *Struct = dyn_cast<StructType>(Ty);
    return all_of(C->operands(), [&](const Use &Member) {
      uint64_t Index = Member.getOperandNo();
      uint64_t At = Struct ? DL.getStructLayout(Struct)->getElementOffset(Index)
                           : Index * DL.getTypeAllocSize(Member->getType());
      return write(Section, Offset + At, cast<Constant>(Member), DL);
    });
  } else if (isa<PtrToIntOperator>(C) && Ty->isIntegerTy(64)) {
    return writeAddress(Section, Offset, cast<Constant>(C->getOperand(0)), DL);
  } else {
    return Ty->isPointerTy() && writeAddress(Section, Offset, C, DL);
  }
  return true;
}

ProgramData layOutData(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  for (GlobalVariable &Variable : M.globals())
    if (!Variable.hasName())
      Variable.setName("data");
  ProgramData Data;
  for (const GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() == LocalSpace ||
        Variable.getName().starts_with("llvm."))
      continue;
    DataSection &Section =
        Data[Variable.getSection() == StringSection ? StringSection.str()
             : Variable.isConstant()                ? ".data.const"
                                                    : ".data.global"];
    uint64_t Offset =
        alignTo(Section.Bytes.size(), DL.getPreferredAlign(&Variable));
    uint64_t Bytes = DL.getTypeAllocSize(Variable.getValueType());
    Section.Bytes.resize(Offset + Bytes);
    Section.Symbols.push_back({Variable.getName().str(), Offset, Bytes});
    if (!Variable.hasInitializer() ||
        !write(Section, Offset, Variable.getInitializer(), DL))
      reportError(Variable,
                  "the value of '" + sourceName(Variable) +
                      "' can't be worked out when the program is loaded");
  }
  return Data;
}

} // namespace kernelcc::visa
