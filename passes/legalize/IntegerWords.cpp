#include "passes/legalize/IntegerWords.h"
#include "passes/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// Least significant first. Bits above the integer's width may hold anything.
using Words = SmallVector<Value *, 2>;

/// Each visit returns the words of the result; one of a legal type is a single
/// word. It returns none if it has changed the instruction in place.
class Splitter : public InstVisitor<Splitter, Words> {
public:
  Splitter(Function &F, LegalWidths Legal)
      : F(F), Legal(Legal), B(F.getContext()) {}
  void run();

  Words visitBinaryOperator(BinaryOperator &I);
  Words visitICmpInst(ICmpInst &I);
  Words visitCastInst(CastInst &I);
  Words visitSelectInst(SelectInst &I);
  Words visitFreezeInst(FreezeInst &I);
  Words visitPHINode(PHINode &I);
  Words visitLoadInst(LoadInst &I);
  Words visitStoreInst(StoreInst &I);
  Words visitSwitchInst(SwitchInst &I);
  Words visitGetElementPtrInst(GetElementPtrInst &I);
  Words visitExtractElementInst(ExtractElementInst &I) {
    return narrowIndex(I);
  }
  Words visitInsertElementInst(InsertElementInst &I) { return narrowIndex(I); }
  Words visitInstruction(Instruction &I);

private:
  IntegerType *wordType(Type *Ty) {
    unsigned Bits = Ty->getIntegerBitWidth();
    return B.getIntNTy(
        Bits == 1 ? 1
                  : *lower_bound(Legal.Bits, std::min(Bits, Legal.widest())));
  }
  unsigned wordCount(Type *Ty) {
    return divideCeil(Ty->getIntegerBitWidth(), Legal.widest());
  }
  FixedVectorType *wordVector(Type *Ty) {
    return FixedVectorType::get(wordType(Ty), wordCount(Ty));
  }
  Words eachWord(Type *Ty, function_ref<Value *(unsigned)> Make) {
    return to_vector<2>(map_range(seq(wordCount(Ty)), Make));
  }

  Words wordsOf(Value *V);
  Words extended(Value *V, bool IsSigned);
  Words resized(Value *V, Type *To, bool IsSigned);
  Words unpack(Value *Whole, Type *Ty);
  Value *packVector(Value *V);
  Value *pack(Value *V);
  Words narrowIndex(Instruction &I);

  Value *less(bool IsSigned, const Words &X, const Words &Y);
  void addAt(Words &Sum, unsigned Index, Value *Term, bool Subtract = false);
  Value *multiplyHigh(Value *X, Value *Y);
  Words multiply(const Words &X, const Words &Y);
  Words shift(Instruction::BinaryOps Op, Words X, Value *Count);

  Function &F;
  LegalWidths Legal;
  IRBuilder<> B;
  DenseMap<Value *, Words> Known;
  SmallVector<PHINode *> Phis;
};
} // namespace

static bool isZero(Value *V) {
  return PatternMatch::match(V, PatternMatch::m_Zero());
}

/// The words of a value that keeps its type, or of a vector that holds them.
Words Splitter::unpack(Value *Whole, Type *Ty) {
  if (wordCount(Ty) == 1)
    return {B.CreateZExt(Whole, wordType(Ty))};
  if (Whole->getType()->isIntegerTy())
    Whole = B.CreateBitCast(
        B.CreateZExt(Whole, B.getIntNTy(wordCount(Ty) * Legal.widest())),
        wordVector(Ty));
  return eachWord(Ty, [&](unsigned Index) {
    return B.CreateExtractElement(Whole, B.getInt32(Index));
  });
}

Value *Splitter::packVector(Value *V) {
  Value *Vector = PoisonValue::get(wordVector(V->getType()));
  for (auto [Index, Word] : enumerate(wordsOf(V)))
    Vector = B.CreateInsertElement(Vector, Word, B.getInt32(Index));
  return Vector;
}

Value *Splitter::pack(Value *V) {
  Type *Ty = V->getType();
  if (wordCount(Ty) == 1)
    return B.CreateTrunc(wordsOf(V)[0], Ty);
  return B.CreateTrunc(
      B.CreateBitCast(packVector(V),
                      B.getIntNTy(wordCount(Ty) * Legal.widest())),
      Ty);
}

Words Splitter::wordsOf(Value *V) {
  Type *Ty = V->getType();
  if (!Legal.refuses(Ty))
    return {V};
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  // Undefined bits would break the rule that extended() sets them.
  auto *Number = dyn_cast<ConstantInt>(V);
  unsigned WordBits = wordType(Ty)->getBitWidth();
  APInt Bits = (Number ? Number->getValue() : APInt(1, 0))
                   .zext(WordBits * wordCount(Ty));
  return eachWord(Ty, [&](unsigned Index) {
    return B.getInt(Bits.extractBits(WordBits, Index * WordBits));
  });
}

/// The words, with the spare bits of the last one filled with the sign or
/// zeros.
Words Splitter::extended(Value *V, bool IsSigned) {
  Words X = wordsOf(V);
  unsigned WordBits = X.back()->getType()->getIntegerBitWidth();
  unsigned Spare = X.size() * WordBits - V->getType()->getIntegerBitWidth();
  if (Spare && IsSigned)
    X.back() = B.CreateAShr(B.CreateShl(X.back(), Spare), Spare);
  else if (Spare)
    X.back() =
        B.CreateAnd(X.back(), APInt::getLowBitsSet(WordBits, WordBits - Spare));
  return X;
}

Words Splitter::resized(Value *V, Type *To, bool IsSigned) {
  bool Grows = To->getIntegerBitWidth() > V->getType()->getIntegerBitWidth();
  Words X = Grows ? extended(V, IsSigned) : wordsOf(V);
  IntegerType *WordTy = wordType(To);
  X[0] = B.CreateIntCast(X[0], WordTy, IsSigned);
  Value *Fill = IsSigned && X.size() < wordCount(To)
                    ? B.CreateAShr(X.back(), WordTy->getBitWidth() - 1)
                    : ConstantInt::get(WordTy, 0);
  X.resize(wordCount(To), Fill);
  return X;
}

/// Adds or subtracts one word, and carries up through the rest.
void Splitter::addAt(Words &Sum, unsigned Index, Value *Term, bool Subtract) {
  for (; Index < Sum.size() && !isZero(Term); ++Index) {
    Value *Old = Sum[Index];
    if (!Subtract && isZero(Old)) {
      Sum[Index] = Term;
      return;
    }
    Sum[Index] = Subtract ? B.CreateSub(Old, Term) : B.CreateAdd(Old, Term);
    if (Index + 1 < Sum.size())
      Term = B.CreateZExt(B.CreateICmpULT(Subtract ? Old : Sum[Index], Term),
                          Term->getType());
  }
}

Value *Splitter::multiplyHigh(Value *X, Value *Y) {
  unsigned Half = Legal.widest() / 2;
  if (Half == 16)
    return createPrimitive(B, Primitive::MulHighUnsigned, X->getType(), {X, Y});
  auto Low = [&](Value *V) {
    return B.CreateAnd(V, maskTrailingOnes<uint64_t>(Half));
  };
  auto High = [&](Value *V) { return B.CreateLShr(V, Half); };
  Value *X0 = Low(X), *X1 = High(X), *Y0 = Low(Y), *Y1 = High(Y);
  auto MultiplyAdd = [&](Value *P, Value *Q, Value *R) {
    return B.CreateAdd(B.CreateMul(P, Q), R);
  };
  Value *First = MultiplyAdd(X1, Y0, High(B.CreateMul(X0, Y0)));
  Value *Second = MultiplyAdd(X0, Y1, Low(First));
  Value *Partial = MultiplyAdd(X1, Y1, High(First));
  return B.CreateAdd(Partial, High(Second));
}

Words Splitter::multiply(const Words &X, const Words &Y) {
  Words Product(X.size(), ConstantInt::get(X[0]->getType(), 0));
  for (unsigned I = 0; I < X.size(); ++I)
    for (unsigned J = 0; I + J < X.size(); ++J) {
      if (isZero(X[I]) || isZero(Y[J]))
        continue;
      addAt(Product, I + J, B.CreateMul(X[I], Y[J]));
      if (I + J + 1 < X.size())
        addAt(Product, I + J + 1, multiplyHigh(X[I], Y[J]));
    }
  return Product;
}

/// Moves whole words, one bit of their count at a time, and then the bits.
Words Splitter::shift(Instruction::BinaryOps Op, Words X, Value *Count) {
  unsigned WordBits = Legal.widest(), Size = X.size();
  bool Left = Op == Instruction::Shl;
  Type *WordTy = X[0]->getType();
  Value *Fill = Op == Instruction::AShr ? B.CreateAShr(X.back(), WordBits - 1)
                                        : ConstantInt::get(WordTy, 0);
  // From here on, bits move towards the front.
  if (Left)
    std::reverse(X.begin(), X.end());
  for (unsigned Step = 1; Step < Size; Step *= 2) {
    Value *Moves =
        B.CreateIsNotNull(B.CreateAnd(Count, uint64_t(Step) * WordBits));
    for (unsigned Index = 0; Index < Size && !isZero(Moves); ++Index) {
      Value *Next = Index + Step < Size ? X[Index + Step] : Fill;
      X[Index] = isa<ConstantInt>(Moves)
                     ? Next
                     : B.CreateSelect(Moves, Next, X[Index]);
    }
  }
  Count = B.CreateAnd(Count, WordBits - 1);
  auto Forth = Left ? Instruction::Shl : Instruction::LShr;
  auto Back = Left ? Instruction::LShr : Instruction::Shl;
  for (unsigned Index = 0; Index < Size && !isZero(Count); ++Index) {
    X[Index] = B.CreateBinOp(Index + 1 == Size ? Op : Forth, X[Index], Count);
    if (Index + 1 == Size)
      break;
    // A shift by the whole width is undefined, so a run-time one takes two.
    Value *Spill = X[Index + 1], *Rest = B.CreateXor(Count, WordBits - 1);
    Value *One = ConstantInt::get(WordTy, 1);
    if (isa<ConstantInt>(Count))
      Rest = B.CreateAdd(Rest, One);
    else
      Spill = B.CreateBinOp(Back, Spill, One);
    X[Index] = B.CreateOr(X[Index], B.CreateBinOp(Back, Spill, Rest));
  }
  if (Left)
    std::reverse(X.begin(), X.end());
  return X;
}

Words Splitter::visitBinaryOperator(BinaryOperator &I) {
  Instruction::BinaryOps Op = I.getOpcode();
  bool IsSigned = Op == Instruction::AShr || Op == Instruction::SDiv ||
                  Op == Instruction::SRem;
  bool ReadsSpare = I.isIntDivRem() || (I.isShift() && Op != Instruction::Shl);
  Value *First = I.getOperand(0), *Second = I.getOperand(1);
  Words X = ReadsSpare ? extended(First, IsSigned) : wordsOf(First);
  Words Y = I.isIntDivRem() || I.isShift()
                ? extended(Second, IsSigned && !I.isShift())
                : wordsOf(Second);
  if (X.size() == 1 || I.isBitwiseLogicOp())
    return eachWord(I.getType(), [&](unsigned Index) {
      return B.CreateBinOp(Op, X[Index], Y[Index]);
    });
  if (I.isShift())
    return shift(Op, X, Y[0]);
  if (Op == Instruction::Mul)
    return multiply(X, Y);
  assert(Op == Instruction::Add || Op == Instruction::Sub);
  for (unsigned Index = X.size(); Index-- > 0;)
    addAt(X, Index, Y[Index], Op == Instruction::Sub);
  return X;
}

Value *Splitter::less(bool IsSigned, const Words &X, const Words &Y) {
  Value *Result = nullptr;
  for (unsigned Index : seq<unsigned>(X.size())) {
    Value *Here = IsSigned && Index + 1 == X.size()
                      ? B.CreateICmpSLT(X[Index], Y[Index])
                      : B.CreateICmpULT(X[Index], Y[Index]);
    Result = Result ? B.CreateOr(Here,
                                 B.CreateAnd(B.CreateICmpEQ(X[Index], Y[Index]),
                                             Result))
                    : Here;
  }
  return Result;
}

Words Splitter::visitICmpInst(ICmpInst &I) {
  Words X = extended(I.getOperand(0), I.isSigned());
  Words Y = extended(I.getOperand(1), I.isSigned());
  CmpInst::Predicate Test = I.getPredicate();
  if (X.size() == 1 || I.isEquality()) {
    Value *Result = B.CreateICmp(Test, X[0], Y[0]);
    for (unsigned Index : seq<unsigned>(1, X.size()))
      Result = B.CreateBinOp(Test == CmpInst::ICMP_EQ ? Instruction::And
                                                      : Instruction::Or,
                             Result, B.CreateICmp(Test, X[Index], Y[Index]));
    return {Result};
  }
  if (ICmpInst::isGT(Test) || ICmpInst::isLE(Test))
    std::swap(X, Y);
  Value *Result = less(I.isSigned(), X, Y);
  return {I.isStrictPredicate() ? Result : B.CreateNot(Result)};
}

Words Splitter::visitCastInst(CastInst &I) {
  Value *From = I.getOperand(0);
  if (isa<TruncInst, ZExtInst, SExtInst>(I))
    return resized(From, I.getType(), isa<SExtInst>(I));
  if (isa<UIToFPInst, SIToFPInst>(I))
    return {B.CreateCast(I.getOpcode(), extended(From, isa<SIToFPInst>(I))[0],
                         I.getType())};
  if (isa<FPToUIInst, FPToSIInst>(I))
    return {B.CreateCast(I.getOpcode(), From, wordType(I.getType()))};
  return visitInstruction(I);
}

Words Splitter::visitSelectInst(SelectInst &I) {
  Words X = wordsOf(I.getTrueValue()), Y = wordsOf(I.getFalseValue());
  return eachWord(I.getType(), [&](unsigned Index) {
    return B.CreateSelect(I.getCondition(), X[Index], Y[Index]);
  });
}

Words Splitter::visitFreezeInst(FreezeInst &I) {
  Words X = wordsOf(I.getOperand(0));
  return eachWord(I.getType(),
                  [&](unsigned Index) { return B.CreateFreeze(X[Index]); });
}

Words Splitter::visitPHINode(PHINode &I) {
  Phis.push_back(&I);
  return eachWord(I.getType(), [&](unsigned) {
    return B.CreatePHI(wordType(I.getType()), I.getNumIncomingValues(),
                       I.getName());
  });
}

Words Splitter::visitLoadInst(LoadInst &I) {
  if (I.isAtomic() || !Legal.needsWords(I.getType()))
    return visitInstruction(I);
  return unpack(B.CreateAlignedLoad(wordVector(I.getType()),
                                    I.getPointerOperand(), I.getAlign(),
                                    I.isVolatile()),
                I.getType());
}

Words Splitter::visitStoreInst(StoreInst &I) {
  if (I.isAtomic() || !Legal.needsWords(I.getValueOperand()->getType()))
    return visitInstruction(I);
  I.setOperand(0, packVector(I.getValueOperand()));
  return {};
}

Words Splitter::visitSwitchInst(SwitchInst &I) {
  I.setCondition(extended(I.getCondition(), false)[0]);
  for (SwitchInst::CaseHandle Case : I.cases())
    Case.setValue(cast<ConstantInt>(wordsOf(Case.getCaseValue())[0]));
  return {};
}

Words Splitter::visitGetElementPtrInst(GetElementPtrInst &I) {
  Type *IndexTy = I.getDataLayout().getIndexType(I.getType()->getScalarType());
  for (Use &Index : I.indices())
    if (Type *Ty = Index->getType();
        Legal.refuses(Ty) && (!Legal.needsWords(Ty) || !Legal.refuses(IndexTy)))
      Index.set(resized(Index, Legal.needsWords(Ty) ? IndexTy : wordType(Ty),
                        true)[0]);
  return visitInstruction(I);
}

Words Splitter::narrowIndex(Instruction &I) {
  Use &Index = I.getOperandUse(I.getNumOperands() - 1);
  if (Legal.refuses(Index->getType()))
    Index.set(resized(Index, B.getInt32Ty(), false)[0]);
  return visitInstruction(I);
}

/// An instruction that keeps its types.
Words Splitter::visitInstruction(Instruction &I) {
  for (Use &Operand : I.operands())
    if (isa<Instruction>(Operand) && Known.contains(Operand))
      Operand.set(pack(Operand));
  if (I.getType()->isIntegerTy() && Legal.refuses(I.getType())) {
    B.SetInsertPoint(I.getNextNode());
    B.SetCurrentDebugLocation(I.getDebugLoc());
    Known[&I] = unpack(&I, I.getType());
  }
  return {};
}

void Splitter::run() {
  auto Illegal = [&](const Value *V) {
    return V->getType()->isIntegerTy() && Legal.refuses(V->getType());
  };
  SmallVector<Instruction *> Pending, Replaced;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (Illegal(&I) || any_of(I.operands(), Illegal))
        Pending.push_back(&I);

  B.SetInsertPointPastAllocas(&F);
  for (Argument &Arg : F.args())
    if (Illegal(&Arg))
      Known[&Arg] = unpack(&Arg, Arg.getType());
  for (Instruction *I : Pending) {
    B.SetInsertPoint(I);
    Words Result = visit(*I);
    if (Result.empty())
      continue;
    Replaced.push_back(I);
    if (Illegal(I))
      Known[I] = Result;
    else
      I->replaceAllUsesWith(Result[0]);
  }

  for (PHINode *Phi : Phis)
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      for (auto [New, Word] : zip(wordsOf(Phi), wordsOf(Incoming)))
        cast<PHINode>(New)->addIncoming(Word, From);
    }
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
}

void kernelcc::splitIntoWords(Function &F, LegalWidths Legal) {
  Splitter(F, Legal).run();
}
