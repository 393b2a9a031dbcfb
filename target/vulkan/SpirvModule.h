#ifndef KERNELCC_TARGET_VULKAN_SPIRVMODULE_H
#define KERNELCC_TARGET_VULKAN_SPIRVMODULE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"
#include <array>
#include <spirv/unified1/spirv.hpp11>
#include <vector>

namespace kernelcc {

using SpirvId = uint32_t;

/// An operand: an id, a number or one of SPIR-V's enumerators.
struct Word {
  template <typename T>
  constexpr Word(T Value) : Bits(static_cast<uint32_t>(Value)) {}
  uint32_t Bits;
};
using Words = llvm::SmallVector<Word, 8>;

/// A version as a module's header has it.
constexpr uint32_t spirvVersion(unsigned Major, unsigned Minor) {
  return Major << 16 | Minor << 8;
}

/// The parts of a module, in their order.
enum class Section {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Strings,
  Names,
  Decorations,
  Globals,
  Code,
  Reflection
};

/// Assembles a SPIR-V module. Types, constants, strings, imports, extensions
/// and capabilities are declared once, when they are first asked for.
class SpirvModule {
public:
  explicit SpirvModule(uint32_t Version);

  uint32_t version() const { return Version; }
  SpirvId newId() { return Bound++; }

  void add(Section Where, spv::Op Op, llvm::ArrayRef<Word> Operands);
  /// Adds an instruction that has a result: of type \p Type, unless that is 0.
  SpirvId addValue(Section Where, spv::Op Op, SpirvId Type,
                   llvm::ArrayRef<Word> Operands);
  /// Where the next word of code will go, and how to fill it in later.
  size_t codeSize() const { return Sections[size_t(Section::Code)].size(); }
  void patchCode(size_t At, SpirvId Id) {
    Sections[size_t(Section::Code)][At] = Id;
  }
  void decorate(SpirvId Target, spv::Decoration Decoration,
                llvm::ArrayRef<Word> Operands = {});
  void name(SpirvId Target, llvm::StringRef Name);

  void require(spv::Capability Capability);
  void requireExtension(llvm::StringRef Name);
  SpirvId import(llvm::StringRef InstructionSet);
  SpirvId string(llvm::StringRef Text);

  SpirvId type(spv::Op Op, llvm::ArrayRef<Word> Operands = {});
  /// Integers are unsigned. A vector that SPIR-V can't express is an array.
  SpirvId type(llvm::Type *Ty);
  SpirvId wordType() { return type(spv::Op::OpTypeInt, {32, 0}); }
  SpirvId vectorType(SpirvId Lane, unsigned Lanes);
  SpirvId pointerType(spv::StorageClass Class, SpirvId Pointee) {
    return type(spv::Op::OpTypePointer, {Class, Pointee});
  }

  SpirvId constant(spv::Op Op, SpirvId Type,
                   llvm::ArrayRef<Word> Operands = {});
  /// What is undefined becomes zero.
  SpirvId constant(llvm::Constant *C);
  SpirvId number(Word Value) {
    return constant(spv::Op::OpConstant, wordType(), Value);
  }

  /// Fails if the module is past one of SPIR-V's limits.
  llvm::Expected<std::string> finish() const;

private:
  /// Declares a type, for which \p Type is 0, or a constant.
  SpirvId declare(spv::Op Op, SpirvId Type, llvm::ArrayRef<Word> Operands);
  SpirvId translate(llvm::Type *Ty);

  uint32_t Version;
  SpirvId Bound = 1;
  bool HasLongInstruction = false;
  std::array<std::vector<uint32_t>, size_t(Section::Reflection) + 1> Sections;
  llvm::BumpPtrAllocator Keys;
  llvm::DenseMap<llvm::ArrayRef<uint32_t>, SpirvId> Declared;
  llvm::DenseMap<llvm::Type *, SpirvId> Types;
  llvm::StringMap<SpirvId> Strings, Imports;
  llvm::StringSet<> Extensions;
  llvm::SmallSet<spv::Capability, 16> Capabilities;
};

/// Appends a literal string.
void appendText(Words &Operands, llvm::StringRef Text);
/// Appends a literal number of one or two words.
void appendLiteral(Words &Operands, const llvm::APInt &Bits);

} // namespace kernelcc

#endif
