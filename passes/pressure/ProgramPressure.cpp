#include "passes/pressure/ProgramPressure.h"
#include "passes/Primitives.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

LaneLayout kernelcc::layoutOfKernel(const Function &Kernel, LaneLayout Usual) {
  if (MDNode *Size = Kernel.getMetadata("intel_reqd_sub_group_size"))
    Usual.SimdWidth =
        mdconst::extract<ConstantInt>(Size->getOperand(0))->getZExtValue();
  return Usual;
}

static Function *calledBody(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

std::vector<Function *> kernelcc::callersFirst(ArrayRef<Function *> Roots) {
  std::vector<Function *> Order;
  SmallPtrSet<Function *, 16> Seen;
  SmallVector<std::pair<Function *, inst_iterator>> Path;
  auto Enter = [&](Function *F) {
    if (F && Seen.insert(F).second)
      Path.emplace_back(F, inst_begin(F));
  };
  for (Function *Root : reverse(Roots))
    for (Enter(Root); !Path.empty();) {
      auto &[F, Next] = Path.back();
      if (Next == inst_end(F))
        Order.push_back(Path.pop_back_val().first);
      else
        Enter(calledBody(*Next++));
    }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

void CallerPressure::addCallsOf(Function &Caller,
                                FunctionAnalysisManager &FAM) {
  Pressure Outer = of(Caller).Live;
  for (const BasicBlock &Block : Caller) {
    if (none_of(Block, calledBody))
      continue;
    const auto &Own = FAM.getResult<RegisterPressureAnalysis>(Caller);
    Own.scan(Block, [&](const Instruction &Next, Pressure Live) {
      const Instruction *Call = Next.getPrevNode();
      if (!Call || !calledBody(*Call))
        return;
      if (!Call->use_empty())
        Live -= Own.sizeOf(*Call);
      Kept[calledBody(*Call)].raise({Outer + Live, Call}, Layout);
    });
  }
}

KernelPressure::KernelPressure(Function &Kernel, FunctionAnalysisManager &FAM,
                               LaneLayout Layout)
    : Layout(Layout), Callers(Layout) {
  for (Function *F : callersFirst(&Kernel)) {
    Functions[F] = &FAM.getResult<RegisterPressureAnalysis>(*F);
    Callers.addCallsOf(*F, FAM);
  }
}

void KernelPressure::scan(RegisterPressure::Visitor Visit) const {
  for (auto [F, Own] : Functions) {
    Pressure Outer = Callers.of(*F).Live;
    for (const BasicBlock &Block : *F)
      Own->scan(Block, [&](const Instruction &I, Pressure Live) {
        Visit(I, Outer + Live);
      });
  }
}

PressurePeak KernelPressure::peak() const {
  PressurePeak Peak;
  scan([&](const Instruction &I, Pressure Live) {
    Peak.raise({Live, &I}, Layout);
  });
  return Peak;
}

std::vector<std::pair<const Value *, Pressure>>
KernelPressure::liveAt(const Instruction &At) const {
  std::vector<std::pair<const Value *, Pressure>> Live;
  auto Collect = [&](const Instruction &Before, const Value *Except) {
    const RegisterPressure &Own = *Functions.lookup(Before.getFunction());
    for (const Value *V : Own.liveAt(Before))
      if (V != Except)
        Live.emplace_back(V, Own.sizeOf(*V));
  };
  Collect(At, nullptr);
  for (const Instruction *Call = &At;
       (Call = Callers.of(*Call->getFunction()).At);)
    Collect(*Call->getNextNode(), Call);
  return Live;
}

PreservedAnalyses RemarkPressurePass::run(Module &M,
                                          ModuleAnalysisManager &MAM) {
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function &Kernel : make_filter_range(M, isKernel)) {
    KernelPressure Whole(Kernel, FAM, Layout);
    PressurePeak Peak = Whole.peak();
    OptimizationRemarkAnalysis Remark("remark-pressure", "Peak", Peak.At);
    Remark << Kernel.getName() << " needs "
           << ore::NV("Registers", Peak.Live.registers(Layout))
           << " registers at SIMD" << ore::NV("Width", Layout.SimdWidth) << " ("
           << ore::NV("UniformBytes", Peak.Live.UniformBytes)
           << " uniform bytes, " << ore::NV("LaneBytes", Peak.Live.LaneBytes)
           << " bytes a lane, " << ore::NV("Flags", Peak.Live.Flags)
           << " flags) for";
    for (auto &[V, Size] : Whole.liveAt(*Peak.At))
      Remark << " " << V->getName();
    M.getContext().diagnose(Remark);
  }
  return PreservedAnalyses::all();
}
