#include "driver/Reflection.h"
#include "passes/Primitives.h"

using namespace llvm;
using namespace kernelcc;

static constexpr int FormatVersion = 1;

static std::string text(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static std::string argumentText(const Argument &Arg, StringRef Key) {
  const MDNode *List = Arg.getParent()->getMetadata(Key);
  if (!List || Arg.getArgNo() >= List->getNumOperands())
    return "";
  const auto *Item = dyn_cast<MDString>(List->getOperand(Arg.getArgNo()));
  return Item ? text(Item->getString()) : "";
}

/// The type behind any typedef. Clang spells a vector with its attribute.
static std::string baseType(const Argument &Arg) {
  std::string Spelling = argumentText(Arg, "kernel_arg_base_type");
  auto [Scalar, Lanes] =
      StringRef(Spelling).split(" __attribute__((ext_vector_type(");
  return (Scalar + Lanes.rtrim(')')).str();
}

static json::Object describeArgument(const Argument &Arg) {
  json::Object Facts{{"index", Arg.getArgNo()},
                     {"name", argumentText(Arg, "kernel_arg_name")},
                     {"type", argumentText(Arg, "kernel_arg_type")}};
  Type *Ty = Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType();
  if (Ty->isTargetExtTy()) {
    bool IsImage = Ty->getTargetExtName() == "spirv.Image";
    Facts["kind"] = Ty->getTargetExtName().rsplit('.').second.lower();
    if (IsImage)
      Facts["access"] = argumentText(Arg, "kernel_arg_access_qual");
  } else if (Ty->isPointerTy()) {
    unsigned Space = Ty->getPointerAddressSpace();
    Facts["kind"] = Space == LocalSpace ? "local" : "buffer";
    Facts["address_space"] = Space == LocalSpace      ? "local"
                             : Space == ConstantSpace ? "constant"
                                                      : "global";
    Facts["qualifiers"] = argumentText(Arg, "kernel_arg_type_qual");
  } else {
    const DataLayout &DL = Arg.getParent()->getDataLayout();
    Facts["kind"] = "value";
    if (std::string Base = baseType(Arg);
        Base != argumentText(Arg, "kernel_arg_type"))
      Facts["base_type"] = Base;
    Facts["size"] = DL.getTypeAllocSize(Ty).getFixedValue();
    Facts["alignment"] =
        Arg.getParamAlign().value_or(DL.getABITypeAlign(Ty)).value();
  }
  return Facts;
}

static json::Array numberList(const MDNode &List) {
  json::Array Numbers;
  for (const MDOperand &Item : List.operands())
    Numbers.push_back(mdconst::extract<ConstantInt>(Item)->getZExtValue());
  return Numbers;
}

json::Object kernelcc::describeKernels(const Module &M,
                                       const TargetDescription &T) {
  json::Array Kernels;
  for (const Function &F : make_filter_range(M, isKernel)) {
    json::Array Arguments;
    for (const Argument &Arg : F.args())
      Arguments.push_back(describeArgument(Arg));
    json::Object Kernel{{"name", text(F.getName())},
                        {"arguments", std::move(Arguments)}};
    if (const MDNode *Size = F.getMetadata("reqd_work_group_size"))
      Kernel["required_work_group_size"] = numberList(*Size);
    if (const MDNode *Size = F.getMetadata("intel_reqd_sub_group_size"))
      Kernel["required_sub_group_size"] = numberList(*Size).front();
    Kernels.push_back(std::move(Kernel));
  }
  return json::Object{{"version", FormatVersion},
                      {"target", text(T.Name)},
                      {"kernels", std::move(Kernels)}};
}

/// Merges the objects of two lists that agree in \p Key.
static void mergeLists(json::Array &Into, json::Array From, StringRef Key) {
  auto Identity = [&](json::Value &Item) {
    return formatv("{0}", (*Item.getAsObject())[Key]).str();
  };
  StringMap<json::Object *> Known;
  for (json::Value &Item : Into)
    Known[Identity(Item)] = Item.getAsObject();
  for (json::Value &Item : From)
    if (json::Object *Match = Known.lookup(Identity(Item)))
      mergeReflection(*Match, std::move(*Item.getAsObject()));
}

void kernelcc::mergeReflection(json::Object &Into, json::Object From) {
  for (auto &[Key, Value] : From) {
    StringRef Name = Key;
    if (json::Array *List = Into.getArray(Name);
        List && (Name == "kernels" || Name == "arguments"))
      mergeLists(*List, std::move(*Value.getAsArray()),
                 Name == "kernels" ? "name" : "index");
    else
      Into[Name.str()] = std::move(Value);
  }
}
