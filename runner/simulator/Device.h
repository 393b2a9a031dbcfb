// The GPUs that the simulator models.

#ifndef KERNELCC_RUNNER_SIMULATOR_DEVICE_H
#define KERNELCC_RUNNER_SIMULATOR_DEVICE_H

#include <cstdint>

namespace kernelcc::runner::sim {

struct Device {
  const char *Name;
  /// As in a zebin's compatibility note.
  uint32_t ProductId, CoreId;
  unsigned GrfBytes;
  unsigned SlmBytes;
  /// The bit of %sr0 at which a thread's number continues after its first five
  /// bits.
  unsigned UpperThreadIdBit;
  bool HasInt64;
  bool HasDouble;
  bool HasLsc;
  /// Whether a prologue fetches the payload, rather than the thread starting
  /// with it in registers.
  bool LoadsPayload;

  /// The 32-bit lanes that fill a register, and that issue together.
  unsigned nativeLanes() const { return GrfBytes / 4; }
};

inline constexpr Device Devices[] = {
    {"gen9", 18, 12, 32, 64 << 10, 7, true, true, false, false},
    {"gen12", 29, 18, 32, 64 << 10, 7, false, false, false, false},
    {"xe-hpg", 1270, 3079, 32, 64 << 10, 7, false, false, true, true},
    {"xe-hpc", 1271, 3080, 64, 128 << 10, 8, true, true, true, true}};

} // namespace kernelcc::runner::sim

#endif
