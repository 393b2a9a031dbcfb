#include "driver/Embedding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace kernelcc;

static constexpr unsigned WordBytes = 4, WordsPerLine = 6;

/// What may name a kernel's argument, but not a member in a host's program.
static constexpr StringLiteral ReservedWords =
    "alignas alignof and and_eq asm bitand bitor catch char8_t char16_t "
    "char32_t class co_await co_return co_yield compl complex concept "
    "const_cast consteval constexpr constinit decltype delete dynamic_cast "
    "errno explicit export friend linux mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq protected public reinterpret_cast "
    "requires static_assert static_cast stderr stdin stdout template this "
    "thread_local throw try typeid typename typeof unix using virtual wchar_t "
    "xor xor_eq I";

static std::string identifier(StringRef Text) {
  std::string Name;
  for (char C : Text)
    Name += isAlnum(C) ? C : '_';
  return Name;
}

static std::string argumentName(const json::Object &Argument) {
  StringRef Name = Argument.getString("name").value_or("");
  return Name.empty() ? "argument" + itostr(*Argument.getInteger("index"))
                      : identifier(Name);
}

static std::string stringLiteral(StringRef Text) {
  std::string Literal;
  raw_string_ostream OS(Literal);
  OS << '"';
  OS.write_escaped(Text) << '"';
  return Literal;
}

namespace {
struct HostScalar {
  StringRef Type;
  unsigned Bytes;
};

/// An argument that is passed by value, as a member of the host's struct.
struct Member {
  std::string Name, TypeName;
  /// Nothing for a struct, a union or an enum.
  std::optional<HostScalar> Scalar;
  uint64_t OffsetBytes, Bytes;
};

class HeaderWriter {
public:
  explicit HeaderWriter(std::string Prefix) : Prefix(std::move(Prefix)) {}
  Expected<std::string> write(StringRef Module, json::Object Reflection);

private:
  /// Returns \p Name, and notes if it is taken.
  std::string declare(const std::string &Name) {
    if (!Names.insert(Name).second)
      Clash = Name;
    return Name;
  }
  void addNumbers(const std::string &Name, const json::Value &Facts);
  void addBytes(const std::string &Name, StringRef Bytes);
  void addKernel(json::Object Kernel);
  void addValues(const std::string &Name, const json::Array &Arguments);
  void addStruct(const std::string &Name, ArrayRef<Member> Members);
  std::string memberDeclaration(const Member &Each);

  std::string Prefix, Clash;
  StringSet<> Names;
  std::string Numbers, Definitions;
  raw_string_ostream OS{Definitions};
};
} // namespace

static std::optional<HostScalar> hostScalar(StringRef OpenCLType) {
  return StringSwitch<std::optional<HostScalar>>(OpenCLType.rtrim("0123456789"))
      .Case("char", {{"int8_t", 1}})
      .Case("uchar", {{"uint8_t", 1}})
      .Case("short", {{"int16_t", 2}})
      .Cases("ushort", "half", {{"uint16_t", 2}})
      .Case("int", {{"int32_t", 4}})
      .Case("uint", {{"uint32_t", 4}})
      .Case("long", {{"int64_t", 8}})
      .Case("ulong", {{"uint64_t", 8}})
      .Case("float", {{"float", 4}})
      .Case("double", {{"double", 8}})
      .Default(std::nullopt);
}

static Member memberFor(const json::Object &Argument) {
  Member New{argumentName(Argument), "", std::nullopt, 0,
             uint64_t(*Argument.getInteger("size"))};
  if (is_contained(split(ReservedWords, ' '), New.Name))
    New.Name += '_';
  StringRef Type = *Argument.getString("type");
  New.TypeName = identifier(Type);
  New.Scalar = hostScalar(Argument.getString("base_type").value_or(Type));
  if (New.Scalar && New.Bytes % New.Scalar->Bytes)
    New.Scalar.reset();
  return New;
}

/// Makes a constant of each whole number, named by its path in the reflection.
void HeaderWriter::addNumbers(const std::string &Name,
                              const json::Value &Facts) {
  if (std::optional<int64_t> Number = Facts.getAsInteger()) {
    Numbers += formatv("  {0} = {1},\n", declare(Name), *Number);
  } else if (const json::Array *List = Facts.getAsArray()) {
    for (auto [Index, Item] : enumerate(*List))
      addNumbers(Name + "_" + utostr(Index), Item);
  } else if (const json::Object *Map = Facts.getAsObject()) {
    for (const auto *Entry : json::sortedElements(*Map))
      addNumbers(Name + "_" + identifier(Entry->first), Entry->second);
  }
}

/// Words, because Vulkan wants them aligned. A zero ends an output that is
/// text.
void HeaderWriter::addBytes(const std::string &Name, StringRef Bytes) {
  addNumbers(Name + "_size", Bytes.size());
  std::string Padded = Bytes.str();
  Padded.resize(alignTo(Bytes.size() + 1, WordBytes));
  OS << "\nstatic const uint32_t " << declare(Name) << "[] = {";
  for (size_t Word = 0; Word < Padded.size() / WordBytes; ++Word)
    OS << (Word % WordsPerLine ? " " : "\n  ")
       << format_hex(support::endian::read32le(&Padded[Word * WordBytes]), 10)
       << ',';
  OS << "\n};\n";
}

std::string HeaderWriter::memberDeclaration(const Member &Each) {
  if (Each.Scalar && Each.Bytes == Each.Scalar->Bytes)
    return formatv("  {0} {1};\n", Each.Scalar->Type, Each.Name);
  if (Each.Scalar)
    return formatv("  {0} {1}[{2}];\n", Each.Scalar->Type, Each.Name,
                   Each.Bytes / Each.Scalar->Bytes);
  return formatv("#ifdef {0}_type_{1}\n  {0}_type_{1} {2};\n"
                 "#else\n  uint8_t {2}[{3}];\n#endif\n",
                 Prefix, Each.TypeName, Each.Name, Each.Bytes);
}

void HeaderWriter::addStruct(const std::string &Name,
                             ArrayRef<Member> Members) {
  uint64_t EndBytes = 0;
  auto PadTo = [&](uint64_t OffsetBytes) {
    if (OffsetBytes > EndBytes)
      OS << formatv("  uint8_t padding_at_{0}[{1}];\n", EndBytes,
                    OffsetBytes - EndBytes);
    EndBytes = OffsetBytes;
  };
  OS << "#pragma pack(push, 4)\ntypedef struct " << declare(Name) << " {\n";
  for (const Member &Each : Members) {
    declare(Name + "." + Each.Name);
    PadTo(Each.OffsetBytes);
    OS << memberDeclaration(Each);
    EndBytes += Each.Bytes;
  }
  PadTo(alignTo(EndBytes, WordBytes));
  OS << "} " << Name << ";\n#pragma pack(pop)\n";
  for (const Member &Each : Members)
    OS << formatv("static_assert(offsetof({0}, {1}) == {2} &&\n"
                  "  sizeof((({0} *)0)->{1}) == {3},\n"
                  "  \"the kernel has '{1}' in {3} bytes at offset {2}\");\n",
                  Name, Each.Name, Each.OffsetBytes, Each.Bytes);
}

/// Vulkan fixes the offsets. OpenCL takes values one by one, so there each only
/// has to be aligned.
void HeaderWriter::addValues(const std::string &Name,
                             const json::Array &Arguments) {
  std::vector<Member> Members;
  int64_t StartBytes = 0, EndBytes = 0;
  for (const json::Value &Item : Arguments) {
    const json::Object &Argument = *Item.getAsObject();
    if (Argument.getString("kind") != "value")
      continue;
    std::optional<int64_t> Fixed = Argument.getInteger("offset");
    if (Fixed && Members.empty()) {
      StartBytes = *Fixed;
      const json::Value *Binding = Argument.get("binding");
      addNumbers(Name + (Binding ? "_buffer_offset" : "_push_offset"), *Fixed);
      if (Binding)
        addNumbers(Name + "_binding", *Binding);
    }
    Member &New = Members.emplace_back(memberFor(Argument));
    New.OffsetBytes =
        Fixed ? *Fixed - StartBytes
              : alignTo(EndBytes, *Argument.getInteger("alignment"));
    EndBytes = New.OffsetBytes + New.Bytes;
  }
  if (!Members.empty())
    addStruct(Name, Members);
}

void HeaderWriter::addKernel(json::Object Kernel) {
  StringRef KernelName = *Kernel.getString("name");
  std::string Name = Prefix + "_" + identifier(KernelName);
  OS << "\nstatic const char " << declare(Name + "_name")
     << "[] = " << stringLiteral(KernelName) << ";\n";
  json::Array Arguments = std::move(*Kernel.getArray("arguments"));
  Kernel.erase("arguments");
  addNumbers(Name, std::move(Kernel));
  addNumbers(Name + "_argument_count", Arguments.size());
  addValues(Name + "_values", Arguments);
  for (const json::Value &Argument : Arguments)
    addNumbers(Name + "_arg_" + argumentName(*Argument.getAsObject()),
               Argument);
}

Expected<std::string> HeaderWriter::write(StringRef Module,
                                          json::Object Reflection) {
  for (json::Value &Kernel : *Reflection.getArray("kernels"))
    addKernel(std::move(*Kernel.getAsObject()));
  Reflection.erase("kernels");
  if (const json::Object *Data = Reflection.getObject("data"))
    addBytes(Prefix + "_data", fromHex(Data->getString("bytes").value_or("")));
  addBytes(Prefix + "_module", Module);
  addNumbers(Prefix, std::move(Reflection));
  if (!Clash.empty())
    return createStringError("two things in the header would be called '" +
                             Clash + "'; rename a kernel or an argument");
  return formatv("/* Written by kernelcc --embed. */\n"
                 "#ifndef KERNELCC_EMBEDDED_{0}\n"
                 "#define KERNELCC_EMBEDDED_{0}\n\n"
                 "#include <assert.h>\n#include <stddef.h>\n"
                 "#include <stdint.h>\n\n",
                 Prefix)
             .str() +
         "enum {\n" + Numbers + "};\n" + Definitions + "\n#endif\n";
}

Expected<std::string> kernelcc::makeHeader(StringRef Path, StringRef Module,
                                           const json::Object &Reflection) {
  std::string Prefix = identifier(sys::path::stem(Path));
  if (Prefix.empty() || !isAlpha(Prefix.front()))
    Prefix = Path == "-" ? "kernels" : "kernels_" + Prefix;
  return HeaderWriter(Prefix).write(Module, Reflection);
}
