//===----------------------------------------------------------------------===//
// Integer functions, and cl_khr_integer_dot_product.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "target/builtins/Conversions.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static unsigned bitWidth(Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static Value *widen(BuiltinCall &C, Value *V, unsigned Bits, bool IsSigned) {
  return C.CreateIntCast(V, V->getType()->getWithNewBitWidth(Bits), IsSigned);
}

static Value *shiftRight(BuiltinCall &C, Value *V, unsigned Count) {
  return C.isSigned() ? C.CreateAShr(V, Count) : C.CreateLShr(V, Count);
}

static Value *minimum(BuiltinCall &C, Value *X, Value *Y) {
  return C.intrinsic(C.isSigned() ? Intrinsic::smin : Intrinsic::umin, {X, Y});
}

static Value *maximum(BuiltinCall &C, Value *X, Value *Y) {
  return C.intrinsic(C.isSigned() ? Intrinsic::smax : Intrinsic::umax, {X, Y});
}

/// The exact product of two integers narrower than 32 bits.
static Value *narrowProduct(BuiltinCall &C) {
  Value *X = widen(C, C.Args[0], 32, C.isSigned());
  return C.CreateMul(X, widen(C, C.Args[1], 32, C.isSigned()));
}

/// Schoolbook multiplication of 32-bit halves; only the upper ones are signed.
static Value *mulHigh64(BuiltinCall &C, Value *X, Value *Y) {
  Value *X0 = C.CreateAnd(X, UINT32_MAX), *X1 = shiftRight(C, X, 32);
  Value *Y0 = C.CreateAnd(Y, UINT32_MAX), *Y1 = shiftRight(C, Y, 32);
  Value *Low = C.CreateLShr(C.CreateMul(X0, Y0), 32);
  Value *First = C.CreateAdd(C.CreateMul(X1, Y0), Low);
  Value *FirstLow = C.CreateAnd(First, UINT32_MAX);
  Value *Second = C.CreateAdd(C.CreateMul(X0, Y1), FirstLow);
  Value *High = C.CreateMul(X1, Y1);
  High = C.CreateAdd(High, shiftRight(C, First, 32));
  return C.CreateAdd(High, shiftRight(C, Second, 32));
}

static Value *mulHigh(BuiltinCall &C) {
  Value *X = C.Args[0], *Y = C.Args[1];
  if (bitWidth(X) < 32)
    return C.CreateTrunc(C.CreateLShr(narrowProduct(C), bitWidth(X)),
                         X->getType());
  if (bitWidth(X) == 64)
    return mulHigh64(C, X, Y);
  return C.mapLanes({X, Y}, [&](Values Lanes) {
    return C.primitive(C.isSigned() ? Primitive::MulHighSigned
                                    : Primitive::MulHighUnsigned,
                       C.getInt32Ty(), Lanes);
  });
}

static Value *madSat(BuiltinCall &C) {
  Value *Addend = C.Args[2];
  unsigned Bits = bitWidth(Addend);
  if (Bits < 32) {
    Value *Product = narrowProduct(C);
    Value *Sum = C.CreateAdd(Product, widen(C, Addend, 32, C.isSigned()));
    return saturateInteger(C, Sum, C.isSigned(),
                           {Addend->getType(), C.isSigned()});
  }
  // Add in two words, then see whether the upper one says anything new.
  Value *Low = C.CreateAdd(C.CreateMul(C.Args[0], C.Args[1]), Addend);
  Value *Carry = C.CreateZExt(C.CreateICmpULT(Low, Addend), Low->getType());
  Value *High = C.CreateAdd(mulHigh(C), Carry);
  if (!C.isSigned())
    return C.CreateSelect(C.CreateIsNull(High), Low, intLike(Low, -1));
  High = C.CreateAdd(High, C.CreateAShr(Addend, Bits - 1));
  Value *Limit = C.CreateXor(C.CreateAShr(High, Bits - 1), maxIntN(Bits));
  return C.CreateSelect(C.CreateICmpEQ(High, C.CreateAShr(Low, Bits - 1)), Low,
                        Limit);
}

static Value *halfDifference(BuiltinCall &C) {
  return shiftRight(C, C.CreateXor(C.Args[0], C.Args[1]), 1);
}

static Value *upsample(BuiltinCall &C) {
  unsigned Bits = bitWidth(C.Args[0]);
  Value *High = C.CreateShl(widen(C, C.Args[0], 2 * Bits, false), Bits);
  return C.CreateOr(High, widen(C, C.Args[1], 2 * Bits, false));
}

/// Element \p Index of four bytes, in a vector or packed in a word, as an i32.
static Value *byteOf(BuiltinCall &C, Value *V, unsigned Index, bool IsSigned) {
  if (V->getType()->isVectorTy())
    return widen(C, C.lane(V, Index), 32, IsSigned);
  if (IsSigned)
    return C.CreateAShr(C.CreateShl(V, 24 - 8 * Index), 24);
  return C.CreateAnd(C.CreateLShr(V, 8 * Index), 0xff);
}

static Value *dotProduct(BuiltinCall &C, bool XIsSigned, bool YIsSigned) {
  Value *Sum = C.getInt32(0);
  for (unsigned Index : seq(4u)) {
    Value *X = byteOf(C, C.Args[0], Index, XIsSigned);
    Value *Y = byteOf(C, C.Args[1], Index, YIsSigned);
    Sum = C.CreateAdd(C.CreateMul(X, Y), Sum);
  }
  if (C.Args.size() == 2)
    return Sum;
  return C.intrinsic(XIsSigned || YIsSigned ? Intrinsic::sadd_sat
                                            : Intrinsic::uadd_sat,
                     {Sum, C.Args[2]});
}

static void addDotProducts(BuiltinTable &Table) {
  for (auto [Name, Shape] : {std::pair("dot", "II"), {"dot_acc_sat", "IIi"}}) {
    Table.add(Name, Shape, [](BuiltinCall &C) {
      return dotProduct(C, C.isSigned(0), C.isSigned(1));
    });
    for (StringRef Kind : {"uu_uint", "ss_int", "us_int", "su_int"})
      Table.add(Twine(Name) + "_4x8packed_" + Kind, Shape, [=](BuiltinCall &C) {
        return dotProduct(C, Kind[0] == 's', Kind[1] == 's');
      });
  }
}

static void addIntrinsics(BuiltinTable &Table) {
  auto AddBinary = [&](StringRef Name, Intrinsic::ID Signed,
                       Intrinsic::ID Unsigned) {
    Table.add(Name, "II", [=](BuiltinCall &C) {
      return C.intrinsic(C.isSigned() ? Signed : Unsigned, C.Args);
    });
  };
  AddBinary("add_sat", Intrinsic::sadd_sat, Intrinsic::uadd_sat);
  AddBinary("sub_sat", Intrinsic::ssub_sat, Intrinsic::usub_sat);
  AddBinary("min", Intrinsic::smin, Intrinsic::umin);
  AddBinary("max", Intrinsic::smax, Intrinsic::umax);

  Table.add("abs", "I", [](BuiltinCall &C) {
    return C.isSigned() ? C.intrinsic(Intrinsic::abs, {C.Args[0], C.getFalse()})
                        : C.Args[0];
  });
  Table.add("clz", "I", [](BuiltinCall &C) {
    return C.intrinsic(Intrinsic::ctlz, {C.Args[0], C.getFalse()});
  });
  Table.add("ctz", "I", [](BuiltinCall &C) {
    return C.intrinsic(Intrinsic::cttz, {C.Args[0], C.getFalse()});
  });
  Table.add("popcount", "I", [](BuiltinCall &C) {
    return C.intrinsic(Intrinsic::ctpop, C.Args);
  });
  Table.add("rotate", "II", [](BuiltinCall &C) {
    return C.intrinsic(Intrinsic::fshl, {C.Args[0], C.Args[0], C.Args[1]});
  });
}

void builtins::addIntegerBuiltins(BuiltinTable &Table) {
  addIntrinsics(Table);
  addDotProducts(Table);
  Table.add("abs_diff", "II", [](BuiltinCall &C) {
    Value *Larger = maximum(C, C.Args[0], C.Args[1]);
    return C.CreateSub(Larger, minimum(C, C.Args[0], C.Args[1]));
  });
  Table.add("clamp", "III", [](BuiltinCall &C) {
    return minimum(C, maximum(C, C.Args[0], C.Args[1]), C.Args[2]);
  });
  Table.add("hadd", "II", [](BuiltinCall &C) {
    Value *Both = C.CreateAnd(C.Args[0], C.Args[1]);
    return C.CreateAdd(Both, halfDifference(C));
  });
  Table.add("rhadd", "II", [](BuiltinCall &C) {
    Value *Either = C.CreateOr(C.Args[0], C.Args[1]);
    return C.CreateSub(Either, halfDifference(C));
  });
  Table.add("mul_hi", "II", mulHigh);
  Table.add("mad_hi", "III",
            [](BuiltinCall &C) { return C.CreateAdd(mulHigh(C), C.Args[2]); });
  Table.add("mad_sat", "III", madSat);
  Table.add("upsample", "II", upsample);
  Table.add("mul24", "II",
            [](BuiltinCall &C) { return C.CreateMul(C.Args[0], C.Args[1]); });
  Table.add("mad24", "III", [](BuiltinCall &C) {
    return C.CreateAdd(C.CreateMul(C.Args[0], C.Args[1]), C.Args[2]);
  });
}
