//===----------------------------------------------------------------------===//
// Image functions and literal samplers.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static constexpr unsigned TexelLanes = 4;

static bool isVolume(Value *Image) {
  // The first parameter of spirv.Image is SPIR-V's Dim.
  constexpr unsigned Dim3D = 2;
  return cast<TargetExtType>(Image->getType())->getIntParameter(0) == Dim3D;
}

static Value *padLanes(BuiltinCall &C, Value *V) {
  SmallVector<Value *, TexelLanes> Lanes;
  for (unsigned Index : seq(laneCount(V->getType())))
    Lanes.push_back(C.lane(V, Index));
  Lanes.resize(TexelLanes, Constant::getNullValue(Lanes[0]->getType()));
  return C.join(Lanes);
}

static Type *texelType(BuiltinCall &C, TexelKind Kind) {
  return FixedVectorType::get(
      Kind == TexelKind::Float ? C.getFloatTy() : C.getInt32Ty(), TexelLanes);
}

/// A depth image gives one channel, and read_imageh gives halves.
static Value *narrowTexel(BuiltinCall &C, Value *Texel, TexelKind Kind) {
  if (!C.resultType()->isVectorTy())
    Texel = C.lane(Texel, 0);
  return Kind == TexelKind::Float ? C.CreateFPCast(Texel, C.resultType())
                                  : Texel;
}

static Value *sample(BuiltinCall &C, TexelKind Kind) {
  Value *Image = C.Args[0], *Position = C.Args[2];
  if (Position->getType()->isIntOrIntVectorTy()) {
    Position = C.CreateSIToFP(
        Position, Position->getType()->getWithNewType(C.getFloatTy()));
    // Vulkan samples volumes at normalised coordinates only, and dividing
    // could move the edge of a texel into its neighbour.
    if (isVolume(Image))
      Position = C.CreateFAdd(Position, floatLike(Position, 0.5));
  }
  Value *Texel = C.primitive(
      Primitive::ImageSample, texelType(C, Kind),
      {Image, C.Args[1], padLanes(C, Position), C.enumerator(Kind)});
  return narrowTexel(C, Texel, Kind);
}

static Value *readTexel(BuiltinCall &C, TexelKind Kind) {
  Value *Texel =
      C.primitive(Primitive::ImageRead, texelType(C, Kind),
                  {C.Args[0], padLanes(C, C.Args[1]), C.enumerator(Kind)});
  return narrowTexel(C, Texel, Kind);
}

static Value *writeTexel(BuiltinCall &C, TexelKind Kind) {
  Value *Texel = C.Args[2];
  if (laneCount(Texel->getType()) != TexelLanes)
    Texel = padLanes(C, Texel);
  if (Kind == TexelKind::Float)
    Texel = C.CreateFPCast(Texel, texelType(C, Kind));
  return C.primitive(
      Primitive::ImageWrite, C.getVoidTy(),
      {C.Args[0], padLanes(C, C.Args[1]), Texel, C.enumerator(Kind)});
}

static Value *query(BuiltinCall &C, ImageProperty Property) {
  return C.primitive(Primitive::ImageQuery, C.getInt32Ty(),
                     {C.Args[0], C.enumerator(Property)});
}

static Value *dimensions(BuiltinCall &C) {
  SmallVector<Value *, 4> Sizes = {query(C, ImageProperty::Width),
                                   query(C, ImageProperty::Height)};
  if (isVolume(C.Args[0]))
    Sizes.append({query(C, ImageProperty::Depth), C.getInt32(0)});
  return C.join(Sizes);
}

void builtins::addImageBuiltins(BuiltinTable &Table) {
  auto AddAccesses = [&](StringRef Letters, TexelKind Kind) {
    Table.add("read_image" + Letters, "msn",
              [=](BuiltinCall &C) { return sample(C, Kind); });
    Table.add("read_image" + Letters, "mi",
              [=](BuiltinCall &C) { return readTexel(C, Kind); });
    Table.add("write_image" + Letters, "min",
              [=](BuiltinCall &C) { return writeTexel(C, Kind); });
  };
  AddAccesses("f", TexelKind::Float);
  AddAccesses("h", TexelKind::Float);
  AddAccesses("i", TexelKind::Signed);
  AddAccesses("ui", TexelKind::Unsigned);

  auto AddQuery = [&](StringRef Name, ImageProperty Property) {
    Table.add("get_image_" + Name, "m", [=](BuiltinCall &C) {
      return C.CreateZExt(query(C, Property), C.resultType());
    });
  };
  AddQuery("width", ImageProperty::Width);
  AddQuery("height", ImageProperty::Height);
  AddQuery("depth", ImageProperty::Depth);
  AddQuery("array_size", ImageProperty::ArraySize);
  AddQuery("channel_order", ImageProperty::Order);
  AddQuery("channel_data_type", ImageProperty::DataType);
  Table.add("get_image_dim", "m", dimensions);

  Table.add("__translate_sampler_initializer", "i", [](BuiltinCall &C) {
    return isa<ConstantInt>(C.Args[0])
               ? C.primitive(Primitive::LiteralSampler, C.resultType(), C.Args)
               : nullptr;
  });
}
