#include "target/visa/machine/MachineIR.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::visa {

unsigned bytesOf(DataType Ty) {
  static constexpr uint8_t Sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4};
  return Sizes[static_cast<unsigned>(Ty)];
}

StringRef nameOf(DataType Ty) {
  static constexpr StringLiteral Names[] = {
      "ub", "b", "uw", "w", "ud", "d", "uq", "q", "hf", "f", "df", "bf", "uv"};
  return Names[static_cast<unsigned>(Ty)];
}

DataType integerType(unsigned Bytes, bool IsSigned) {
  return static_cast<DataType>(2 * Log2_32(Bytes) + IsSigned);
}

const OpcodeInfo &infoOf(Opcode Op) {
  static constexpr OpcodeInfo Table[] = {
#define VISA_OPCODE(Enumerator, Mnemonic, Results, Kind, Needs, Syntax)        \
  {Mnemonic, Results, OpcodeInfo::Kind, Needs, Syntax},
#include "target/visa/machine/Opcodes.def"
  };
  return Table[static_cast<unsigned>(Op)];
}

Operand Operand::immediate(uint64_t Bits, DataType Ty) {
  Operand O;
  O.Is = Immediate;
  O.Ty = Ty;
  O.Bits = Bits & maskTrailingOnes<uint64_t>(8 * bytesOf(Ty));
  return O;
}

Operand Operand::region(VariableId Var, DataType Ty, unsigned Stride,
                        unsigned OffsetBytes) {
  Operand O;
  O.Is = Region;
  O.Var = Var;
  O.Ty = Ty;
  O.Stride = Stride;
  O.Offset = OffsetBytes;
  return O;
}

Operand Operand::raw(VariableId Var, DataType Ty, unsigned Bytes,
                     unsigned OffsetBytes) {
  Operand O = region(Var, Ty, 1, OffsetBytes);
  O.Is = Raw;
  O.Bytes = Bytes;
  return O;
}

Operand Operand::named(VariableId Var) {
  Operand O;
  O.Is = Named;
  O.Var = Var;
  return O;
}

Operand Operand::numbered(Form Is, unsigned Index) {
  Operand O;
  O.Is = Is;
  O.Index = Index;
  return O;
}

Operand Operand::as(DataType Narrow, unsigned OffsetBytes) const {
  if (Is == Immediate)
    return immediate(Bits >> 8 * OffsetBytes, Narrow);
  Operand O = *this;
  O.Ty = Narrow;
  O.Stride = strideBytes() / bytesOf(Narrow);
  O.Offset += OffsetBytes;
  return O;
}

Operand Operand::skip(unsigned Lanes) const {
  Operand O = *this;
  if (Is == Region)
    O.Offset += Lanes * strideBytes();
  return O;
}

ByteRange Kernel::extent(const Inst &I, const Operand &O) const {
  if (O.Is == Operand::Raw)
    return {O.Offset, O.Offset + O.Bytes};
  if (O.Is != Operand::Region)
    return {0, Variables[O.Var].Size};
  unsigned Last = I.Lanes.Count - 1;
  unsigned LastElement =
      O.Width ? Last / O.Width * O.RowStride + Last % O.Width * O.Stride
              : Last * O.Stride;
  return {O.Offset, O.Offset + (LastElement + 1) * bytesOf(O.Ty)};
}

} // namespace kernelcc::visa
