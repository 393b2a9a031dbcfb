#include "runner/vulkan/PrintfBuffer.h"
#include "runner/Printf.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

constexpr size_t WordBytes = 4;

Bytes emptyPrintfBuffer(const Reflection &Module) {
  // A call that didn't fit writes nothing, and all ones is no format's id.
  Bytes Buffer(WordBytes, 0);
  Buffer.resize(std::max<size_t>(Module.PrintfBufferBytes, WordBytes), 0xFF);
  return Buffer;
}

static const PrintfFormat *findFormat(const Reflection &Module,
                                      ArrayRef<uint8_t> Id) {
  auto Found = Module.PrintfFormats.find(loadBits(Id.take_front(WordBytes)));
  return Found == Module.PrintfFormats.end() ? nullptr : &Found->second;
}

/// Prints the call at the front of Rest and takes it off, if it is whole.
static bool printCall(const Reflection &Module, ArrayRef<uint8_t> &Rest) {
  const PrintfFormat *Format = findFormat(Module, Rest);
  if (Rest.size() < WordBytes || !Format)
    return false;
  Rest = Rest.drop_front(WordBytes);
  SmallVector<PrintfValue> Values;
  for (uint64_t Size : Format->ArgumentBytes) {
    if (Rest.size() < alignTo(Size, WordBytes))
      return false;
    const PrintfFormat *String = findFormat(Module, Rest);
    Values.push_back(
        {Rest.take_front(Size), String ? StringRef(String->Text) : ""});
    Rest = Rest.drop_front(alignTo(Size, WordBytes));
  }
  outs() << formatPrintf(Format->Text, Values);
  return true;
}

void printBuffer(const Reflection &Module, ArrayRef<uint8_t> Buffer) {
  uint64_t UsedBytes = WordBytes * loadBits(Buffer.take_front(WordBytes));
  ArrayRef<uint8_t> Rest = Buffer.drop_front(WordBytes).take_front(UsedBytes);
  bool Overflowed = Rest.size() < UsedBytes;
  while (printCall(Module, Rest))
    ;
  outs().flush();
  if (Overflowed)
    WithColor::warning(errs(), "kernelcc-run")
        << "the kernel printed more than its buffer of " << Buffer.size()
        << " bytes holds; the rest is lost\n";
}

} // namespace kernelcc::runner::vulkan
