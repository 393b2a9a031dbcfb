// The command line of kernelcc-run.

#ifndef KERNELCC_RUNNER_TOOL_OPTIONS_H
#define KERNELCC_RUNNER_TOOL_OPTIONS_H

#include "runner/simulator/Simulator.h"
#include <string>
#include <vector>

namespace kernelcc::runner {

/// Which buffers and images the short form prints.
enum class Printed { Results, All, None };

struct Options {
  std::string Module;
  /// A launch file, or a kernel's name and then its arguments.
  std::vector<std::string> Operands;
  std::string Global, Local, Offset;
  Printed Print = Printed::Results;
  bool Hex = false;

  std::string Device;
  std::string BuildOptions;
  bool ListDevices = false;
  bool Validate = false;
  /// 0 runs each launch once and reports no timing.
  unsigned Repeat = 0;

  SimulatorOptions Simulator;
};

/// Exits after --help, --version or a mistake.
Options parseOptions(int Argc, char **Argv);

} // namespace kernelcc::runner

#endif
