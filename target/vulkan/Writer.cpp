#include "target/vulkan/Writer.h"
#include "target/vulkan/FunctionWriter.h"
#include "target/vulkan/Reflection.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;
using spv::Op;

static void writeEntryPoint(SpirvModule &Out, StringRef Name,
                            const WrittenFunction &Code,
                            std::optional<GroupSize> Size) {
  Words Operands = {spv::ExecutionModel::GLCompute, Code.Id};
  appendText(Operands, Name);
  for (auto [Variable, Class] : Code.Variables)
    if (Class == spv::StorageClass::Input ||
        Out.version() >= spirvVersion(1, 4))
      Operands.push_back(Variable);
  Out.add(Section::EntryPoints, Op::OpEntryPoint, Operands);
  if (Size)
    Out.add(Section::ExecutionModes, Op::OpExecutionMode,
            {Code.Id, spv::ExecutionMode::LocalSize, (*Size)[0], (*Size)[1],
             (*Size)[2]});
}

static void writeFloatControls(SpirvModule &Out, const WrittenFunction &Code,
                               const VulkanFigures &Figures) {
  auto Ask = [&](spv::Capability Capability, spv::ExecutionMode Mode,
                 unsigned Width) {
    if (Out.version() < spirvVersion(1, 4))
      Out.requireExtension("SPV_KHR_float_controls");
    Out.require(Capability);
    Out.add(Section::ExecutionModes, Op::OpExecutionMode,
            {Code.Id, Mode, Width});
  };
  for (unsigned Width : {16, 32, 64}) {
    // Without this a device may truncate when it narrows a float.
    bool Narrows = Figures.RoundingModes && Code.RoundedWidths.contains(Width);
    std::string Name = std::to_string(Width);
    if (Narrows || is_contained(Figures.RoundToNearest, Name))
      Ask(spv::Capability::RoundingModeRTE, spv::ExecutionMode::RoundingModeRTE,
          Width);
    if (is_contained(Figures.KeepSubnormals, Name))
      Ask(spv::Capability::DenormPreserve, spv::ExecutionMode::DenormPreserve,
          Width);
    if (is_contained(Figures.FlushSubnormals, Name))
      Ask(spv::Capability::DenormFlushToZero,
          spv::ExecutionMode::DenormFlushToZero, Width);
  }
}

/// A module must have an entry point. Hosts don't see one without reflection.
static void writePlaceholder(SpirvModule &Out) {
  SpirvId Void = Out.type(Op::OpTypeVoid);
  WrittenFunction Code;
  Code.Id = Out.addValue(Section::Code, Op::OpFunction, Void,
                         {spv::FunctionControlMask::MaskNone,
                          Out.type(Op::OpTypeFunction, {Void})});
  Out.add(Section::Code, Op::OpLabel, {Out.newId()});
  Out.add(Section::Code, Op::OpReturn, {});
  Out.add(Section::Code, Op::OpFunctionEnd, {});
  writeEntryPoint(Out, "no.kernels", Code, GroupSize{1, 1, 1});
}

Expected<std::string> kernelcc::writeModule(Module &M,
                                            const ModuleLayout &Layout,
                                            const TargetDescription &T,
                                            const CodeGenOptions &Options) {
  SpirvModule Out(
      spirvVersion(T.SpirvVersion.front() - '0', T.SpirvVersion.back() - '0'));
  Resources Globals(Out, Layout, Options.DebugInfo);
  WrittenFunctions Written;
  DenseMap<Function *, SpirvId> KernelIds;
  CallGraph Calls(M);
  SmallPtrSet<CallGraphNode *, 16> Visited;
  for (Function *Kernel : make_first_range(Layout.Kernels)) {
    for (CallGraphNode *Node : post_order_ext(Calls[Kernel], Visited)) {
      Function *F = Node->getFunction();
      if (!F || F->isDeclaration())
        continue;
      Written.try_emplace(F, FunctionWriter(*F, Out, Globals, Layout, Written,
                                            Options.DebugInfo)
                                 .write());
    }
    const WrittenFunction &Code = Written[Kernel];
    KernelIds[Kernel] = Code.Id;
    writeEntryPoint(Out, Kernel->getName(), Code,
                    Layout.SpecializesGroupSize ? std::nullopt
                                                : fixedGroupSize(*Kernel));
    writeFloatControls(Out, Code, T.Vulkan);
  }
  if (Layout.Kernels.empty())
    writePlaceholder(Out);
  writeReflection(Out, Layout, KernelIds, Globals.localVariables());
  return Out.finish();
}
