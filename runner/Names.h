// The words that launch files, the command line and messages use.

#ifndef KERNELCC_RUNNER_NAMES_H
#define KERNELCC_RUNNER_NAMES_H

#include "runner/Image.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace kernelcc::runner {

/// Says that Word is no known What, and suggests the nearest of Known or lists
/// them.
std::string unknownWord(llvm::StringRef What, llvm::StringRef Word,
                        llvm::ArrayRef<llvm::StringRef> Known);

/// These take OpenCL's names in any letter case, with or without a CL_ or CLK_
/// prefix. A shape is named as its type is in OpenCL C, with or without the _t.
llvm::Error parseName(llvm::StringRef Word, ImageShape &Shape);
llvm::Error parseName(llvm::StringRef Word, ChannelOrder &Order);
llvm::Error parseName(llvm::StringRef Word, ChannelType &Channel);
llvm::Error parseName(llvm::StringRef Word, Addressing &Mode);
llvm::Error parseFilterName(llvm::StringRef Word, bool &Linear);

llvm::StringRef nameOf(ImageShape Shape);
llvm::StringRef nameOf(ChannelOrder Order);
llvm::StringRef nameOf(ChannelType Channel);

} // namespace kernelcc::runner

#endif
