#include "runner/tool/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace kernelcc::runner {

constexpr char Overview[] = R"(runs compiled kernels

  kernelcc-run MODULE                                 list the kernels
  kernelcc-run MODULE KERNEL --global SIZE ARGUMENT...  run one, print results
  kernelcc-run MODULE LAUNCHES.json                   run a launch file

MODULE is Kernel SPIR-V (runs on OpenCL), Vulkan SPIR-V, a zebin (runs on the
simulator), or a .cl file that the OpenCL driver compiles.)";

constexpr char ArgumentHelp[] = R"(
ARGUMENTS:

  int:-3  float4:1,2,3,4      a scalar or vector
  char:1/float:2.5            a struct, laid out as in OpenCL C
  hex:0000803f                a value's bytes
  float[8]                    a buffer of zeros
  float[]:1,2.5,3  int[]:1..8 a buffer of these numbers
  int[8]:1,2  int[8]:0..      the list repeats, or counts up, to fill it
  uchar[]:@FILE               a buffer with a file's bytes
  null  same:0                a null pointer; the same buffer as argument 0
  local:256                   bytes of local memory
  image2d:4x4:RGBA:FLOAT      an image; add :LIST or :@FILE for its pixels
  sampler:normalized,repeat,linear

EXAMPLE:

  kernelcc-run saxpy.spv saxpy --global 4 float:2 'float[]:1..4' 'float[4]:10'
)";

static bool isSetInEnvironment(StringRef Name) {
  std::optional<std::string> Value = sys::Process::GetEnv(Name);
  return Value && !Value->empty() && *Value != "0";
}

Options parseOptions(int Argc, char **Argv) {
  Options O;
  cl::OptionCategory ShortForm("Launch on the command line");
  cl::OptionCategory Running("Running");
  using Text = cl::opt<std::string, /*ExternalStorage=*/true>;
  using Flag = cl::opt<bool, /*ExternalStorage=*/true>;

  Text Module(cl::Positional, cl::location(O.Module), cl::desc("MODULE"));
  cl::list<std::string> Operands(
      cl::Positional, cl::desc("[LAUNCHES.json | KERNEL ARGUMENT...]"));
  Text Global("global", cl::location(O.Global), cl::cat(ShortForm),
              cl::value_desc("size"),
              cl::desc("Work-items, such as 64 or 64x48 (default 1)"));
  Text Local("local", cl::location(O.Local), cl::cat(ShortForm),
             cl::value_desc("size"), cl::desc("Work-items in a group"));
  Text Offset("offset", cl::location(O.Offset), cl::cat(ShortForm),
              cl::value_desc("size"), cl::desc("The first global id"));
  cl::opt<Printed, true> Print(
      "print", cl::location(O.Print), cl::cat(ShortForm),
      cl::desc("The buffers and images to print"),
      cl::values(clEnumValN(Printed::Results, "results",
                            "Those that changed or had no contents (default)"),
                 clEnumValN(Printed::All, "all", "All of them"),
                 clEnumValN(Printed::None, "none", "None")));
  Flag Hex("hex", cl::location(O.Hex), cl::cat(ShortForm),
           cl::desc("Print the bits of each number"));

  Text Device("device", cl::location(O.Device), cl::cat(Running),
              cl::value_desc("device"),
              cl::desc("A number or part of a name from --list-devices"));
  Flag ListDevices("list-devices", cl::location(O.ListDevices),
                   cl::cat(Running),
                   cl::desc("List the OpenCL and Vulkan devices"));
  Text BuildOptions("build-options", cl::location(O.BuildOptions),
                    cl::cat(Running), cl::value_desc("options"),
                    cl::desc("Options for the OpenCL driver's compiler"));
  Flag Validate("validate", cl::location(O.Validate), cl::cat(Running),
                cl::init(isSetInEnvironment("KERNELCC_VALIDATE")),
                cl::desc("Fail on any message from Vulkan's validation layer "
                         "(or set KERNELCC_VALIDATE=1)"));
  cl::opt<unsigned, true> Repeat(
      "repeat", cl::location(O.Repeat), cl::cat(Running), cl::value_desc("n"),
      cl::desc("Run each launch n times from the same inputs, and time it"));

  cl::OptionCategory Simulating("Simulating a zebin");
  // LLVM has an option of this name, for its passes.
  cl::getRegisteredOptions().lookup("stats")->removeArgument();
  Flag Stats("stats", cl::location(O.Simulator.PrintStatistics),
             cl::cat(Simulating),
             cl::desc("Count instructions, issue slots, messages and bytes"));
  Flag Profile("profile", cl::location(O.Simulator.PrintProfile),
               cl::cat(Simulating),
               cl::desc("Count how often each vISA instruction runs"));
  cl::opt<uint64_t, true> MaxSteps(
      "max-steps", cl::location(O.Simulator.MaxSteps), cl::cat(Simulating),
      cl::value_desc("n"),
      cl::desc("Stop a work-group after n instructions (default 500 million)"));

  cl::extrahelp MoreHelp(ArgumentHelp);
  cl::HideUnrelatedOptions({&ShortForm, &Running, &Simulating});
  cl::SetVersionPrinter(
      [](raw_ostream &Out) { Out << "kernelcc-run " KERNELCC_VERSION "\n"; });
  cl::ParseCommandLineOptions(Argc, Argv, Overview);
  O.Operands.assign(Operands.begin(), Operands.end());
  return O;
}

} // namespace kernelcc::runner
