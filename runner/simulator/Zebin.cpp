#include "runner/simulator/Zebin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace llvm::object;

namespace kernelcc::runner::sim {
namespace {

enum RelocationType { WholeAddress = 1, LowHalf = 2, HighHalf = 3 };
constexpr uint32_t ProductFamilyNote = 1;
constexpr uint64_t MaxSegmentBytes = 1ull << 32;

struct Section {
  SectionRef Ref;
  StringRef Name;
  StringRef Contents;
};

struct Relocation {
  uint64_t Type;
  uint64_t Offset;
  StringRef Symbol;
  /// Absent unless the symbol is in a data segment.
  std::optional<uint64_t> Address;
  int64_t Addend;
};

class Loader {
public:
  Loader(const ELF64LEObjectFile &Object, Zebin &Result)
      : Object(Object), Result(Result) {}

  Error load();

private:
  Error listSections();
  Error findDevice();
  Error readKernels();
  Error mapSegments();
  Error relocateAll();
  Error relocate(const Section &Table, const Section &Patched);
  Expected<Relocation> decode(const RelocationRef &Entry, bool HasAddend);
  Error patchData(const Section &Patched, ArrayRef<Relocation> Relocations);
  const Section *find(StringRef Name) const { return ByName.lookup(Name); }

  const ELF64LEObjectFile &Object;
  Zebin &Result;
  std::vector<Section> Sections;
  StringMap<const Section *> ByName;
  StringMap<ZebinKernel *> KernelOfText;
  std::map<uint64_t, uint64_t> AddressOfSection;
};

Error Loader::listSections() {
  for (SectionRef Ref : Object.sections()) {
    Section &S = Sections.emplace_back(Section{Ref, "", ""});
    if (Error E = Ref.getName().moveInto(S.Name))
      return E;
    if (!Ref.isVirtual())
      if (Error E = Ref.getContents().moveInto(S.Contents))
        return E;
  }
  for (const Section &S : Sections)
    ByName[S.Name] = &S;
  return Error::success();
}

/// Walks the notes by hand because Intel's compiler doesn't align them, which
/// LLVM's iterator relies on.
std::optional<uint32_t> findProductId(StringRef Notes) {
  constexpr size_t HeaderBytes = 12;
  auto Word = [&](size_t At) {
    return support::endian::read32le(Notes.data() + At);
  };
  while (Notes.size() >= HeaderBytes) {
    uint64_t ValueAt = HeaderBytes + alignTo(Word(0), 4);
    if (Word(8) == ProductFamilyNote && ValueAt + 4 <= Notes.size())
      return Word(ValueAt);
    Notes = Notes.substr(ValueAt + alignTo(Word(4), 4));
  }
  return std::nullopt;
}

Error Loader::findDevice() {
  const Section *Notes = find(".note.intelgt.compat");
  std::optional<uint32_t> Id = findProductId(Notes ? Notes->Contents : "");
  if (!Id)
    return failure("the zebin has no note that names its device");
  for (const Device &Gpu : Devices)
    if (Gpu.ProductId == *Id)
      Result.Gpu = &Gpu;
  if (!Result.Gpu)
    return failure("the simulator doesn't model the device with product id {0}",
                   *Id);
  return Error::success();
}

Error Loader::readKernels() {
  const Section *Text = find(".ze_info");
  if (!Text)
    return failure("the file has no .ze_info section, so it isn't a zebin");
  auto Infos = parseZeInfo(Text->Contents.rtrim('\0'));
  if (!Infos)
    return Infos.takeError();

  // Intel's compiler names neither these sections nor the kernels in them, but
  // keeps the order of .ze_info.
  std::vector<StringRef> Unnamed;
  for (const Section &S : Sections)
    if (S.Name == ".visaasm" && S.Contents.contains("\n.kernel "))
      Unnamed.push_back(S.Contents);

  Result.Kernels.resize(Infos->size());
  for (auto [Index, Kernel] : enumerate(Result.Kernels)) {
    Kernel.Info = std::move((*Infos)[Index]);
    if (const Section *Named = find(".visaasm." + Kernel.Info.Name))
      Kernel.Visa = Named->Contents.rtrim('\0');
    else if (Unnamed.size() == Infos->size())
      Kernel.Visa = Unnamed[Index].rtrim('\0');
    KernelOfText[".text." + Kernel.Info.Name] = &Kernel;
  }
  return Error::success();
}

Error Loader::mapSegments() {
  for (const Section &S : Sections) {
    if (!S.Name.starts_with(".data.") && !S.Name.starts_with(".bss."))
      continue;
    if (S.Ref.getSize() > MaxSegmentBytes)
      return failure("section {0} is larger than 4 GB", S.Name);
    Bytes &Data =
        Result.Segments.emplace_back(S.Contents.begin(), S.Contents.end());
    Data.resize(S.Ref.getSize());
    AddressOfSection[S.Ref.getIndex()] =
        Result.Memory.map(S.Name.str(), Data, S.Name.contains(".const"));
  }
  return Error::success();
}

Expected<Relocation> Loader::decode(const RelocationRef &Entry,
                                    bool HasAddend) {
  Relocation R{Entry.getType(), Entry.getOffset(), "", std::nullopt, 0};
  symbol_iterator Symbol = Entry.getSymbol();
  if (Symbol == Object.symbol_end())
    return R;
  // Checks the index, which the other accessors take on trust.
  auto Raw = Object.getSymbol(Symbol->getRawDataRefImpl());
  if (!Raw)
    return Raw.takeError();
  if (Error E = Symbol->getName().moveInto(R.Symbol))
    return E;
  if (HasAddend)
    if (Error E = ELFRelocationRef(Entry).getAddend().moveInto(R.Addend))
      return E;
  auto Home = AddressOfSection.find((*Raw)->st_shndx);
  if (Home != AddressOfSection.end())
    R.Address = Home->second + (*Raw)->st_value + R.Addend;
  return R;
}

Error Loader::patchData(const Section &Patched,
                        ArrayRef<Relocation> Relocations) {
  uint64_t Base = AddressOfSection[Patched.Ref.getIndex()];
  MutableArrayRef<uint8_t> Data = Result.Memory.near(Base)->Data;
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

Error Loader::relocate(const Section &Table, const Section &Patched) {
  bool HasAddend = ELFSectionRef(Table.Ref).getType() == ELF::SHT_RELA;
  std::vector<Relocation> Relocations;
  for (const RelocationRef &Entry : Table.Ref.relocations())
    if (Error E = decode(Entry, HasAddend).moveInto(Relocations.emplace_back()))
      return E;
  if (AddressOfSection.count(Patched.Ref.getIndex()))
    return patchData(Patched, Relocations);
  if (ZebinKernel *Kernel = KernelOfText.lookup(Patched.Name))
    collectSymbols(Relocations, *Kernel);
  return Error::success();
}

Error Loader::relocateAll() {
  for (const Section &Table : Sections) {
    Expected<section_iterator> Patched = Table.Ref.getRelocatedSection();
    if (!Patched)
      return Patched.takeError();
    if (*Patched != Object.section_end())
      if (Error E = relocate(Table, Sections[(*Patched)->getIndex()]))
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

Expected<std::unique_ptr<Zebin>> loadZebin(StringRef File) {
  auto Object = ELF64LEObjectFile::create(MemoryBufferRef(File, "zebin"));
  if (!Object)
    return Object.takeError();
  auto Result = std::make_unique<Zebin>();
  if (Error E = Loader(*Object, *Result).load())
    return E;
  return Result;
}

} // namespace kernelcc::runner::sim
