#include "runner/opencl/Arguments.h"

using namespace llvm;

namespace kernelcc::runner::opencl {

static cl_image_desc describeImage(const ImageDescription &Image) {
  // In the order of ImageShape.
  constexpr cl_mem_object_type Types[] = {
      CL_MEM_OBJECT_IMAGE1D,       CL_MEM_OBJECT_IMAGE1D_BUFFER,
      CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D,
      CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D};
  cl_image_desc Description{};
  Description.image_type = Types[size_t(Image.Shape)];
  std::array<uint64_t, 3> Extent = pixelExtent(Image);
  Description.image_width = Extent[0];
  Description.image_height = Extent[1];
  Description.image_depth = Extent[2];
  Description.image_array_size = layerCount(Image);
  return Description;
}

Error DeviceArguments::createObjects(Objects &O) {
  Argument &A = *O.Host;
  if (A.Kind == ArgumentKind::Sampler)
    return create(O.Sampler, "create the sampler", clCreateSampler, Context,
                  A.Sampler.Normalized, cl_addressing_mode(A.Sampler.Mode),
                  A.Sampler.Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
  bool IsImage = A.Kind == ArgumentKind::Image;
  if (IsImage ? A.Image.Shape == ImageShape::Image1DBuffer
              : A.Kind == ArgumentKind::Buffer && !A.Data.empty())
    if (Error E = create(O.Buffer, "create the buffer", clCreateBuffer, Context,
                         CL_MEM_COPY_HOST_PTR, A.Data.size(), A.Data.data()))
      return E;
  if (!IsImage)
    return Error::success();
  cl_image_format Format = {cl_channel_order(A.Image.Order),
                            cl_channel_type(A.Image.Channel)};
  cl_image_desc Description = describeImage(A.Image);
  Description.buffer = O.Buffer.get();
  return create(O.Image, "create the image", clCreateImage, Context,
                O.Buffer ? 0 : CL_MEM_COPY_HOST_PTR, &Format, &Description,
                O.Buffer ? nullptr : A.Data.data());
}

Error DeviceArguments::add(cl_kernel Kernel, Argument &A) {
  cl_uint Index = Added.size();
  Objects &O = Added.emplace_back();
  O.Host = &A;
  if (Error E = createObjects(O))
    return E;
  auto Set = [&](size_t Size, const void *Value) {
    return check(clSetKernelArg(Kernel, Index, Size, Value), "pass it");
  };
  auto SetHandle = [&](auto Handle) { return Set(sizeof(void *), &Handle); };
  switch (A.Kind) {
  case ArgumentKind::Value:
    return Set(A.Data.size(), A.Data.data());
  case ArgumentKind::Local:
    return Set(A.LocalBytes, nullptr);
  case ArgumentKind::Buffer:
    return SetHandle(Added[A.SameAs.value_or(Index)].Buffer.get());
  case ArgumentKind::Image:
    return SetHandle(O.Image.get());
  case ArgumentKind::Sampler:
    return SetHandle(O.Sampler.get());
  }
  llvm_unreachable("unknown argument kind");
}

Error DeviceArguments::readBack(cl_command_queue Queue) {
  for (Objects &O : Added) {
    Bytes &Data = O.Host->Data;
    cl_int Status = CL_SUCCESS;
    if (O.Buffer) {
      Status =
          clEnqueueReadBuffer(Queue, O.Buffer.get(), CL_TRUE, 0, Data.size(),
                              Data.data(), 0, nullptr, nullptr);
    } else if (O.Image) {
      const auto &Extent = O.Host->Image.Extent;
      size_t Origin[3] = {}, Region[] = {Extent[0], Extent[1], Extent[2]};
      Status = clEnqueueReadImage(Queue, O.Image.get(), CL_TRUE, Origin, Region,
                                  0, 0, Data.data(), 0, nullptr, nullptr);
    }
    if (Error E = check(Status, "read the results"))
      return E;
  }
  return Error::success();
}

} // namespace kernelcc::runner::opencl
