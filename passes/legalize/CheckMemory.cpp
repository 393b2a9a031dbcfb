#include "passes/legalize/CheckMemory.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// The objects in one kind of memory.
class Tally {
public:
  void add(const Value &Object, uint64_t Bytes) {
    Total = SaturatingAdd(Total, Bytes);
    if (!Largest || Bytes > LargestBytes) {
      Largest = &Object;
      LargestBytes = Bytes;
    }
  }

  void check(StringRef Owner, StringRef Kind, uint64_t Limit) const {
    if (Total > Limit)
      reportError(*Largest,
                  formatv("{0} needs {1} bytes of {2}, and the target "
                          "has {3}; the largest part is '{4}', with {5}",
                          Owner, Total, Kind, Limit, sourceName(*Largest),
                          LargestBytes));
  }

private:
  uint64_t Total = 0, LargestBytes = 0;
  const Value *Largest = nullptr;
};
} // namespace

static void checkKernel(const Function &Kernel, const MemoryLimits &Limits) {
  const DataLayout &DL = Kernel.getDataLayout();
  Tally Private, Local, Arguments;
  for (const Argument &Arg : Kernel.args()) {
    Type *Ty = Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType();
    Arguments.add(Arg, Ty->isSized() ? DL.getTypeAllocSize(Ty) : 0);
  }

  SetVector<const Constant *> Reached;
  Reached.insert(&Kernel);
  auto ReachOperands = [&](const User &U) {
    for (const Value *Operand : U.operands())
      if (isa<GlobalObject, ConstantExpr>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Constant &Item = *Reached[Next];
    if (const auto *Variable = dyn_cast<GlobalVariable>(&Item)) {
      if (Variable->getAddressSpace() == LocalSpace)
        Local.add(Item, DL.getTypeAllocSize(Variable->getValueType()));
    } else if (const auto *F = dyn_cast<Function>(&Item)) {
      for (const Instruction &I : instructions(F)) {
        ReachOperands(I);
        if (const auto *Slot = dyn_cast<AllocaInst>(&I))
          Private.add(
              I, Slot->getAllocationSize(DL).value_or(TypeSize::getZero()));
      }
    } else {
      ReachOperands(Item);
    }
  }
  std::string Name = formatv("kernel '{0}'", Kernel.getName());
  Private.check(Name, "private memory", Limits.PrivateBytes);
  Local.check(Name, "local memory", Limits.LocalBytes);
  Arguments.check(Name, "arguments", Limits.ArgumentBytes);
}

PreservedAnalyses CheckMemoryPass::run(Module &M, ModuleAnalysisManager &) {
  for (const Function &Kernel : make_filter_range(M, isKernel))
    checkKernel(Kernel, Limits);
  Tally Variables;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() != LocalSpace)
      Variables.add(Variable, M.getDataLayout().getTypeAllocSize(
                                  Variable.getValueType()));
  Variables.check("the program", "variables", Limits.VariableBytes);
  return PreservedAnalyses::all();
}
