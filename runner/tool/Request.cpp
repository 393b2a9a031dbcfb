#include "runner/tool/Request.h"
#include "runner/Names.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;

namespace kernelcc::runner {

uint64_t ArgumentRequest::memoryBytes() const {
  if (Initial.Kind != ArgumentKind::Image)
    return BufferBytes;
  return SaturatingMultiply<uint64_t>(volume(Initial.Image.Extent),
                                      pixelBytes(Initial.Image));
}

Error checkMemory(uint64_t Bytes) {
  // The request, the launch, a staging area and a CPU device each hold a copy.
  constexpr unsigned Copies = 4, MiB = 1 << 20;
  uint64_t Limit =
      uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / Copies;
  if (Bytes > Limit)
    return failure("too large: the arguments of a launch may take {0} MiB, a "
                   "quarter of this machine's memory",
                   Limit / MiB);
  return Error::success();
}

Error setExtent(ArgumentRequest &A, ArrayRef<uint64_t> Extent) {
  constexpr ImageShape Plain[] = {ImageShape::Image1D, ImageShape::Image2D,
                                  ImageShape::Image3D};
  ImageDescription &Image = A.Initial.Image;
  if (Extent.empty() || Extent.size() > 3 || is_contained(Extent, 0))
    return failure("an image's extent is 1 to 3 sizes, each at least 1");
  if (!A.HasImageShape)
    Image.Shape = Plain[Extent.size() - 1];
  if (Extent.size() != coordinateCount(Image.Shape))
    return failure("the extent of an {0} has {1} sizes, not {2}",
                   nameOf(Image.Shape), coordinateCount(Image.Shape),
                   Extent.size());
  copy(Extent, Image.Extent.begin());
  return Error::success();
}

static Error checkRanges(const Request &R) {
  constexpr uint64_t MaxId = UINT32_MAX, MaxItems = uint64_t(1) << 40;
  if (R.Global.empty() || R.Global.size() > 3)
    return failure("the global size has 1 to 3 dimensions, not {0}",
                   R.Global.size());
  for (auto [Name, Sizes] :
       {std::pair("local size", &R.Local), std::pair("offset", &R.Offset)})
    if (!Sizes->empty() && Sizes->size() != R.Global.size())
      return failure("the {0} has {1} dimensions, and the global size has {2}",
                     Name, Sizes->size(), R.Global.size());
  if (is_contained(R.Global, 0) || is_contained(R.Local, 0))
    return failure("a global or local size must be at least 1");
  uint64_t Items = 1;
  for (auto [D, Size] : enumerate(R.Global)) {
    Items = SaturatingMultiply(Items, Size);
    if (SaturatingAdd(Size, R.Offset.empty() ? 0 : R.Offset[D]) > MaxId ||
        Items > MaxItems)
      return failure("the range is too large: it must end below 2^32 in each "
                     "dimension, and hold at most 2^40 work-items");
  }
  return Error::success();
}

static Error checkArgument(const Argument &A,
                           ArrayRef<ArgumentRequest> Earlier) {
  if (A.SameAs &&
      (*A.SameAs >= Earlier.size() || !Earlier[*A.SameAs].BufferBytes))
    return failure("argument {0} is not an earlier buffer with memory of its "
                   "own",
                   *A.SameAs);
  if (A.Kind == ArgumentKind::Local && !A.LocalBytes)
    return failure("a local argument needs at least 1 byte");
  if (A.Kind == ArgumentKind::Value && A.Data.empty())
    return failure("a value needs at least 1 byte");
  if (A.Kind == ArgumentKind::Image &&
      isPacked(A.Image.Channel) != (A.Image.Order == ChannelOrder::RGB))
    return failure("OpenCL has no {0} images of {1}", nameOf(A.Image.Order),
                   nameOf(A.Image.Channel));
  if (A.Kind == ArgumentKind::Sampler && !A.Sampler.Normalized &&
      A.Sampler.Mode >= Addressing::Repeat)
    return failure("a sampler that repeats needs normalized coordinates");
  return Error::success();
}

Error checkRequest(const Request &R) {
  if (Error E = checkRanges(R))
    return inContext(R.Where, std::move(E));
  uint64_t TotalBytes = 0;
  for (auto [Index, A] : enumerate(R.Arguments)) {
    TotalBytes = SaturatingAdd(TotalBytes, A.memoryBytes());
    if (Error E = checkMemory(TotalBytes))
      return inContext(A.Where, std::move(E));
    if (Error E =
            checkArgument(A.Initial, ArrayRef(R.Arguments).take_front(Index)))
      return inContext(A.Where, std::move(E));
  }
  return Error::success();
}

static Error readInput(StringRef File, uint64_t Size, Bytes &Data) {
  uint64_t FileSize;
  if (std::error_code Code = sys::fs::file_size(File, FileSize))
    return createFileError(File, Code);
  if (FileSize != Size)
    return failure("'{0}' has {1} bytes, and the argument takes {2}", File,
                   FileSize, Size);
  auto Contents = MemoryBuffer::getFile(File);
  if (!Contents)
    return createFileError(File, Contents.getError());
  Data.assign((*Contents)->getBufferStart(), (*Contents)->getBufferEnd());
  return Error::success();
}

Error fillArguments(const Request &R, Launch &L) {
  for (auto [Wanted, A] : zip_equal(R.Arguments, L.Arguments)) {
    if (A.Kind == ArgumentKind::Value)
      continue;
    if (!Wanted.InputFile.empty())
      if (Error E = readInput(Wanted.InputFile, Wanted.memoryBytes(), A.Data))
        return inContext(Wanted.Where, std::move(E));
    A.Data.resize(Wanted.memoryBytes());
  }
  return Error::success();
}

Error writeOutputs(const Request &R, const Launch &L) {
  for (auto [Wanted, A] : zip_equal(R.Arguments, L.Arguments)) {
    if (Wanted.OutputFile.empty())
      continue;
    const Bytes &Data = A.Data;
    if (Error E = writeToOutput(Wanted.OutputFile, [&](raw_ostream &Out) {
          Out.write(reinterpret_cast<const char *>(Data.data()), Data.size());
          return Error::success();
        }))
      return inContext(Wanted.Where, std::move(E));
  }
  return Error::success();
}

} // namespace kernelcc::runner
