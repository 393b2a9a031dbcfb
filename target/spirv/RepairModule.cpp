#include "target/spirv/RepairModule.h"
#include "spirv/unified1/OpenCLDebugInfo100.h"
#include "spirv/unified1/spirv.hpp11"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <cstring>
#include <vector>

using namespace llvm;

static constexpr size_t HeaderWords = 5, BoundWord = 3;

namespace {
using spv::Op;
/// The words of an instruction after its first.
using Operands = SmallVector<uint32_t>;

class Repairer {
public:
  explicit Repairer(ArrayRef<uint32_t> Header) : Out(Header) {}

  void add(Op Code, Operands Words) {
    if (Code == Op::OpCapability &&
        spv::Capability(Words[0]) == spv::Capability::VectorComputeINTEL)
      NeedsText = true;
    if (Code == Op::OpString && NeedsText && !EmptyText) {
      EmptyText = Out[BoundWord]++;
      add(Op::OpString, {EmptyText, 0});
    }
    if (Code == Op::OpExtInstImport &&
        StringRef(reinterpret_cast<char *>(&Words[1])) ==
            "OpenCL.DebugInfo.100")
      DebugSet = Words[0];
    if (Code == Op::OpExtInst && Words[Set] == DebugSet)
      repairDebugInfo(Words);
    if (Code == Op::OpSpecConstantOp)
      repairOffset(Words);
    if (Code == Op::OpConstantComposite &&
        any_of(drop_begin(Words, Result + 1),
               [&](uint32_t Id) { return AddressTypes.contains(Id); }))
      Code = Op::OpSpecConstantComposite;
    if (is_contained(
            {Op::OpVariable, Op::OpSpecConstantOp, Op::OpSpecConstantComposite},
            Code))
      AddressTypes[Words[Result]] = Words[ResultType];
    Out.push_back((Words.size() + 1) << spv::WordCountShift |
                  static_cast<uint32_t>(Code));
    append_range(Out, Words);
  }

  std::vector<uint32_t> Out;

private:
  enum { ResultType, Result };
  // Of OpExtInst.
  enum { Set = 2, Number, ReturnType = 5, Text = 5, Declaration = 14 };
  // Of OpSpecConstantOp.
  enum { Operation = 2, Base, OnlyIndex };

  void repairDebugInfo(Operands &Words) {
    if (Words[Number] == OpenCLDebugInfo100DebugInfoNone)
      None = Words[Result];
    if (Words[Number] == OpenCLDebugInfo100DebugSource && NeedsText &&
        Words.size() == Text)
      Words.push_back(EmptyText);
    if (Words[Number] == OpenCLDebugInfo100DebugTypeFunction &&
        Words[ReturnType] == None)
      Words[ReturnType] = Words[ResultType]; // void
    if (Words[Number] == OpenCLDebugInfo100DebugFunction &&
        Words.size() > Declaration && Words[Declaration] == None)
      Words.truncate(Declaration);
  }

  /// Without the cast, drivers count the offset in whole variables.
  void repairOffset(Operands &Words) {
    if (!is_contained({Op::OpPtrAccessChain, Op::OpInBoundsPtrAccessChain},
                      Op(Words[Operation])) ||
        Words.size() != OnlyIndex + 1 ||
        AddressTypes.lookup(Words[Base]) == Words[ResultType])
      return;
    uint32_t Cast = Out[BoundWord]++;
    add(Op::OpSpecConstantOp,
        {Words[ResultType], Cast, static_cast<uint32_t>(Op::OpBitcast),
         Words[Base]});
    Words[Base] = Cast;
  }

  /// Older vector compilers abort on a DebugSource without its optional text.
  bool NeedsText = false;
  uint32_t DebugSet = 0, None = 0, EmptyText = 0;
  /// The type of each variable, and of each constant made from one.
  DenseMap<uint32_t, uint32_t> AddressTypes;
};
} // namespace

std::string kernelcc::repairModule(StringRef Module) {
  std::vector<uint32_t> In(Module.size() / 4);
  std::memcpy(In.data(), Module.data(), 4 * In.size());
  ArrayRef<uint32_t> Rest = In;
  Repairer State(Rest.take_front(HeaderWords));
  for (Rest = Rest.drop_front(State.Out.size()); !Rest.empty();) {
    ArrayRef<uint32_t> Next =
        Rest.take_front(std::max(Rest[0] >> spv::WordCountShift, 1u));
    State.add(Op(Next[0] & spv::OpCodeMask), Operands(Next.drop_front()));
    Rest = Rest.drop_front(Next.size());
  }
  return {reinterpret_cast<char *>(State.Out.data()), 4 * State.Out.size()};
}
