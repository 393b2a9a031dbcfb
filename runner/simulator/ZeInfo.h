// The .ze_info section: what the driver must set up for each kernel. Members
// are named after its keys.

#ifndef KERNELCC_RUNNER_SIMULATOR_ZEINFO_H
#define KERNELCC_RUNNER_SIMULATOR_ZEINFO_H

#include "runner/Executor.h"

namespace kernelcc::runner::sim {

struct ExecutionEnvironment {
  uint32_t SimdSize = 0;
  uint32_t SlmSize = 0;
  uint32_t BarrierCount = 0;
  std::vector<uint32_t> RequiredWorkGroupSize;
};

struct PayloadArgument {
  std::string ArgType;
  uint16_t Offset = 0;
  uint16_t Size = 0;
  std::optional<uint16_t> ArgIndex;
  std::string AddrMode;
  std::string AddrSpace;
  std::optional<ImageShape> ImageType;
  std::optional<uint8_t> SamplerIndex;
  std::optional<uint32_t> SourceOffset;
  uint16_t SlmAlignment = 16;
};

struct BindingTableIndex {
  uint8_t BtiValue = 0;
  uint16_t ArgIndex = 0;
};

struct PerThreadBuffer {
  std::string Type;
  uint32_t Size = 0;
  uint32_t Slot = 0;
  bool IsSimtThread = false;
};

struct InlineSampler {
  uint8_t SamplerIndex = 0;
  SamplerDescription Sampler;
};

struct ArgumentInfo {
  uint16_t Index = 0;
  std::string Name;
  /// The type and its size, such as "float4*;8".
  std::string TypeName;
};

struct KernelInfo {
  std::string Name;
  ExecutionEnvironment Environment;
  std::vector<PayloadArgument> PayloadArguments;
  std::vector<PayloadArgument> PerThreadPayloadArguments;
  std::vector<BindingTableIndex> BindingTableIndices;
  std::vector<PerThreadBuffer> PerThreadMemoryBuffers;
  std::vector<InlineSampler> InlineSamplers;
  /// From kernels_misc_info. Unlike the payload, it lists unused arguments.
  std::vector<ArgumentInfo> ArgsInfo;
};

llvm::Expected<std::vector<KernelInfo>> parseZeInfo(llvm::StringRef Text);

KernelSignature signatureOf(const KernelInfo &Kernel);

} // namespace kernelcc::runner::sim

#endif
