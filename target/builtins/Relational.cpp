//===----------------------------------------------------------------------===//
// Relational functions, and shuffle.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

/// True is 1 in a scalar, and all ones in a vector.
static Value *truthValue(BuiltinCall &C, Value *Condition) {
  return C.CreateIntCast(Condition, C.resultType(),
                         C.resultType()->isVectorTy());
}

static Value *compareSize(BuiltinCall &C, CmpInst::Predicate Predicate,
                          APFloat (*Limit)(const fltSemantics &, bool)) {
  Type *Ty = C.typeOf(0);
  APFloat Bound = Limit(Ty->getScalarType()->getFltSemantics(), false);
  return C.CreateFCmp(Predicate, C.intrinsic(Intrinsic::fabs, C.Args[0]),
                      ConstantFP::get(Ty, Bound));
}

static Value *isFinite(BuiltinCall &C) {
  return compareSize(C, CmpInst::FCMP_OLT, APFloat::getInf);
}

static void addFloatTests(BuiltinTable &Table) {
  static constexpr std::pair<StringLiteral, CmpInst::Predicate> Comparisons[] =
      {{"isequal", CmpInst::FCMP_OEQ},
       {"isnotequal", CmpInst::FCMP_UNE},
       {"isgreater", CmpInst::FCMP_OGT},
       {"isgreaterequal", CmpInst::FCMP_OGE},
       {"isless", CmpInst::FCMP_OLT},
       {"islessequal", CmpInst::FCMP_OLE},
       {"islessgreater", CmpInst::FCMP_ONE},
       {"isordered", CmpInst::FCMP_ORD},
       {"isunordered", CmpInst::FCMP_UNO}};
  for (auto [Name, Predicate] : Comparisons)
    Table.add(Name, "FF", [Predicate = Predicate](BuiltinCall &C) {
      return truthValue(C, C.CreateFCmp(Predicate, C.Args[0], C.Args[1]));
    });

  auto AddTest = [&](StringRef Name, Value *(*Test)(BuiltinCall &)) {
    Table.add(Name, "F",
              [=](BuiltinCall &C) { return truthValue(C, Test(C)); });
  };
  AddTest("isfinite", isFinite);
  AddTest("isinf", [](BuiltinCall &C) {
    return compareSize(C, CmpInst::FCMP_OEQ, APFloat::getInf);
  });
  AddTest("isnan",
          [](BuiltinCall &C) { return C.CreateFCmpUNO(C.Args[0], C.Args[0]); });
  AddTest("isnormal", [](BuiltinCall &C) {
    Value *Finite = isFinite(C);
    return C.CreateAnd(Finite, compareSize(C, CmpInst::FCMP_OGE,
                                           APFloat::getSmallestNormalized));
  });
  AddTest("signbit",
          [](BuiltinCall &C) { return C.CreateIsNeg(C.bitsOf(C.Args[0])); });
}

static Value *combineSigns(BuiltinCall &C, Instruction::BinaryOps Operation) {
  Value *Combined = C.lane(C.Args[0], 0);
  for (unsigned Index : seq(1u, laneCount(C.typeOf(0))))
    Combined = C.CreateBinOp(Operation, Combined, C.lane(C.Args[0], Index));
  return truthValue(C, C.CreateIsNeg(Combined));
}

static Value *bitSelect(BuiltinCall &C) {
  Value *X = C.bitsOf(C.Args[0]);
  Value *Differing = C.CreateXor(X, C.bitsOf(C.Args[1]));
  Value *Flipped = C.CreateAnd(Differing, C.bitsOf(C.Args[2]));
  return C.CreateBitCast(C.CreateXor(X, Flipped), C.typeOf(0));
}

static Value *selectByMask(BuiltinCall &C) {
  Value *Choice = C.typeOf(2)->isVectorTy() ? C.CreateIsNeg(C.Args[2])
                                            : C.CreateIsNotNull(C.Args[2]);
  return C.CreateSelect(Choice, C.Args[1], C.Args[0]);
}

/// shuffle and shuffle2. The optimiser folds this if the mask is constant.
static Value *permute(BuiltinCall &C) {
  unsigned Lanes = laneCount(C.typeOf(0));
  if (Lanes == 1)
    return nullptr;
  return C.mapLanes(C.Args.back(), [&](Values Mask) {
    Value *Choice = C.CreateZExtOrTrunc(Mask[0], C.getInt32Ty());
    Value *Index = C.CreateAnd(Choice, Lanes - 1);
    Value *First = C.CreateExtractElement(C.Args[0], Index);
    if (C.Args.size() == 2)
      return First;
    Value *Second = C.CreateExtractElement(C.Args[1], Index);
    return C.CreateSelect(C.CreateIsNull(C.CreateAnd(Choice, Lanes)), First,
                          Second);
  });
}

void builtins::addRelationalBuiltins(BuiltinTable &Table) {
  addFloatTests(Table);
  Table.add("any", "i",
            [](BuiltinCall &C) { return combineSigns(C, Instruction::Or); });
  Table.add("all", "i",
            [](BuiltinCall &C) { return combineSigns(C, Instruction::And); });
  Table.add("bitselect", "NNN", bitSelect);
  Table.add("select", "NNi", selectByMask);
  Table.add("shuffle", "ni", permute);
  Table.add("shuffle2", "NNi", permute);
}
