#include "target/vulkan/LowerPrintf.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/memory/PointerOrigins.h"
#include "passes/memory/Repack.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <map>

using namespace llvm;
using namespace kernelcc;

static constexpr StringLiteral BufferName = "kcc.printf_buffer";
static constexpr StringLiteral TextsName = "kcc.printf_texts";

namespace {
class PrintfLowering {
public:
  PrintfLowering(Module &M, unsigned BufferBytes)
      : M(M), B(M.getContext()), CapacityWords(BufferBytes / 4 - 1) {}

  void lower(CallInst &Call, const PointerOrigins &Origins);

private:
  Value *textNumber(const PrintfText &Text);
  Value *textNumber(CallInst &Call, Value *Pointer, ArrayRef<unsigned> Sizes,
                    const PointerOrigins &Origins);
  Value *append(ArrayRef<Value *> Words);

  Module &M;
  IRBuilder<> B;
  unsigned CapacityWords;
  std::map<PrintfText, unsigned> Numbers;
};
} // namespace

/// The letter that ends each conversion of a format.
static std::string conversions(StringRef Format) {
  std::string Letters;
  while (true) {
    Format = Format.drop_until([](char C) { return C == '%'; }).substr(1);
    Format = Format.substr(Format.find_first_of("%diouxXfFeEgGaAcsp"));
    if (Format.empty())
      return Letters;
    if (Format.front() != '%')
      Letters += Format.front();
    Format = Format.drop_front();
  }
}

/// Undoes C's promotion of float, so that printing one needs no doubles.
static Value *withoutPromotion(IRBuilderBase &B, Value *V) {
  if (!V->getType()->isDoubleTy())
    return V;
  if (auto *Promotion = dyn_cast<FPExtInst>(V))
    return B.CreateFPExt(Promotion->getOperand(0), B.getFloatTy());
  auto *Literal = dyn_cast<ConstantFP>(V);
  if (Literal &&
      ConstantFP::isValueValidForType(B.getFloatTy(), Literal->getValue()))
    return B.CreateFPTrunc(V, B.getFloatTy());
  return V;
}

Value *PrintfLowering::textNumber(const PrintfText &Text) {
  auto [Entry, IsNew] = Numbers.try_emplace(Text, Numbers.size());
  if (IsNew) {
    SmallVector<Metadata *> Fields = {MDString::get(M.getContext(), Text.Text)};
    for (unsigned Bytes : Text.ArgumentBytes)
      Fields.push_back(ConstantAsMetadata::get(B.getInt32(Bytes)));
    M.getOrInsertNamedMetadata(TextsName)->addOperand(
        MDNode::get(M.getContext(), Fields));
  }
  return B.getInt32(Entry->second);
}

/// The number of the string that \p Pointer points to at run time.
Value *PrintfLowering::textNumber(CallInst &Call, Value *Pointer,
                                  ArrayRef<unsigned> Sizes,
                                  const PointerOrigins &Origins) {
  StringRef Text;
  if (getConstantStringInfo(Pointer, Text))
    return textNumber({Text.str(), Sizes});

  const Origin &From = Origins.of(Pointer);
  auto Candidates = From.Objects;
  if (From.MayBeUnknown)
    for (GlobalVariable &Variable : M.globals())
      if (Variable.hasGlobalUnnamedAddr() &&
          Variable.getType() == Pointer->getType() &&
          getConstantStringInfo(&Variable, Text))
        Candidates.push_back(&Variable);
  Value *Number = textNumber({"", Sizes});
  bool IsWhole = From.MayBeUnknown ||
                 From.Offset.alignment() == KnownOffset::exactly(0).alignment();
  for (Value *Object : Candidates) {
    if (!IsWhole || !getConstantStringInfo(Object, Text)) {
      reportError(Call, "printf can only print strings that are literals");
      break;
    }
    Value *Start = B.CreateAddrSpaceCast(Object, Pointer->getType());
    Value *Match = textNumber({Text.str(), Sizes});
    Number = B.CreateSelect(B.CreateICmpEQ(Pointer, Start), Match, Number);
  }
  return Number;
}

/// Writes a record. Returns whether it fitted.
Value *PrintfLowering::append(ArrayRef<Value *> Words) {
  GlobalVariable *Buffer = printfBuffer(M);
  if (!Buffer)
    Buffer = new GlobalVariable(
        M, ArrayType::get(B.getInt32Ty(), CapacityWords + 1), false,
        GlobalValue::ExternalLinkage, nullptr, BufferName, nullptr,
        GlobalValue::NotThreadLocal, GlobalSpace);
  Value *Start =
      B.CreateAtomicRMW(AtomicRMWInst::Add, Buffer, B.getInt32(Words.size()),
                        Align(4), AtomicOrdering::Monotonic);
  // A record that is cut off keeps its first word, by which a host can tell.
  Value *Starts = B.CreateICmpULT(Start, B.getInt32(CapacityWords));
  Value *End = B.CreateAdd(Start, B.getInt32(Words.size()));
  Value *Fits = B.CreateICmpULE(End, B.getInt32(CapacityWords));
  IRBuilder<> Store(M.getContext());
  for (auto [Index, Word] : enumerate(Words)) {
    if (Index < 2) {
      Instruction *Call = &*B.GetInsertPoint();
      Store.SetInsertPoint(
          SplitBlockAndInsertIfThen(Index ? Fits : Starts, Call, false));
      B.SetInsertPoint(Call);
    }
    Value *At = Store.CreateAdd(Start, B.getInt32(Index + 1));
    Store.CreateStore(Word, Store.CreateGEP(B.getInt32Ty(), Buffer, At));
  }
  return Fits;
}

void PrintfLowering::lower(CallInst &Call, const PointerOrigins &Origins) {
  B.SetInsertPoint(&Call);
  const DataLayout &DL = M.getDataLayout();
  StringRef Format;
  bool IsKnown = getConstantStringInfo(Call.getArgOperand(0), Format);
  std::string Letters = conversions(Format);

  SmallVector<Value *> Words = {nullptr};
  SmallVector<unsigned> Sizes;
  for (auto [Index, Argument] : enumerate(drop_begin(Call.args()))) {
    if (IsKnown && Index == Letters.size())
      break;
    Value *V = withoutPromotion(B, Argument);
    if (V->getType()->isPointerTy())
      V = !IsKnown || Letters[Index] == 's'
              ? textNumber(Call, V, {}, Origins)
              : B.CreatePtrToInt(V, DL.getIntPtrType(V->getType()));
    ByteImage Bytes(B, DL);
    Bytes.place(V, 0);
    Sizes.push_back(alignTo(DL.getTypeAllocSize(V->getType()), 4));
    for (unsigned Offset = 0; Offset < Sizes.back(); Offset += 4)
      Words.push_back(Bytes.read(B.getInt32Ty(), Offset));
  }
  if (Sizes.size() < Letters.size())
    reportError(Call, "printf has fewer arguments than its format needs");
  Words.front() = textNumber(Call, Call.getArgOperand(0), Sizes, Origins);
  Value *Failed = B.CreateNot(append(Words));
  Call.replaceAllUsesWith(B.CreateSExt(Failed, Call.getType()));
  Call.eraseFromParent();
}

PreservedAnalyses LowerPrintfPass::run(Module &M, ModuleAnalysisManager &) {
  Function *Printf = M.getFunction("printf");
  if (!Printf || !Printf->isDeclaration())
    return PreservedAnalyses::all();
  PrintfLowering Lowering(M, BufferBytes);
  for (Function &F : M) {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Call->getCalledFunction() == Printf)
          Calls.push_back(Call);
    if (Calls.empty())
      continue;
    PointerOrigins Origins(F);
    for (CallInst *Call : Calls)
      Lowering.lower(*Call, Origins);
  }
  return PreservedAnalyses::none();
}

std::vector<PrintfText> kernelcc::printfTexts(const Module &M) {
  std::vector<PrintfText> Texts;
  const NamedMDNode *All = M.getNamedMetadata(TextsName);
  if (!All)
    return Texts;
  for (const MDNode *Fields : All->operands()) {
    PrintfText &Each = Texts.emplace_back();
    Each.Text = cast<MDString>(Fields->getOperand(0))->getString();
    for (const MDOperand &Bytes : drop_begin(Fields->operands()))
      Each.ArgumentBytes.push_back(
          mdconst::extract<ConstantInt>(Bytes)->getZExtValue());
  }
  return Texts;
}

GlobalVariable *kernelcc::printfBuffer(Module &M) {
  return M.getNamedGlobal(BufferName);
}
