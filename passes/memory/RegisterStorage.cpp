#include "passes/memory/RegisterStorage.h"
#include "passes/Diagnostics.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace kernelcc;

SmallVector<unsigned> kernelcc::vectorLengthsFor(uint64_t Lanes,
                                                 const Machine &M) {
  Lanes = std::max<uint64_t>(Lanes, 2);
  if (M.VectorLengths.empty())
    return {unsigned(Lanes)};
  if (Lanes <= M.VectorLengths.back())
    return {*lower_bound(M.VectorLengths, Lanes)};
  auto Usable = to_vector(make_filter_range(M.VectorLengths, isPowerOf2_32));
  SmallVector<unsigned> Lengths(Lanes / Usable.back(), Usable.back());
  if (uint64_t Rest = Lanes % Usable.back())
    Lengths.push_back(*lower_bound(Usable, Rest));
  return Lengths;
}

RegisterStorage::RegisterStorage(AllocaInst &Array, Type *Element,
                                 const Machine &M)
    : ElementStorage(Element, Array.getDataLayout()), Regions(M),
      Lengths(vectorLengthsFor(
          divideCeil(*Array.getAllocationSize(DL), ElementSize.value()), M)) {
  Regions.MaxAccessBytes = Lengths.front() * ElementSize.value();
  IRBuilder<> B(&Array);
  for (unsigned Length : Lengths)
    Vectors.push_back(B.CreateAlloca(FixedVectorType::get(Element, Length),
                                     nullptr, sourceName(Array) + ".lanes"));
}

void RegisterStorage::forget(IRBuilderBase &B) {
  for (AllocaInst *Vector : Vectors)
    B.CreateStore(UndefValue::get(Vector->getAllocatedType()), Vector);
}

Type *RegisterStorage::wholePiece(const AccessRest &Rest) const {
  if (!ElementStorage::wholePiece(Rest))
    return nullptr;
  return widestPiece({Rest.Access, Element, Rest.Bytes, Rest.Alignment},
                     Regions);
}

static int laneCount(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

/// Empty if the place isn't known, or isn't inside one vector.
std::optional<RegisterStorage::Region>
RegisterStorage::fixedRegion(Type *Ty, const ScaledOffset &At) const {
  if (At.ScaleBytes || At.ConstantBytes < 0)
    return std::nullopt;
  uint64_t Index = At.ConstantBytes / ElementSize.value();
  uint64_t Vector = Index / Lengths.front(), Lane = Index % Lengths.front();
  if (Vector >= Vectors.size() || Lane + laneCount(Ty) > Lengths[Vector])
    return std::nullopt;
  return Region{unsigned(Vector), int(Lane)};
}

Value *RegisterStorage::load(IRBuilderBase &B, unsigned Vector) {
  return B.CreateLoad(Vectors[Vector]->getAllocatedType(), Vectors[Vector]);
}

Value *RegisterStorage::readRegion(IRBuilderBase &B, Type *Ty, Region R) {
  if (Ty == Element)
    return B.CreateExtractElement(load(B, R.Vector), B.getInt32(R.FirstLane));
  return B.CreateShuffleVector(
      load(B, R.Vector), createSequentialMask(R.FirstLane, laneCount(Ty), 0));
}

void RegisterStorage::writeRegion(IRBuilderBase &B, Value *V, Region R) {
  Value *Whole = load(B, R.Vector);
  if (V->getType() == Element) {
    Whole = B.CreateInsertElement(Whole, V, B.getInt32(R.FirstLane));
  } else {
    int Length = Lengths[R.Vector], Lanes = laneCount(V->getType());
    Value *Widened = B.CreateShuffleVector(
        V, createSequentialMask(0, Lanes, Length - Lanes));
    SmallVector<int, 16> Mask = createSequentialMask(0, Length, 0);
    for (int I = 0; I < Lanes; ++I)
      Mask[R.FirstLane + I] = Length + I;
    Whole = B.CreateShuffleVector(Whole, Widened, Mask);
  }
  B.CreateStore(Whole, Vectors[R.Vector]);
}

Value *RegisterStorage::liesIn(IRBuilderBase &B, Value *Index,
                               unsigned Vector) {
  return B.CreateICmpEQ(B.CreateLShr(Index, Log2_32(Lengths.front())),
                        B.getInt32(Vector));
}

/// In range for each of several vectors, whichever holds the element.
Value *RegisterStorage::laneIn(IRBuilderBase &B, Value *Index,
                               unsigned Vector) {
  return Vectors.size() == 1 ? Index : B.CreateAnd(Index, Lengths[Vector] - 1);
}

Value *RegisterStorage::readAnywhere(IRBuilderBase &B, Value *Index) {
  Value *Result = nullptr;
  for (unsigned I = 0; I < Vectors.size(); ++I) {
    Value *Whole = load(B, I);
    Value *Lane = B.CreateExtractElement(Whole, laneIn(B, Index, I));
    Result = Result ? B.CreateSelect(liesIn(B, Index, I), Lane, Result) : Lane;
  }
  return Result;
}

void RegisterStorage::writeAnywhere(IRBuilderBase &B, Value *V, Value *Index) {
  for (unsigned I = 0; I < Vectors.size(); ++I) {
    Value *Whole = load(B, I), *Lane = laneIn(B, Index, I), *New = V;
    // Writing the old lane back costs less than choosing between two vectors.
    if (Vectors.size() > 1) {
      Value *Old = B.CreateExtractElement(Whole, Lane);
      New = B.CreateSelect(liesIn(B, Index, I), V, Old);
    }
    B.CreateStore(B.CreateInsertElement(Whole, New, Lane), Vectors[I]);
  }
}

Value *RegisterStorage::read(IRBuilderBase &B, Type *Ty,
                             const ScaledOffset &At) {
  if (std::optional<Region> R = fixedRegion(Ty, At))
    return readRegion(B, Ty, *R);
  if (Ty == Element)
    return readAnywhere(B, At.inUnits(B, ElementSize));
  Value *Result = PoisonValue::get(Ty);
  for (int I = 0; I < laneCount(Ty); ++I)
    Result = B.CreateInsertElement(
        Result, read(B, Element, At + I * ElementSize.value()), B.getInt32(I));
  return Result;
}

void RegisterStorage::write(IRBuilderBase &B, Value *V,
                            const ScaledOffset &At) {
  if (std::optional<Region> R = fixedRegion(V->getType(), At))
    return writeRegion(B, V, *R);
  if (V->getType() == Element)
    return writeAnywhere(B, V, At.inUnits(B, ElementSize));
  for (int I = 0; I < laneCount(V->getType()); ++I)
    write(B, B.CreateExtractElement(V, B.getInt32(I)),
          At + I * ElementSize.value());
}
