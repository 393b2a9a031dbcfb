#include "target/visa/Zebin.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Object/ELFTypes.h"

using namespace llvm;
using namespace llvm::ELF;

namespace kernelcc::visa {
namespace {

constexpr unsigned IntelGraphicsMachine = 205;
constexpr unsigned ZeInfoType = 0xff000011, VisaTextType = 0xff000013;
enum NoteType { ProductNote = 1, VersionNote = 4 };
/// The hardware fetches code in lines, and ahead of the last instruction.
constexpr unsigned CodeLineBytes = 64, CodePrefetchBytes = 128;

using Elf = object::ELF64LE;

template <typename Record>
void appendRecord(std::string &Bytes, const Record &R) {
  Bytes.append(reinterpret_cast<const char *>(&R), sizeof R);
}

class ElfWriter {
public:
  ElfWriter() {
    addSection("", SHT_NULL, "");
    addSymbol("", 0, 0, 0, STB_LOCAL, STT_NOTYPE);
  }

  unsigned addSection(const Twine &Name, unsigned Type, StringRef Contents,
                      unsigned Flags = 0);
  /// Local symbols come first.
  void addSymbol(StringRef Name, unsigned Section, uint64_t Offset,
                 uint64_t Bytes, unsigned Binding, unsigned Type);
  void addRelocations(const Twine &Name, unsigned Section,
                      ArrayRef<Relocation> List);
  std::string finish();

private:
  unsigned addString(const Twine &Text);

  std::string File = std::string(sizeof(Elf::Ehdr), 0), Strings, Symbols;
  std::vector<Elf::Shdr> Sections;
  StringMap<unsigned> SymbolNumbers;
  unsigned LocalSymbols = 0;
};

} // namespace

unsigned ElfWriter::addString(const Twine &Text) {
  unsigned Offset = Strings.size();
  Strings.append(Text.str()).push_back(0);
  return Offset;
}

unsigned ElfWriter::addSection(const Twine &Name, unsigned Type,
                               StringRef Contents, unsigned Flags) {
  Elf::Shdr Header = {};
  Header.sh_name = addString(Name);
  Header.sh_type = Type;
  Header.sh_flags = Flags;
  if (Type != SHT_NULL) {
    File.resize(alignTo(File.size(), 8));
    Header.sh_offset = File.size();
    // The string table has only now got its own name.
    Contents = Type == SHT_STRTAB ? Strings : Contents;
    Header.sh_size = Contents.size();
    File += Contents;
  }
  Sections.push_back(Header);
  return Sections.size() - 1;
}

void ElfWriter::addSymbol(StringRef Name, unsigned Section, uint64_t Offset,
                          uint64_t Bytes, unsigned Binding, unsigned Type) {
  Elf::Sym Symbol = {};
  Symbol.st_name = Name.empty() ? 0 : addString(Name);
  Symbol.st_shndx = Section;
  Symbol.st_value = Offset;
  Symbol.st_size = Bytes;
  Symbol.setBindingAndType(Binding, Type);
  SymbolNumbers[Name] = Symbols.size() / sizeof Symbol;
  LocalSymbols += Binding == STB_LOCAL;
  appendRecord(Symbols, Symbol);
}

void ElfWriter::addRelocations(const Twine &Name, unsigned Section,
                               ArrayRef<Relocation> List) {
  if (List.empty())
    return;
  std::string Table;
  for (const Relocation &R : List) {
    Elf::Rel Entry = {};
    Entry.r_offset = R.OffsetBytes;
    Entry.setSymbolAndType(SymbolNumbers.at(R.Symbol), R.Takes, false);
    appendRecord(Table, Entry);
  }
  Elf::Shdr &Header = Sections[addSection(".rel" + Name, SHT_REL, Table)];
  Header.sh_entsize = sizeof(Elf::Rel);
  Header.sh_info = Section;
}

std::string ElfWriter::finish() {
  unsigned SymbolTable = addSection(".symtab", SHT_SYMTAB, Symbols);
  unsigned StringTable = addSection(".strtab", SHT_STRTAB, "");
  Sections[SymbolTable].sh_entsize = sizeof(Elf::Sym);
  Sections[SymbolTable].sh_info = LocalSymbols;
  Sections[SymbolTable].sh_link = StringTable;
  File.resize(alignTo(File.size(), 8));

  Elf::Ehdr Header = {};
  std::copy_n(ElfMagic, 4, Header.e_ident);
  Header.e_ident[EI_CLASS] = ELFCLASS64;
  Header.e_ident[EI_DATA] = ELFDATA2LSB;
  Header.e_version = Header.e_ident[EI_VERSION] = EV_CURRENT;
  Header.e_type = ET_REL;
  Header.e_machine = IntelGraphicsMachine;
  Header.e_ehsize = sizeof Header;
  Header.e_shoff = File.size();
  Header.e_shentsize = sizeof(Elf::Shdr);
  Header.e_shnum = Sections.size();
  Header.e_shstrndx = StringTable;
  std::memcpy(File.data(), &Header, sizeof Header);
  for (Elf::Shdr &Section : Sections) {
    if (Section.sh_type == SHT_REL)
      Section.sh_link = SymbolTable;
    appendRecord(File, Section);
  }
  return std::move(File);
}

static void appendNote(std::string &Notes, NoteType Type,
                       StringRef Description) {
  constexpr char Owner[] = "IntelGT";
  Elf::Nhdr Header = {};
  Header.n_namesz = sizeof Owner;
  Header.n_descsz = Description.size();
  Header.n_type = Type;
  appendRecord(Notes, Header);
  appendRecord(Notes, Owner);
  Notes += Description;
  Notes.resize(alignTo(Notes.size(), 4));
}

std::string writeZebin(ArrayRef<CompiledKernel> Kernels,
                       const ProgramData &Data, const TargetDescription &T,
                       const CodeGenOptions &Options) {
  ElfWriter Writer;
  SmallVector<std::tuple<std::string, unsigned, ArrayRef<Relocation>>>
      Relocated;
  for (const CompiledKernel &C : Kernels) {
    std::string Name = ".text." + C.Visa.Name, Code = C.Code.Bytes;
    Code.resize(alignTo(Code.size(), CodeLineBytes) + CodePrefetchBytes);
    unsigned Section =
        Writer.addSection(Name, SHT_PROGBITS, Code, SHF_ALLOC | SHF_EXECINSTR);
    Writer.addSymbol(C.Visa.Name, Section, 0, C.Code.Bytes.size(), STB_LOCAL,
                     STT_FUNC);
    Relocated.emplace_back(Name, Section, C.Code.Relocations);
    Writer.addSection(".visaasm." + C.Visa.Name, VisaTextType, C.Text);
  }
  for (const auto &[Name, Contents] : Data) {
    unsigned Section =
        Writer.addSection(Name, SHT_PROGBITS, Contents.Bytes,
                          SHF_ALLOC | SHF_WRITE * (Name == ".data.global"));
    for (const DataSymbol &S : Contents.Symbols)
      Writer.addSymbol(S.Name, Section, S.OffsetBytes, S.Bytes, STB_GLOBAL,
                       STT_OBJECT);
    Relocated.emplace_back(Name, Section, Contents.Relocations);
  }
  for (const auto &[Name, Section, List] : Relocated)
    Writer.addRelocations(Name, Section, List);
  Writer.addSection(".ze_info", ZeInfoType, writeZeInfo(Kernels, T, Options));

  std::string Notes, Product;
  appendRecord(Product, Elf::Word(T.Visa.ProductId));
  appendNote(Notes, ProductNote, Product);
  appendNote(Notes, VersionNote, ZeInfoVersion.str() + '\0');
  Writer.addSection(".note.intelgt.compat", SHT_NOTE, Notes);
  return Writer.finish();
}

} // namespace kernelcc::visa
