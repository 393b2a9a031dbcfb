#ifndef KERNELCC_FRONTEND_HOOKS_SOURCELIMITS_H
#define KERNELCC_FRONTEND_HOOKS_SOURCELIMITS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace kernelcc {

/// Returns false, after an error, if the main file is too large or isn't text.
/// Otherwise arranges for an error, and the end of the input, once the source
/// has expanded to too many tokens or nests too deeply for the stack.
bool enforceSourceLimits(clang::Preprocessor &PP);

} // namespace kernelcc

#endif
