//===----------------------------------------------------------------------===//
// Gives the checker small kernels, most with one fault, which instruction
// selection never makes. Prints each one's name and the verdict.
//===----------------------------------------------------------------------===//

#include "target/visa/machine/Checker.h"
#include "target/TargetLoader.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::visa;

namespace {
enum : VariableId { Input, Output, Unwritten, ShortFlag };
using Change = function_ref<void(Kernel &, Inst &)>;
} // namespace

/// Checks a SIMD16 kernel of one addition, after \p Apply has changed it.
static void test(StringRef Name, StringRef Target, Change Apply) {
  TargetDescription T = cantFail(loadTarget(Target, *vfs::getRealFileSystem()));
  Kernel K = {"k", 16, 128, T.Hardware.RegisterBytes, 192, 0, {}, {}, {}};
  K.add({"in", Storage::General, 256, 64, {}, 64});
  K.add({"out", Storage::General, 256, 64, {}, {}});
  K.add({"unwritten", Storage::General, 256, 64, {}, {}});
  K.add({"flag", Storage::Flag, 8, 1, {}, {}});
  Block &B = K.Blocks.emplace_back();
  B.IsEntry = true;
  B.Insts.resize(2);
  B.Insts[0].Op = Opcode::Add;
  B.Insts[0].Lanes = {16, 0, false};
  for (VariableId Var : {Output, Input, Input})
    B.Insts[0].Operands.push_back(Operand::region(Var, DataType::D, 1));
  B.Insts[1].Op = Opcode::Ret;
  Apply(K, B.Insts[0]);
  Error Fault = check(K, T);
  outs() << Name << " on " << Target << ": "
         << (Fault ? toString(std::move(Fault)) : "valid") << '\n';
}

static auto operation(Opcode Op, DataType Ty) {
  return [=](Kernel &, Inst &I) {
    I.Op = Op;
    for (Operand &O : I.Operands)
      O.Ty = Ty;
  };
}

static auto message(Opcode Op, unsigned Lanes, unsigned Bytes = 64) {
  return [=](Kernel &K, Inst &I) {
    K.SimdWidth = 32;
    I.Op = Op;
    I.Lanes.Count = Lanes;
    I.Operands.assign(7, Operand::raw(Input, DataType::UD, 64));
    I.Operands[0] = Operand::raw(Output, DataType::UD, Bytes);
  };
}

int main() {
  test("plain", "gen12", [](Kernel &, Inst &) {});
  for (StringRef Target : {"gen9", "gen12", "xe-hpg", "xe-hpc"}) {
    test("long add", Target, operation(Opcode::Add, DataType::Q));
    test("long shift", Target, operation(Opcode::Shl, DataType::Q));
    test("long logic", Target, operation(Opcode::And, DataType::Q));
    test("long compare", Target, operation(Opcode::Cmp, DataType::Q));
    test("double", Target, operation(Opcode::Add, DataType::DF));
    test("add3", Target, operation(Opcode::Add3, DataType::D));
  }
  test("long multiply", "gen9", operation(Opcode::Mul, DataType::Q));
  test("large mode", "gen12", [](Kernel &K, Inst &) { K.Registers = 256; });
  test("2D load", "xe-hpg", message(Opcode::LscLoadBlock2D, 1));
  test("sample", "xe-hpc", message(Opcode::SampleL, 16));
  test("lsc", "gen12", message(Opcode::LscLoad, 16));
  test("wide gather", "gen12", message(Opcode::SvmGather, 32));
  test("overrun", "gen12", message(Opcode::SvmGather, 16, 288));
  test("region", "gen12",
       [](Kernel &, Inst &I) { I.Operands[1].Offset = 196; });
  test("stride", "gen12", [](Kernel &, Inst &I) { I.Operands[0].Stride = 3; });
  test("mask offset", "gen12",
       [](Kernel &, Inst &I) { I.Lanes = {8, 4, false}; });
  test("size", "gen12", [](Kernel &, Inst &I) { I.Lanes.Count = 32; });
  test("predicate", "gen12",
       [](Kernel &, Inst &I) { I.Predicate = Operand::named(ShortFlag); });
  test("unwritten", "gen12",
       [](Kernel &, Inst &I) { I.Operands[2].Var = Unwritten; });
  test("mixed", "gen12",
       [](Kernel &, Inst &I) { I.Operands[2].Ty = DataType::F; });
  test("no ret", "gen12",
       [](Kernel &K, Inst &) { K.Blocks[0].Insts.pop_back(); });
  test("empty", "gen12", [](Kernel &K, Inst &) { K.Blocks[0].Insts.clear(); });
  test("inputs", "gen12",
       [](Kernel &K, Inst &) { K.Variables[Output].InputOffset = 128; });
  test("prologue", "xe-hpg",
       [](Kernel &K, Inst &) { K.PerThreadInputBytes = 0; });
}
