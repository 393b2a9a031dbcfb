#include "target/vulkan/Opcodes.h"
#include "passes/Primitives.h"

using namespace llvm;
using namespace kernelcc;
using spv::Op;

template <typename Key, typename Value, size_t Size>
static std::optional<Value> lookUp(const std::pair<Key, Value> (&Table)[Size],
                                   Key Wanted) {
  for (const auto &[Each, Found] : Table)
    if (Each == Wanted)
      return Found;
  return std::nullopt;
}

static constexpr std::pair<unsigned, Op> Arithmetic[] = {
    {Instruction::Add, Op::OpIAdd},
    {Instruction::Sub, Op::OpISub},
    {Instruction::Mul, Op::OpIMul},
    {Instruction::UDiv, Op::OpUDiv},
    {Instruction::SDiv, Op::OpSDiv},
    {Instruction::URem, Op::OpUMod},
    {Instruction::Shl, Op::OpShiftLeftLogical},
    {Instruction::LShr, Op::OpShiftRightLogical},
    {Instruction::AShr, Op::OpShiftRightArithmetic},
    {Instruction::And, Op::OpBitwiseAnd},
    {Instruction::Or, Op::OpBitwiseOr},
    {Instruction::Xor, Op::OpBitwiseXor},
    {Instruction::FNeg, Op::OpFNegate},
    {Instruction::FAdd, Op::OpFAdd},
    {Instruction::FSub, Op::OpFSub},
    {Instruction::FMul, Op::OpFMul},
    {Instruction::FDiv, Op::OpFDiv},
    {Instruction::Trunc, Op::OpUConvert},
    {Instruction::ZExt, Op::OpUConvert},
    {Instruction::SExt, Op::OpSConvert},
    {Instruction::FPTrunc, Op::OpFConvert},
    {Instruction::FPExt, Op::OpFConvert},
    {Instruction::FPToUI, Op::OpConvertFToU},
    {Instruction::FPToSI, Op::OpConvertFToS},
    {Instruction::UIToFP, Op::OpConvertUToF},
    {Instruction::SIToFP, Op::OpConvertSToF},
    {Instruction::BitCast, Op::OpBitcast}};

static constexpr std::pair<unsigned, Op> Logic[] = {
    {Instruction::And, Op::OpLogicalAnd},
    {Instruction::Or, Op::OpLogicalOr},
    {Instruction::Xor, Op::OpLogicalNotEqual}};

static constexpr std::pair<CmpInst::Predicate, Op> Comparisons[] = {
    {CmpInst::ICMP_EQ, Op::OpIEqual},
    {CmpInst::ICMP_NE, Op::OpINotEqual},
    {CmpInst::ICMP_UGT, Op::OpUGreaterThan},
    {CmpInst::ICMP_UGE, Op::OpUGreaterThanEqual},
    {CmpInst::ICMP_ULT, Op::OpULessThan},
    {CmpInst::ICMP_ULE, Op::OpULessThanEqual},
    {CmpInst::ICMP_SGT, Op::OpSGreaterThan},
    {CmpInst::ICMP_SGE, Op::OpSGreaterThanEqual},
    {CmpInst::ICMP_SLT, Op::OpSLessThan},
    {CmpInst::ICMP_SLE, Op::OpSLessThanEqual},
    {CmpInst::FCMP_OEQ, Op::OpFOrdEqual},
    {CmpInst::FCMP_ONE, Op::OpFOrdNotEqual},
    {CmpInst::FCMP_OGT, Op::OpFOrdGreaterThan},
    {CmpInst::FCMP_OGE, Op::OpFOrdGreaterThanEqual},
    {CmpInst::FCMP_OLT, Op::OpFOrdLessThan},
    {CmpInst::FCMP_OLE, Op::OpFOrdLessThanEqual},
    {CmpInst::FCMP_UEQ, Op::OpFUnordEqual},
    {CmpInst::FCMP_UNE, Op::OpFUnordNotEqual},
    {CmpInst::FCMP_UGT, Op::OpFUnordGreaterThan},
    {CmpInst::FCMP_UGE, Op::OpFUnordGreaterThanEqual},
    {CmpInst::FCMP_ULT, Op::OpFUnordLessThan},
    {CmpInst::FCMP_ULE, Op::OpFUnordLessThanEqual}};

static constexpr std::pair<CmpInst::Predicate, Op> LogicComparisons[] = {
    {CmpInst::ICMP_EQ, Op::OpLogicalEqual},
    {CmpInst::ICMP_NE, Op::OpLogicalNotEqual}};

static constexpr std::pair<AtomicRMWInst::BinOp, Op> Atomics[] = {
    {AtomicRMWInst::Xchg, Op::OpAtomicExchange},
    {AtomicRMWInst::Add, Op::OpAtomicIAdd},
    {AtomicRMWInst::Sub, Op::OpAtomicISub},
    {AtomicRMWInst::And, Op::OpAtomicAnd},
    {AtomicRMWInst::Or, Op::OpAtomicOr},
    {AtomicRMWInst::Xor, Op::OpAtomicXor},
    {AtomicRMWInst::Max, Op::OpAtomicSMax},
    {AtomicRMWInst::Min, Op::OpAtomicSMin},
    {AtomicRMWInst::UMax, Op::OpAtomicUMax},
    {AtomicRMWInst::UMin, Op::OpAtomicUMin}};

static constexpr CallOpcode glsl(GLSLstd450 Extended, unsigned Operands = 1) {
  return {Op::OpExtInst, Extended, Operands};
}

static constexpr std::pair<Intrinsic::ID, CallOpcode> Intrinsics[] = {
    {Intrinsic::fabs, glsl(GLSLstd450FAbs)},
    {Intrinsic::floor, glsl(GLSLstd450Floor)},
    {Intrinsic::ceil, glsl(GLSLstd450Ceil)},
    {Intrinsic::trunc, glsl(GLSLstd450Trunc)},
    {Intrinsic::rint, glsl(GLSLstd450RoundEven)},
    {Intrinsic::nearbyint, glsl(GLSLstd450RoundEven)},
    {Intrinsic::roundeven, glsl(GLSLstd450RoundEven)},
    {Intrinsic::sqrt, glsl(GLSLstd450Sqrt)},
    {Intrinsic::minnum, glsl(GLSLstd450NMin, 2)},
    {Intrinsic::maxnum, glsl(GLSLstd450NMax, 2)},
    {Intrinsic::fma, glsl(GLSLstd450Fma, 3)},
    {Intrinsic::fmuladd, glsl(GLSLstd450Fma, 3)},
    {Intrinsic::abs, glsl(GLSLstd450SAbs)},
    {Intrinsic::smin, glsl(GLSLstd450SMin, 2)},
    {Intrinsic::smax, glsl(GLSLstd450SMax, 2)},
    {Intrinsic::umin, glsl(GLSLstd450UMin, 2)},
    {Intrinsic::umax, glsl(GLSLstd450UMax, 2)}};

/// Vulkan has these for 32 bits only.
static constexpr std::pair<Intrinsic::ID, CallOpcode> WordIntrinsics[] = {
    {Intrinsic::ctpop, {Op::OpBitCount}},
    {Intrinsic::bitreverse, {Op::OpBitReverse}}};

static constexpr std::pair<Primitive, CallOpcode> Primitives[] = {
    {Primitive::HardwareDivide, {Op::OpFDiv, GLSLstd450Bad, 2}},
    {Primitive::HardwareSqrt, glsl(GLSLstd450Sqrt)},
    {Primitive::HardwareRsqrt, glsl(GLSLstd450InverseSqrt)},
    {Primitive::HardwareExp2, glsl(GLSLstd450Exp2)},
    {Primitive::HardwareLog2, glsl(GLSLstd450Log2)},
    {Primitive::HardwareSin, glsl(GLSLstd450Sin)},
    {Primitive::HardwareCos, glsl(GLSLstd450Cos)},
    {Primitive::HighestBit, glsl(GLSLstd450FindUMsb)},
    {Primitive::LowestBit, glsl(GLSLstd450FindILsb)},
    {Primitive::IsNan, {Op::OpIsNan}}};

std::optional<Op> kernelcc::directOpcode(const Instruction &I) {
  if (isa<SelectInst>(I))
    return Op::OpSelect;
  bool OnBools =
      I.getNumOperands() && I.getOperand(0)->getType()->isIntegerTy(1);
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return OnBools ? lookUp(LogicComparisons, Compare->getPredicate())
                   : lookUp(Comparisons, Compare->getPredicate());
  return OnBools || I.getType()->isIntegerTy(1)
             ? lookUp(Logic, I.getOpcode())
             : lookUp(Arithmetic, I.getOpcode());
}

std::optional<Op> kernelcc::atomicOpcode(AtomicRMWInst::BinOp Operation) {
  return lookUp(Atomics, Operation);
}

std::optional<CallOpcode> kernelcc::callOpcode(const CallInst &Call) {
  if (std::optional<Primitive> P = asPrimitive(Call))
    return lookUp(Primitives, *P);
  Type *Lane = Call.getType()->getScalarType();
  if (Lane->isIntegerTy(1))
    return std::nullopt;
  if (auto Found = lookUp(WordIntrinsics, Call.getIntrinsicID()))
    return Lane->isIntegerTy(32) ? Found : std::nullopt;
  return lookUp(Intrinsics, Call.getIntrinsicID());
}
