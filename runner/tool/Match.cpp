#include "runner/tool/Match.h"
#include "runner/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace kernelcc::runner {

static StringRef kindName(ArgumentKind Kind) {
  constexpr StringLiteral Names[] = {"value", "buffer", "local", "image",
                                     "sampler"};
  return Names[size_t(Kind)];
}

static StringRef kindPhrase(ArgumentKind Kind) {
  constexpr StringLiteral Phrases[] = {"a value", "a buffer", "local memory",
                                       "an image", "a sampler"};
  return Phrases[size_t(Kind)];
}

static std::string formatType(const Parameter &P) {
  if (P.Shape)
    return nameOf(*P.Shape).str();
  if (P.Kind && P.Kind != ArgumentKind::Value)
    return kindName(*P.Kind).str();
  if (!P.TypeName.empty())
    return P.TypeName;
  return P.ValueBytes ? utostr(*P.ValueBytes) + "-byte value" : "anything";
}

std::string formatSignature(const KernelSignature &Kernel) {
  auto Format = [](const Parameter &P) {
    return formatType(P) + (P.Name.empty() ? "" : " " + P.Name);
  };
  return Kernel.Name + "(" + join(map_range(Kernel.Parameters, Format), ", ") +
         ")";
}

static Error matchValue(const Parameter &P, const ArgumentRequest &Wanted,
                        Argument &A) {
  auto Type = expectedToStdOptional(parseNumberType(P.TypeName));
  if (Type && Type->Lanes == 3 && A.Data.size() == 3 * Type->LaneBytes)
    A.Data.resize(Type->bytes());
  if (P.ValueBytes && *P.ValueBytes != A.Data.size())
    return failure("takes {0} bytes{1}, not {2}", *P.ValueBytes,
                   P.TypeName.empty() ? "" : " (" + P.TypeName + ")",
                   A.Data.size());
  if (Type && Wanted.Type &&
      (Type->Kind == NumberKind::Float) !=
          (Wanted.Type->Kind == NumberKind::Float))
    return failure("takes {0}, not {1}", P.TypeName, Wanted.Type->name());
  return Error::success();
}

static Error matchArgument(const Parameter &P, const ArgumentRequest &Wanted,
                           Argument &A) {
  if (!P.Kind)
    return Error::success();
  if (*P.Kind != A.Kind)
    return failure("takes {0}, not {1}", kindPhrase(*P.Kind),
                   kindPhrase(A.Kind));
  if (A.Kind == ArgumentKind::Value)
    return matchValue(P, Wanted, A);
  if (!P.Shape || *P.Shape == A.Image.Shape)
    return Error::success();
  if (Wanted.HasImageShape ||
      coordinateCount(*P.Shape) != coordinateCount(A.Image.Shape))
    return failure("takes an {0}, not an {1}", nameOf(*P.Shape),
                   nameOf(A.Image.Shape));
  A.Image.Shape = *P.Shape;
  return Error::success();
}

static Error matchRanges(const Request &R, const KernelSignature &Kernel,
                         Launch &L) {
  L.Dimensions = R.Global.size();
  copy(R.Global, L.Global.begin());
  copy(R.Offset, L.Offset.begin());
  L.Local = Kernel.RequiredLocal;
  if (!R.Local.empty())
    copy(R.Local, L.Local.emplace(Range{1, 1, 1}).begin());
  if (!Kernel.RequiredLocal)
    return Error::success();
  const Range &Required = *Kernel.RequiredLocal;
  if (*L.Local != Required || !volume(Required) ||
      any_of(drop_begin(Required, L.Dimensions),
             [](uint64_t Size) { return Size > 1; }))
    return failure("'{0}' requires work-groups of {1}", Kernel.Name,
                   formatRange(Required, Required.size()));
  return Error::success();
}

static Error matchCount(const Request &R, const KernelSignature &Kernel) {
  size_t Given = R.Arguments.size(), Needed = Kernel.Parameters.size();
  if (Given < Needed)
    return failure("{0}: no argument for {1}; the kernel is {2}", R.Where,
                   describeParameter(Kernel, Given), formatSignature(Kernel));
  if (Given > Needed)
    return failure("{0}: too many arguments; the kernel is {1}",
                   R.Arguments[Needed].Where, formatSignature(Kernel));
  return Error::success();
}

Expected<Launch> matchKernel(const Request &R, const Executor &Module) {
  const KernelSignature *Kernel = Module.findKernel(R.Kernel);
  if (!Kernel) {
    SmallVector<StringRef> Known;
    for (const KernelSignature &Other : Module.kernels())
      Known.push_back(Other.Name);
    return failure("{0}: {1}", R.Where, unknownWord("kernel", R.Kernel, Known));
  }
  Launch L;
  L.Kernel = R.Kernel;
  if (Error E = matchRanges(R, *Kernel, L))
    return inContext(R.Where, std::move(E));
  if (Error E = matchCount(R, *Kernel))
    return E;
  for (auto [Index, Wanted] : enumerate(R.Arguments)) {
    Argument &A = L.Arguments.emplace_back(Wanted.Initial);
    if (Error E = matchArgument(Kernel->Parameters[Index], Wanted, A))
      return failure("{0}: {1} {2}", Wanted.Where,
                     describeParameter(*Kernel, Index), toString(std::move(E)));
  }
  return L;
}

} // namespace kernelcc::runner
