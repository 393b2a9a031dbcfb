#include "test/fuzz/Simulate.h"
#include "runner/simulator/Simulator.h"
#include "runner/tool/Match.h"
#include "test/fuzz/Harness.h"

using namespace llvm;
using namespace kernelcc::runner;

static ArgumentRequest argumentFor(const Parameter &P) {
  ArgumentRequest A;
  A.Initial.Kind = P.Kind.value_or(ArgumentKind::Value);
  if (A.Initial.Kind == ArgumentKind::Value)
    A.Initial.Data.resize(std::min<uint64_t>(P.ValueBytes.value_or(4), 256), 1);
  if (A.Initial.Kind == ArgumentKind::Buffer)
    A.BufferBytes = 4096;
  if (A.Initial.Kind == ArgumentKind::Local)
    A.Initial.LocalBytes = 256;
  if (P.Shape)
    A.Initial.Image.Shape = *P.Shape;
  return A;
}

void simulateBriefly(std::unique_ptr<sim::Zebin> Module) {
  SimulatorOptions Options;
  Options.MaxSteps = 1000;
  std::unique_ptr<Executor> Simulator = simulate(std::move(Module), Options);
  for (const KernelSignature &Kernel : Simulator->kernels()) {
    Request R;
    R.Kernel = Kernel.Name;
    Range Items = Kernel.RequiredLocal.value_or(Range{20, 1, 1});
    R.Global.assign(Items.begin(), Items.end());
    for (const Parameter &P : Kernel.Parameters)
      R.Arguments.push_back(argumentFor(P));
    Launch L;
    if (!refused(checkRequest(R)) &&
        !refused(matchKernel(R, *Simulator).moveInto(L)) &&
        !refused(fillArguments(R, L)))
      refused(Simulator->run(L).takeError());
  }
}
