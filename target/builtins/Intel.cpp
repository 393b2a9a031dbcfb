//===----------------------------------------------------------------------===//
// Intel's sub-group extensions, as opencl-intel.h declares them. Those that
// have a twin in cl_khr_subgroups are in Groups.cpp.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "target/builtins/Groups.h"
#include "target/builtins/WorkItem.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

/// Lane \p Index of \p Low and \p High, laid end to end.
static Value *readPair(BuiltinCall &C, Value *Low, Value *High, Value *Index) {
  Value *Size = maxSubGroupSize(C);
  Value *Lane = C.CreateAnd(Index, C.CreateSub(Size, C.getInt32(1)));
  Low = readLane(C, Primitive::Shuffle, Low, Lane);
  High = readLane(C, Primitive::Shuffle, High, Lane);
  return C.CreateSelect(C.CreateICmpULT(Index, Size), Low, High);
}

static Value *shuffleDown(BuiltinCall &C) {
  return readPair(C, C.Args[0], C.Args[1],
                  C.CreateAdd(subGroupLocalId(C), C.Args[2]));
}

static Value *shuffleUp(BuiltinCall &C) {
  Value *Index = C.CreateSub(subGroupLocalId(C), C.Args[2]);
  return readPair(C, C.Args[0], C.Args[1],
                  C.CreateAdd(Index, maxSubGroupSize(C)));
}

namespace {
/// The shape in a name such as intel_sub_group_2d_block_read_16b_8r16x2c.
struct BlockShape {
  /// The only sub-group size at which these functions exist.
  static constexpr unsigned Lanes = 16;
  unsigned ElementBits, Rows, Columns, Blocks;
  BlockLayout Layout = BlockLayout::Rows;

  static std::optional<BlockShape> parse(StringRef Text) {
    BlockShape Shape;
    if (Text.consume_front("transform_"))
      Shape.Layout = BlockLayout::Packed;
    else if (Text.consume_front("transpose_"))
      Shape.Layout = BlockLayout::Transposed;
    auto Number = [&](unsigned &Value, StringRef Unit) {
      return !Text.consumeInteger(10, Value) && Text.consume_front(Unit) &&
             isPowerOf2_32(Value) && Value <= 64;
    };
    if (Number(Shape.ElementBits, "b_") && Number(Shape.Rows, "r") &&
        Number(Shape.Columns, "x") && Number(Shape.Blocks, "c") && Text.empty())
      return Shape;
    return std::nullopt;
  }

  /// What one work-item holds, in units of \p Unit; blocks share no unit.
  Type *sliceType(Type *Unit) const {
    unsigned Count = Blocks * divideCeil(ElementBits * Rows * Columns,
                                         Lanes * Unit->getScalarSizeInBits());
    return Count == 1 ? Unit : FixedVectorType::get(Unit, Count);
  }
};
} // namespace

static Value *accessBlock2D(BuiltinCall &C, bool Writes) {
  std::optional<BlockShape> Shape = BlockShape::parse(C.Suffix);
  if (!Shape || !C.pointee(5)->isIntegerTy())
    return nullptr;
  SmallVector<Value *, 12> Operands(Values(C.Args).take_front(4));
  Operands.append({C.lane(C.Args[4], 0), C.lane(C.Args[4], 1),
                   C.getInt32(Shape->ElementBits), C.getInt32(Shape->Columns),
                   C.getInt32(Shape->Rows), C.getInt32(Shape->Blocks),
                   C.enumerator(Shape->Layout)});
  Type *Slice = Shape->sliceType(C.pointee(5));
  Align Alignment(Slice->getScalarSizeInBits() / 8);
  if (!Writes)
    return C.CreateAlignedStore(
        C.primitive(Primitive::Block2DRead, Slice, Operands), C.Args[5],
        Alignment);
  Operands.push_back(C.CreateAlignedLoad(Slice, C.Args[5], Alignment));
  return C.primitive(Primitive::Block2DWrite, C.getVoidTy(), Operands);
}

static void addMatrixProducts(BuiltinTable &Table) {
  struct Format {
    StringLiteral Name;
    MatrixElement Element;
  };
  auto Add = [&](std::initializer_list<Format> Formats, unsigned Depth) {
    for (Format A : Formats)
      for (Format B : Formats)
        Table.add("intel_sub_group_" + A.Name + "_" + B.Name + "_matrix_mad_k" +
                      Twine(Depth),
                  "nnn", [=](BuiltinCall &C) {
                    return C.primitive(Primitive::Dpas, C.typeOf(2),
                                       {C.Args[0], C.Args[1], C.Args[2],
                                        C.enumerator(A.Element),
                                        C.enumerator(B.Element)});
                  });
  };
  Add({{"i4", MatrixElement::S4}, {"u4", MatrixElement::U4}}, 64);
  Add({{"i8", MatrixElement::S8}, {"u8", MatrixElement::U8}}, 32);
  Add({{"f16", MatrixElement::Half}}, 16);
  Add({{"bf16", MatrixElement::BFloat16}}, 16);
}

void builtins::addIntelBuiltins(BuiltinTable &Table) {
  Table.add("intel_sub_group_shuffle_down", "NNi", shuffleDown);
  Table.add("intel_sub_group_shuffle_up", "NNi", shuffleUp);
  Table.addFamily("intel_sub_group_block_read", "p", [](BuiltinCall &C) {
    return C.primitive(Primitive::BlockRead, C.resultType(), C.Args);
  });
  Table.addFamily("intel_sub_group_block_write", "pi", [](BuiltinCall &C) {
    return C.primitive(Primitive::BlockWrite, C.getVoidTy(), C.Args);
  });
  Table.addFamily("intel_sub_group_2d_block_read_", "aIIIip",
                  [](BuiltinCall &C) { return accessBlock2D(C, false); });
  Table.addFamily("intel_sub_group_2d_block_write_", "aIIIip",
                  [](BuiltinCall &C) { return accessBlock2D(C, true); });
  Table.addFamily("intel_sub_group_2d_block_prefetch_", "aIIIi",
                  [](BuiltinCall &C) { return C.Args[0]; });
  addMatrixProducts(Table);
}
