#include "target/builtins/BuiltinTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace kernelcc::builtins;

BuiltinTable::BuiltinTable() {
  for (auto Add :
       {addAtomicBuiltins, addCommonBuiltins, addConversionBuiltins,
        addGeometricBuiltins, addGroupBuiltins, addImageBuiltins,
        addIntegerBuiltins, addIntelBuiltins, addMathBuiltins,
        addMemoryBuiltins, addRelationalBuiltins, addWorkItemBuiltins})
    Add(*this);
}

void BuiltinTable::add(const Twine &Name, StringRef Shape, Lowering Lower) {
  Functions[Name.str()].push_back({Shape, std::move(Lower)});
}

void BuiltinTable::addFamily(const Twine &Prefix, StringRef Shape,
                             Lowering Lower) {
  Families[Prefix.str()].push_back({Shape, std::move(Lower)});
}

static bool isOpaque(Type *Ty, StringRef Name) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == Name;
}

static bool matchesLetter(const BuiltinCall &C, unsigned Arg, char Letter) {
  Type *Ty = C.typeOf(Arg);
  switch (toLower(Letter)) {
  case 'f':
    return Ty->isFPOrFPVectorTy();
  case 'i':
    return Ty->isIntOrIntVectorTy();
  case 'n':
    return Ty->isFPOrFPVectorTy() || Ty->isIntOrIntVectorTy();
  case 'p':
    return Ty->isPointerTy() && C.pointee(Arg);
  case 'a':
    return Ty->isPointerTy();
  case 'm':
    return isOpaque(Ty, "spirv.Image");
  case 's':
    return isOpaque(Ty, "spirv.Sampler");
  case 'e':
    return isOpaque(Ty, "spirv.Event");
  }
  llvm_unreachable("unknown letter in a shape");
}

/// Checks the arguments against \p Shape and, if they fit, widens its scalars.
static bool bindShape(BuiltinCall &C, StringRef Shape) {
  auto [Required, Optional] = Shape.split('|');
  SmallString<16> Letters({Required, Optional});
  if (C.Args.size() < Required.size() || C.Args.size() > Letters.size())
    return false;

  Type *Common = nullptr;
  SmallVector<unsigned, 4> Capitals;
  for (unsigned Arg : seq<unsigned>(C.Args.size())) {
    if (!matchesLetter(C, Arg, Letters[Arg]))
      return false;
    if (!isUpper(Letters[Arg]))
      continue;
    Capitals.push_back(Arg);
    if (!Common || C.typeOf(Arg)->isVectorTy())
      Common = C.typeOf(Arg);
  }
  for (unsigned Arg : Capitals)
    if (C.typeOf(Arg) != Common && C.typeOf(Arg) != Common->getScalarType())
      return false;
  for (unsigned Arg : Capitals)
    if (C.typeOf(Arg) != Common)
      C.Args[Arg] = C.CreateVectorSplat(laneCount(Common), C.Args[Arg]);
  return true;
}

Value *BuiltinTable::lower(BuiltinCall &C) const {
  StringRef Name = C.Callee.Name;
  const Overloads *Candidates = nullptr;
  if (auto Found = Functions.find(Name); Found != Functions.end())
    Candidates = &Found->second;
  for (size_t Length = Name.size(); Length && !Candidates; --Length) {
    if (auto Found = Families.find(Name.take_front(Length));
        Found != Families.end()) {
      Candidates = &Found->second;
      C.Suffix = Name.drop_front(Length);
    }
  }
  if (Candidates)
    for (const Overload &Candidate : *Candidates)
      if (bindShape(C, Candidate.Shape))
        return Candidate.Lower(C);
  return nullptr;
}
