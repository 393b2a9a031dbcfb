#ifndef KERNELCC_TARGET_VULKAN_RESOURCES_H
#define KERNELCC_TARGET_VULKAN_RESOURCES_H

#include "target/vulkan/Layout.h"
#include "target/vulkan/SpirvModule.h"
#include <map>

namespace kernelcc {

struct SpirvVariable {
  SpirvId Id = 0;
  spv::StorageClass Class = spv::StorageClass::Function;
  /// The type of what it holds.
  SpirvId Type = 0;
};

/// An object seen as an array of one type.
struct View {
  SpirvVariable Variable;
  /// Where the object starts in a buffer's array.
  unsigned FirstElement = 0;
};

/// Declares the variables and specialization constants of a ModuleLayout, each
/// when it is first asked for.
class Resources {
public:
  Resources(SpirvModule &Out, const ModuleLayout &Layout, bool WithNames);

  /// \p Object is an argument or a global variable.
  View view(llvm::Value &Object, llvm::Type *Element);
  /// The buffer of the arguments passed by value, as words.
  SpirvVariable valueBuffer(llvm::Argument &Arg);
  /// A struct of words.
  SpirvVariable pushConstants(llvm::Function &Kernel);
  SpirvVariable builtIn(spv::BuiltIn Which, unsigned Lanes);
  SpirvVariable image(llvm::Argument &Arg, TexelKind Texels);
  /// \p Sampler is an argument or a literal.
  SpirvVariable sampler(llvm::Value &Sampler);

  SpirvId texelLaneType(TexelKind Texels);
  SpirvId specConstant(unsigned SpecId, unsigned Default);
  SpirvId groupExtent(unsigned Dimension) { return specConstant(Dimension, 1); }
  /// The variables for local memory of fixed size, with their bytes.
  llvm::ArrayRef<std::pair<SpirvId, uint64_t>> localVariables() const {
    return LocalVariables;
  }

  const ArgumentLayout &layoutOf(llvm::Argument &Arg) const {
    return Layout.Kernels.find(Arg.getParent())
        ->second.Arguments[Arg.getArgNo()];
  }
  const ObjectUse &useOf(llvm::Value &Object) const {
    return Layout.Objects.find(&Object)->second;
  }

private:
  SpirvVariable declare(spv::StorageClass Class, SpirvId Type,
                        llvm::ArrayRef<Word> Initializer = {});
  void bind(const SpirvVariable &Variable, unsigned Set, unsigned Binding);
  void name(const SpirvVariable &Variable, const llvm::Value &Source);
  SpirvId block(llvm::ArrayRef<Word> Members);
  SpirvVariable buffer(llvm::Type *Element, unsigned Set, unsigned Binding,
                       const ObjectUse &Use);
  View declareView(llvm::Argument &Arg, llvm::Type *Element);
  View declareView(llvm::GlobalVariable &Variable, llvm::Type *Element);
  View builtInTable(llvm::GlobalVariable &Variable, llvm::Type *Element);

  SpirvModule &Out;
  const ModuleLayout &Layout;
  bool WithNames;
  llvm::DenseMap<std::pair<llvm::Value *, llvm::Type *>, View> Views;
  llvm::DenseMap<llvm::Type *, SpirvId> BufferTypes;
  llvm::DenseMap<llvm::Function *, SpirvVariable> ValueBuffers, PushConstants;
  std::map<spv::BuiltIn, SpirvVariable> BuiltIns;
  llvm::DenseMap<std::pair<llvm::Value *, TexelKind>, SpirvVariable> Images;
  /// By argument, or by the constant that is a literal's mask.
  llvm::DenseMap<llvm::Value *, SpirvVariable> Samplers;
  llvm::DenseMap<unsigned, SpirvId> SpecConstants;
  llvm::SmallVector<std::pair<SpirvId, uint64_t>> LocalVariables;
};

} // namespace kernelcc

#endif
