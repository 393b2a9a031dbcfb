#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_MESSAGES_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_MESSAGES_H

#include "passes/esimd/Builtins.h"
#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

namespace genx {

/// Builds accesses of any length from the messages that every GPU has, which
/// the driver turns into newer ones where it can. An address of 64 bits names
/// global memory, and one of 32 bits local memory. A mask has integer lanes.
class Messages {
public:
  explicit Messages(llvm::IRBuilderBase &B) : B(B) {}

  llvm::Value *load(llvm::Type *Ty, llvm::Value *Address,
                    llvm::Align Alignment);
  void store(llvm::Value *Values, llvm::Value *Address, llvm::Align Alignment);
  llvm::Value *gather(llvm::Value *Addresses, llvm::Value *Mask,
                      llvm::Value *Otherwise);
  void scatter(llvm::Value *Addresses, llvm::Value *Mask, llvm::Value *Values);
  /// May split the block. Local memory takes at most 32 bits a lane.
  llvm::Value *atomic(EsimdAtomic Operation, llvm::Value *Addresses,
                      llvm::Value *Mask, llvm::Value *Values,
                      llvm::Value *Expected);

private:
  using Message = llvm::function_ref<llvm::Value *(
      llvm::Value *Addresses, llvm::Value *Active,
      llvm::ArrayRef<llvm::Value *> Data)>;

  llvm::Value *inPieces(llvm::Value *Addresses, llvm::Value *Mask,
                        llvm::ArrayRef<llvm::Value *> Data, Message Send);
  llvm::Value *advance(llvm::Value *Address, unsigned Bytes);
  llvm::Value *consecutive(llvm::Value *Address, llvm::Value *Vector);
  llvm::Value *allOf(llvm::Value *Vector);
  llvm::Value *integerAtomic(llvm::StringRef Name, llvm::Value *Addresses,
                             llvm::Value *Mask,
                             llvm::ArrayRef<llvm::Value *> Sources);
  llvm::Value *retryAtomic(EsimdAtomic Operation, llvm::Value *Addresses,
                           llvm::Value *Mask, llvm::Value *Values,
                           llvm::Value *Expected);

  llvm::IRBuilderBase &B;
};

} // namespace genx

} // namespace kernelcc

#endif
