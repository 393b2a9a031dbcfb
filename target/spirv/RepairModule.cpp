#include "target/spirv/RepairDebugInfo.h"
#include "spirv/unified1/OpenCLDebugInfo100.h"
#include "spirv/unified1/spirv.hpp11"
#include <cstring>
#include <vector>

using namespace llvm;

static constexpr size_t HeaderWords = 5;
// Word positions in an OpExtInst.
enum { ResultType = 1, Result, Set, Number, ReturnType = 6, Declaration = 15 };

std::string kernelcc::repairDebugInfo(StringRef Module) {
  std::vector<uint32_t> In(Module.size() / 4);
  std::memcpy(In.data(), Module.data(), 4 * In.size());
  std::vector<uint32_t> Out(In.begin(), In.begin() + HeaderWords);
  uint32_t DebugSet = 0, None = 0;
  for (size_t At = HeaderWords, Count = 0; At < In.size(); At += Count) {
    uint32_t *Words = &In[At];
    size_t Kept = Count = Words[0] >> spv::WordCountShift;
    auto Op = static_cast<spv::Op>(Words[0] & spv::OpCodeMask);
    if (Op == spv::Op::OpExtInstImport &&
        StringRef(reinterpret_cast<char *>(Words + 2)) ==
            "OpenCL.DebugInfo.100")
      DebugSet = Words[1];
    if (Op == spv::Op::OpExtInst && Words[Set] == DebugSet) {
      if (Words[Number] == OpenCLDebugInfo100DebugInfoNone)
        None = Words[Result];
      if (Words[Number] == OpenCLDebugInfo100DebugTypeFunction &&
          Words[ReturnType] == None)
        Words[ReturnType] = Words[ResultType];
      if (Words[Number] == OpenCLDebugInfo100DebugFunction &&
          Count > Declaration && Words[Declaration] == None)
        Kept = Declaration;
    }
    Words[0] -= (Count - Kept) << spv::WordCountShift;
    Out.insert(Out.end(), Words, Words + Kept);
  }
  return {reinterpret_cast<char *>(Out.data()), 4 * Out.size()};
}
