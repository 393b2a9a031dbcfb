#include "target/visa/Finalizer.h"
#include "target/Tools.h"
#include "target/visa/machine/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace kernelcc::visa {

/// The immediate that the finalizer leaves for an address, or for each half.
static constexpr StringLiteral Placeholder = "0x6E10CA2E";

/// The symbol of each `faddr`, by the number that the listing knows it by.
static std::map<unsigned, std::string> numberAddresses(const Kernel &K) {
  std::map<unsigned, std::string> Symbols;
  if (K.Symbols.empty())
    return Symbols;
  Printer Text(K);
  unsigned Number = 0;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    Number += Text.hasLabel(Index);
    for (const Inst &I : B.Insts) {
      if (I.Op == Opcode::Faddr)
        Symbols[Number] = K.Symbols[I.Operands[1].Index];
      ++Number;
    }
  }
  return Symbols;
}

static unsigned numberAfter(StringRef Text, StringRef Mark) {
  unsigned Number = 0;
  Text.split(Mark).second.ltrim().consumeInteger(10, Number);
  return Number;
}

static bool isMessage(StringRef Instruction) {
  if (Instruction.starts_with("("))
    Instruction = Instruction.split(')').second.ltrim();
  return any_of(
      ArrayRef<StringRef>{"send", "load", "store", "atomic", "fence"},
      [&](StringRef Start) { return Instruction.starts_with(Start); });
}

static Relocation::Kind placeholderKind(StringRef Move) {
  if (Move.contains(":uq"))
    return Relocation::Address;
  // The address is aligned, so its high half is in an odd dword.
  return numberAfter(Move.rsplit(')').second, ".") % 2 ? Relocation::HighHalf
                                                       : Relocation::LowHalf;
}

/// The finalizer has no other output for what the loader needs to know.
static Error readListing(const Kernel &K, MachineCode &Code) {
  std::map<unsigned, std::string> Symbols = numberAddresses(K);
  std::map<unsigned, unsigned> HalvesFound;
  uint64_t Offset = 0;
  for (StringRef Line : split(Code.Listing, '\n')) {
    auto [Instruction, Comment] = Line.split("//");
    Instruction = Instruction.trim();
    if (Line.contains("cross_thread_prolog:"))
      Code.CrossThreadStartBytes = Offset;
    if (Instruction.empty() || Instruction.ends_with(":"))
      continue;
    auto Symbol = Instruction.contains(Placeholder)
                      ? Symbols.find(numberAfter(Comment, "$"))
                      : Symbols.end();
    if (Symbol != Symbols.end()) {
      Relocation::Kind Takes = placeholderKind(Instruction);
      bool IsWhole = Takes == Relocation::Address;
      HalvesFound[Symbol->first] |= IsWhole                        ? 3
                                    : Takes == Relocation::LowHalf ? 1
                                                                   : 2;
      // The immediate ends the instruction.
      Code.Relocations.push_back(
          {Takes, Offset + (IsWhole ? 8 : 12), Symbol->second});
    }
    Offset += Instruction.contains("Compacted") ? 8 : 16;
    ++Code.Instructions;
    Code.Messages += isMessage(Instruction);
  }
  Code.SpillBytes = numberAfter(Code.Listing, "//.spill size");
  if (Offset != Code.Bytes.size() || HalvesFound.size() != Symbols.size() ||
      any_of(make_second_range(HalvesFound),
             [](unsigned Halves) { return Halves != 3; }))
    return createStringError("the finalizer's listing of kernel '" + K.Name +
                             "' doesn't match its code");
  return Error::success();
}

static std::vector<std::string> argumentsFor(const Kernel &K,
                                             const TargetDescription &T) {
  std::vector<std::string> Arguments = {
      "k.visaasm", "-platform",    T.Visa.Platform,    "-output",
      "-binary",   "-TotalGRFNum", utostr(K.Registers)};
  auto Add = [&](ArrayRef<std::string> Options) {
    for (StringRef Option : Options) {
      auto [Name, Value] = Option.split(' ');
      Arguments.push_back("-" + Name.str());
      if (!Value.empty())
        Arguments.push_back(Value.str());
    }
  };
  Add(T.Visa.FinalizerOptions);
  if (K.Registers > T.Hardware.RegisterModes.front())
    Add(T.Visa.LargeModeOptions);
  return Arguments;
}

Expected<MachineCode> finalize(const Kernel &K, StringRef Text,
                               const TargetDescription &T, bool Verbose) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  if (Error E = Folder->write("k.visaasm", Text))
    return E;
  Expected<ToolResult> Run =
      runTool(Finalizer, argumentsFor(K, T), *Folder, Verbose);
  if (!Run)
    return Run.takeError();

  MachineCode Code;
  Code.IsTooCrowded = StringRef(Run->Messages).contains("are NOT enough");
  if (Code.IsTooCrowded)
    return Code;

  // A spill is reported like a failure, with status 1.
  bool OnlySpills = Run->Status == 1 &&
                    StringRef(Run->Messages).contains_insensitive("spill");
  if ((Run->Status && !OnlySpills) || !Folder->contains("k.dat") ||
      !Folder->contains("k.asm") || Folder->contains("k.errors.txt")) {
    std::string Reason = expectedToOptional(Folder->read("k.errors.txt"))
                             .value_or(Run->Messages);
    return createStringError(Finalizer.Name + " failed on kernel '" + K.Name +
                             "' with status " + Twine(Run->Status) +
                             (Reason.empty() ? "" : ":\n") +
                             StringRef(Reason).trim());
  }
  if (Error E = Folder->read("k.dat").moveInto(Code.Bytes))
    return E;
  if (Error E = Folder->read("k.asm").moveInto(Code.Listing))
    return E;
  if (Error E = readListing(K, Code))
    return E;
  return Code;
}

} // namespace kernelcc::visa
