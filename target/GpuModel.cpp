#include "target/GpuModel.h"
#include "passes/Primitives.h"
#include "passes/esimd/Builtins.h"
#include "target/visa/esimd/Wide.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace kernelcc;

static bool spacesMayOverlap(unsigned A, unsigned B) {
  auto Memory = [](unsigned Space) {
    return Space == ConstantSpace ? GlobalSpace : Space;
  };
  return A == GenericSpace || B == GenericSpace || Memory(A) == Memory(B);
}

/// For Kernel SPIR-V, where built-ins stay calls of mangled names.
static bool isDivergentCall(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.isConvergent() ||
      !Call.doesNotAccessMemory())
    return true;
  StringRef Name = Callee->getName();
  return Name.contains("get_") && Name.contains("_id") &&
         !Name.contains("group_id");
}

static bool indexesPrivateArray(const Loop &L) {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
        if (!L.hasLoopInvariantOperands(GEP) &&
            isa<AllocaInst>(getUnderlyingObject(GEP)))
          return true;
  return false;
}

/// Unrolling may turn such an access into a fixed region.
static bool indexesEsimdVector(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return asEsimdBuiltin(I) == EsimdBuiltin::ReadRegion ||
             asEsimdBuiltin(I) == EsimdBuiltin::WriteRegion;
    });
  });
}

namespace {
class GpuTTI : public TargetTransformInfoImplCRTPBase<GpuTTI> {
  using Base = TargetTransformInfoImplCRTPBase<GpuTTI>;

public:
  GpuTTI(const DataLayout &DL, const Machine &M, UnrollFigures Unroll)
      : Base(DL), MaxAccessBits(8 * M.MaxAccessBytes), Unroll(Unroll) {}

  bool hasBranchDivergence(const Function * = nullptr) const { return true; }

  bool isSourceOfDivergence(const Value *V) const {
    if (const auto *I = dyn_cast<Instruction>(V);
        I && visa::isEsimd(*I->getFunction()))
      return false;
    if (const auto *Arg = dyn_cast<Argument>(V))
      return !isKernel(*Arg->getParent());
    // Each work-item has its own private memory at one address.
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return Load->isAtomic() ||
             spacesMayOverlap(Load->getPointerAddressSpace(), PrivateSpace);
    if (std::optional<Primitive> P = asPrimitive(*V))
      return uniformityOf(*P) == PrimitiveUniformity::Divergent;
    if (const auto *Call = dyn_cast<CallBase>(V))
      return !Call->getType()->isVoidTy() && isDivergentCall(*Call);
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(V);
  }

  bool isAlwaysUniform(const Value *V) const {
    std::optional<Primitive> P = asPrimitive(*V);
    return P && uniformityOf(*P) == PrimitiveUniformity::Uniform;
  }

  unsigned getFlatAddressSpace() const { return GenericSpace; }
  bool isValidAddrSpaceCast(unsigned From, unsigned To) const {
    return (From == GenericSpace || To == GenericSpace) &&
           From != ConstantSpace && To != ConstantSpace;
  }
  bool addrspacesMayAlias(unsigned A, unsigned B) const {
    return spacesMayOverlap(A, B);
  }
  bool canHaveNonUndefGlobalInitializerInAddressSpace(unsigned Space) const {
    return Space != LocalSpace;
  }

  // A table would be a private-space global, which no back end has.
  bool shouldBuildLookupTables() const { return false; }
  // A pure built-in is no real call, and shouldn't stop unrolling.
  bool isLoweredToCall(const Function *F) const { return !F->isDeclaration(); }

  TypeSize getRegisterBitWidth(TargetTransformInfo::RegisterKind Kind) const {
    return TypeSize::get(Kind == TargetTransformInfo::RGK_FixedWidthVector
                             ? MaxAccessBits
                         : Kind == TargetTransformInfo::RGK_Scalar ? 32
                                                                   : 0,
                         Kind == TargetTransformInfo::RGK_ScalableVector);
  }
  unsigned getMinVectorRegisterBitWidth() const { return 32; }

  void getUnrollingPreferences(Loop *L, ScalarEvolution &,
                               TargetTransformInfo::UnrollingPreferences &UP,
                               OptimizationRemarkEmitter *) const {
    UP.Threshold = indexesPrivateArray(*L) || indexesEsimdVector(*L)
                       ? Unroll.ArraySize
                       : Unroll.Size;
    UP.FullUnrollMaxCount = UP.MaxCount = Unroll.MaxCount;
  }
  void
  getPeelingPreferences(Loop *, ScalarEvolution &,
                        TargetTransformInfo::PeelingPreferences &PP) const {
    PP.AllowPeeling = false;
  }

private:
  unsigned MaxAccessBits;
  UnrollFigures Unroll;
};

/// Pointers into different memories don't alias, and nothing writes `constant`.
struct AddressSpaceAA : AnalysisInfoMixin<AddressSpaceAA> {
  class Result : public AAResultBase {
  public:
    AliasResult alias(const MemoryLocation &A, const MemoryLocation &B,
                      AAQueryInfo &, const Instruction *) {
      return spacesMayOverlap(spaceOf(A), spaceOf(B)) ? AliasResult::MayAlias
                                                      : AliasResult::NoAlias;
    }
    ModRefInfo getModRefInfoMask(const MemoryLocation &Location, AAQueryInfo &,
                                 bool) {
      return spaceOf(Location) == ConstantSpace ? ModRefInfo::NoModRef
                                                : ModRefInfo::ModRef;
    }
    bool invalidate(Function &, const PreservedAnalyses &,
                    FunctionAnalysisManager::Invalidator &) {
      return false;
    }

  private:
    static unsigned spaceOf(const MemoryLocation &Location) {
      return Location.Ptr->getType()->getPointerAddressSpace();
    }
  };

  Result run(Function &, FunctionAnalysisManager &) { return Result(); }
  inline static AnalysisKey Key;
};
} // namespace

void kernelcc::registerGpuModel(FunctionAnalysisManager &FAM, const Machine &M,
                                UnrollFigures Unroll) {
  FAM.registerPass([&] {
    return TargetIRAnalysis([M, Unroll](const Function &F) {
      return TargetTransformInfo(GpuTTI(F.getDataLayout(), M, Unroll));
    });
  });
  FAM.registerPass([] { return AddressSpaceAA(); });
  FAM.registerPass([] {
    AAManager AA;
    AA.registerFunctionAnalysis<AddressSpaceAA>();
    AA.registerFunctionAnalysis<BasicAA>();
    AA.registerFunctionAnalysis<ScopedNoAliasAA>();
    AA.registerFunctionAnalysis<TypeBasedAA>();
    return AA;
  });
  // A GPU has no C library for passes to call.
  FAM.registerPass([] {
    TargetLibraryInfoImpl Library;
    Library.disableAllFunctions();
    return TargetLibraryAnalysis(Library);
  });
}
