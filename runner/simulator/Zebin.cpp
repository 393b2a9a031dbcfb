#include "runner/simulator/Zebin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"
#include <cstring>
#include <map>

using namespace llvm;
using namespace llvm::object;

namespace kernelcc::runner::sim {
namespace {

enum RelocationType { WholeAddress = 1, LowHalf = 2, HighHalf = 3 };
constexpr uint32_t ProductFamilyNote = 1, CoreFamilyNote = 2;
constexpr uint64_t MaxSegmentBytes = 1ull << 32;

struct Section {
  const ELF64LE::Shdr *Header;
  StringRef Name;
  ArrayRef<uint8_t> Contents;
  /// Of a data segment; otherwise 0.
  uint64_t Address;

  StringRef text() const { return toStringRef(Contents).rtrim('\0'); }
};

struct Relocation {
  uint32_t Type;
  uint64_t Offset;
  StringRef Symbol;
  /// Absent unless the symbol is in a data segment.
  std::optional<uint64_t> Address;
};

int64_t addend(const ELF64LE::Rel &) { return 0; }
int64_t addend(const ELF64LE::Rela &Entry) { return Entry.r_addend; }

class Loader {
public:
  Loader(const ELF64LEFile &File, Zebin &Result) : File(File), Result(Result) {}

  Error load();

private:
  Error listSections();
  Error readKernels();
  Error findDevice();
  Error mapSegments();
  Error relocateAll();
  template <typename Entry> Error relocate(const ELF64LE::Shdr &Table);
  Error patchData(const Section &Patched, ArrayRef<Relocation> Relocations);
  const Section *find(StringRef Name) const { return ByName.lookup(Name); }

  const ELF64LEFile &File;
  Zebin &Result;
  std::vector<Section> Sections;
  StringMap<const Section *> ByName;
  StringMap<ZebinKernel *> KernelOfText;
};

Error Loader::listSections() {
  auto Headers = File.sections();
  if (!Headers)
    return Headers.takeError();
  for (const ELF64LE::Shdr &Header : *Headers) {
    Section &S = Sections.emplace_back(Section{&Header, "", {}, 0});
    if (Error E = File.getSectionName(Header).moveInto(S.Name))
      return E;
    if (Header.sh_type != ELF::SHT_NOBITS)
      if (Error E = File.getSectionContents(Header).moveInto(S.Contents))
        return E;
  }
  for (const Section &S : Sections)
    ByName[S.Name] = &S;
  return Error::success();
}

Error Loader::readKernels() {
  const Section *Text = find(".ze_info");
  if (!Text)
    return failure("the file has no .ze_info section, so it isn't a zebin");
  auto Infos = parseZeInfo(Text->text());
  if (!Infos)
    return Infos.takeError();

  // Intel's compiler names neither these sections nor the kernels in them, but
  // keeps the order of .ze_info.
  std::vector<StringRef> Unnamed;
  for (const Section &S : Sections)
    if (S.Name == ".visaasm" && S.text().contains("\n.kernel "))
      Unnamed.push_back(S.text());

  Result.Kernels.resize(Infos->size());
  for (auto [Index, Kernel] : enumerate(Result.Kernels)) {
    Kernel.Info = std::move((*Infos)[Index]);
    if (const Section *Named = find(".visaasm." + Kernel.Info.Name))
      Kernel.Visa = Named->text();
    else if (Unnamed.size() == Infos->size())
      Kernel.Visa = Unnamed[Index];
    KernelOfText[".text." + Kernel.Info.Name] = &Kernel;
  }
  return Error::success();
}

Error Loader::findDevice() {
  const Section *Notes = find(".note.intelgt.compat");
  if (!Notes || Notes->Header->sh_type != ELF::SHT_NOTE)
    return failure("the zebin has no note that names its device");
  std::map<uint32_t, uint32_t> Values;
  Error Malformed = Error::success();
  for (const ELF64LE::Note &Note : File.notes(*Notes->Header, Malformed))
    if (ArrayRef<uint8_t> Value = Note.getDesc(4); Value.size() == 4)
      Values[Note.getType()] = support::endian::read32le(Value.data());
  if (Malformed)
    return Malformed;

  // Intel's vector compiler names only the core.
  uint32_t Product = Values[ProductFamilyNote], Core = Values[CoreFamilyNote];
  Result.Gpu = find_if(Devices, [&](const Device &D) {
    return Product ? D.ProductId == Product : D.CoreId == Core;
  });
  if (Result.Gpu == std::end(Devices))
    return failure("the simulator doesn't model the device with product id {0} "
                   "and core id {1}",
                   Product, Core);
  return Error::success();
}

Error Loader::mapSegments() {
  for (Section &S : Sections) {
    if (!S.Name.starts_with(".data.") && !S.Name.starts_with(".bss."))
      continue;
    if (S.Header->sh_size > MaxSegmentBytes)
      return failure("section {0} is larger than 4 GB", S.Name);
    Bytes &Data = Result.Segments.emplace_back(S.Contents);
    Data.resize(S.Header->sh_size);
    S.Address =
        Result.Memory.map(S.Name.str(), Data, S.Name.contains(".const"));
  }
  return Error::success();
}

Error Loader::patchData(const Section &Patched,
                        ArrayRef<Relocation> Relocations) {
  MutableArrayRef<uint8_t> Data = Result.Memory.near(Patched.Address)->Data;
  for (const Relocation &R : Relocations) {
    size_t Size = R.Type == WholeAddress ? 8 : 4;
    if (!R.Address || R.Type < WholeAddress || R.Type > HighHalf ||
        R.Offset > Data.size() || Size > Data.size() - R.Offset)
      return failure("cannot apply the relocation at offset {0} of {1}",
                     R.Offset, Patched.Name);
    // The driver adds to what a data segment holds.
    uint64_t Value = 0;
    std::memcpy(&Value, &Data[R.Offset], Size);
    Value += R.Type == HighHalf ? *R.Address >> 32 : *R.Address;
    std::memcpy(&Data[R.Offset], &Value, Size);
  }
  return Error::success();
}

/// A symbol counts only if both halves of its address reach the machine code.
void collectSymbols(ArrayRef<Relocation> Relocations, ZebinKernel &Kernel) {
  StringMap<unsigned> Halves;
  for (const Relocation &R : Relocations) {
    unsigned &Seen = Halves[R.Symbol];
    Seen |= R.Type == LowHalf ? 1 : R.Type == HighHalf ? 2 : 3;
    if (Seen == 3 && R.Address)
      Kernel.Symbols[R.Symbol] = *R.Address;
  }
}

template <typename Entry> Error Loader::relocate(const ELF64LE::Shdr &Table) {
  if (std::max(Table.sh_link, Table.sh_info) >= Sections.size())
    return failure("a relocation table refers to a missing section");
  const ELF64LE::Shdr &Symbols = *Sections[Table.sh_link].Header;
  StringRef Names;
  if (Error E = File.getStringTableForSymtab(Symbols).moveInto(Names))
    return E;
  auto Entries = File.getSectionContentsAsArray<Entry>(Table);
  if (!Entries)
    return Entries.takeError();

  std::vector<Relocation> Relocations;
  for (const Entry &Each : *Entries) {
    Relocation R{Each.getType(false), Each.r_offset, "", std::nullopt};
    auto Symbol = File.getEntry<ELF64LE::Sym>(Symbols, Each.getSymbol(false));
    if (!Symbol)
      return Symbol.takeError();
    if (Error E = (*Symbol)->getName(Names).moveInto(R.Symbol))
      return E;
    if (unsigned Home = (*Symbol)->st_shndx;
        Home < Sections.size() && Sections[Home].Address)
      R.Address = Sections[Home].Address + (*Symbol)->st_value + addend(Each);
    Relocations.push_back(R);
  }

  const Section &Patched = Sections[Table.sh_info];
  if (ZebinKernel *Kernel = KernelOfText.lookup(Patched.Name))
    collectSymbols(Relocations, *Kernel);
  return Patched.Address ? patchData(Patched, Relocations) : Error::success();
}

Error Loader::relocateAll() {
  for (const Section &S : Sections) {
    if (S.Header->sh_type == ELF::SHT_REL)
      if (Error E = relocate<ELF64LE::Rel>(*S.Header))
        return E;
    if (S.Header->sh_type == ELF::SHT_RELA)
      if (Error E = relocate<ELF64LE::Rela>(*S.Header))
        return E;
  }
  return Error::success();
}

Error Loader::load() {
  for (auto Step :
       {&Loader::listSections, &Loader::readKernels, &Loader::findDevice,
        &Loader::mapSegments, &Loader::relocateAll})
    if (Error E = (this->*Step)())
      return E;
  return Error::success();
}

} // namespace

Expected<std::unique_ptr<Zebin>> loadZebin(StringRef Contents) {
  if (getElfArchType(Contents) !=
      std::pair<uint8_t, uint8_t>(ELF::ELFCLASS64, ELF::ELFDATA2LSB))
    return failure("a zebin must be 64-bit, little-endian ELF");
  Expected<ELF64LEFile> File = ELF64LEFile::create(Contents);
  if (!File)
    return File.takeError();
  auto Result = std::make_unique<Zebin>();
  if (Error E = Loader(*File, *Result).load())
    return E;
  return Result;
}

} // namespace kernelcc::runner::sim
