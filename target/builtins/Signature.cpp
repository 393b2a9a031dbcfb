#include "target/builtins/Signature.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace kernelcc::builtins;

static Type *consumeScalar(StringRef &Text, LLVMContext &Context) {
  static constexpr std::pair<StringLiteral, unsigned> Integers[] = {
      {"char", 8}, {"short", 16}, {"int", 32}, {"long", 64}};
  for (auto [Name, Bits] : Integers)
    if (Text.consume_front(Name))
      return Type::getIntNTy(Context, Bits);
  if (Text.consume_front("half"))
    return Type::getHalfTy(Context);
  if (Text.consume_front("float"))
    return Type::getFloatTy(Context);
  if (Text.consume_front("double"))
    return Type::getDoubleTy(Context);
  return nullptr;
}

/// Also reads the demangler's spelling, such as "unsigned char vector[4]".
SourceType kernelcc::builtins::consumeTypeName(StringRef &Text,
                                               LLVMContext &Context) {
  SourceType Result;
  Result.IsSigned =
      !Text.consume_front("unsigned ") && !Text.consume_front("u");
  Result.Data = consumeScalar(Text, Context);
  Text.consume_front(" vector[");
  unsigned Lanes;
  if (Result.Data && !Text.consumeInteger(10, Lanes) && Lanes)
    Result.Data = FixedVectorType::get(Result.Data, Lanes);
  return Result;
}

Signature::Signature(const Function &F) {
  std::string Demangled = demangle(F.getName());
  auto [Front, List] = StringRef(Demangled).split('(');
  Name = Front.str();
  for (StringRef Parameter : split(List, ", "))
    Parameters.push_back(consumeTypeName(Parameter, F.getContext()));
  Parameters.resize(F.arg_size());
}
