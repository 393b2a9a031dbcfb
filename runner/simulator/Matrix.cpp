// dpas: the matrix multiply-accumulate.

#include "runner/simulator/FloatFormats.h"
#include "runner/simulator/Thread.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {

/// A double holds every element, and every sum of integer products, exactly.
static double element(const uint8_t *Data, unsigned Index, Precision P) {
  constexpr uint32_t Tf32Bits = 0xffffe000;
  uint32_t Bits = 0;
  std::memcpy(&Bits, Data + Index * P.Bits / 8, divideCeil(P.Bits, 8));
  Bits = Bits >> Index * P.Bits % 8 & maxUIntN(P.Bits);
  if (isFloat(P.Ty))
    return decodeFloat(P.Ty, P.Ty == Type::F ? Bits & Tf32Bits : Bits);
  return isSigned(P.Ty) ? double(SignExtend32(Bits, P.Bits)) : Bits;
}

/// The elements of A, row after row.
static std::vector<double> unpackRows(const uint8_t *Data, unsigned Count,
                                      Precision P) {
  std::vector<double> Elements(Count);
  for (unsigned Index = 0; Index < Count; ++Index)
    Elements[Index] = element(Data, Index, P);
  return Elements;
}

/// The elements of B, column after column. In registers, a column is one dword
/// of each register.
static std::vector<double> unpackColumns(const uint8_t *Data, unsigned Height,
                                         unsigned Columns, Precision P) {
  unsigned PerDword = 32 / P.Bits;
  std::vector<double> Elements;
  for (unsigned Column = 0; Column < Columns; ++Column)
    for (unsigned K = 0; K < Height; ++K) {
      unsigned Dword = K / PerDword * Columns + Column;
      Elements.push_back(element(Data, Dword * PerDword + K % PerDword, P));
    }
  return Elements;
}

static Operand row(Operand Matrix, unsigned Row, unsigned Columns) {
  if (!Matrix.isNull())
    Matrix.Offset += Row * Columns * sizeOf(Matrix.Ty);
  return Matrix;
}

void executeMatrix(Thread &T, const Instruction &I) {
  const auto &Shape = T.Code.detail<MatrixShape>(I);
  unsigned Columns = I.ExecSize, PerStep = Shape.productsPerStep();
  unsigned Products = Shape.Depth * PerStep;
  std::vector<double> A =
      unpackRows(T.bytes(I.Src[2]), Shape.Rows * Products, Shape.A);
  std::vector<double> B =
      unpackColumns(T.bytes(I.Src[1]), Products, Columns, Shape.B);
  bool IsFloat = isFloat(Shape.A.Ty);

  for (unsigned Row = 0; Row < Shape.Rows; ++Row) {
    Lanes Sums = T.read(row(I.Src[0], Row, Columns));
    for (unsigned Column = 0; Column < Columns; ++Column) {
      double Sum =
          IsFloat ? decodeFloat(I.Src[0].Ty, Sums[Column]) : Sums[Column];
      for (unsigned K = 0; K < Products; ++K) {
        Sum += A[Row * Products + K] * B[Column * Products + K];
        if (IsFloat && (K + 1) % PerStep == 0)
          Sum = float(Sum);
      }
      Sums[Column] = IsFloat ? encodeFloat(I.Dst.Ty, Sum) : int64_t(Sum);
    }
    T.write(row(I.Dst, Row, Columns), Sums);
  }
  T.Shared.Counts.IssueSlots += (Shape.Rows - 1) * I.IssueSlots;
}

} // namespace kernelcc::runner::sim
