#include "driver/Doctor.h"
#include "driver/Information.h"
#include "target/Tools.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

void kernelcc::printDoctor(raw_ostream &OS) {
  printVersion(OS);
  OS << "\nOutside tools:\n";
  StringSet<> Found;
  for (const Tool &Wanted : {Translator, Finalizer, Disassembler}) {
    Expected<std::string> Path = findTool(Wanted);
    if (Path)
      Found.insert(Wanted.Name);
    OS << formatv("  {0,-14} {1}\n", Wanted.Name,
                  Path ? *Path : toString(Path.takeError()));
  }

  static constexpr std::pair<StringLiteral, const Tool *> Needs[] = {
      {"SPIR-V for Vulkan", nullptr},
      {"SPIR-V for OpenCL", &Translator},
      {"SPIR-V as text (-S)", &Disassembler},
      {"--emit=asm and zebin", &Finalizer},
      {"--emit=visa, llvm and -c", nullptr}};
  OS << "\nOutputs:\n";
  for (auto [Output, Needed] : Needs)
    OS << formatv("  {0,-28} {1,-12} needs {2}\n", Output,
                  !Needed || Found.contains(Needed->Name) ? "ready"
                                                          : "unavailable",
                  Needed ? Needed->Name : "no tool");
}
