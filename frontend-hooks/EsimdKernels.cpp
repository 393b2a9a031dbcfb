#include "frontend-hooks/EsimdKernels.h"
#include "frontend-hooks/EsimdReach.h"
#include "passes/Machine.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/RecordLayout.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace kernelcc;

/// Whether the bytes of \p Ty mean the same on the host and on the device.
static bool isPlainData(const ASTContext &Context, QualType Ty) {
  Ty = Context.getBaseElementType(Ty);
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class)
    return (Ty->isArithmeticType() || Ty->isEnumeralType() ||
            Ty->isVectorType()) &&
           !Ty->isAnyComplexType() &&
           !Ty->isSpecificBuiltinType(BuiltinType::LongDouble);
  auto IsPlain = [&](QualType Part) { return isPlainData(Context, Part); };
  return !whyUnsupported(*Class) && !Class->isDynamicClass() &&
         llvm::all_of(Class->bases(),
                      [&](auto &Base) { return IsPlain(Base.getType()); }) &&
         llvm::all_of(Class->fields(),
                      [&](auto *Field) { return IsPlain(Field->getType()); });
}

namespace {
class Flattener {
public:
  explicit Flattener(ASTContext &Context) : Context(Context) {}

  void add(EntryParameter Part, SourceLocation At);
  void addMembers(const CXXRecordDecl &Class, const EntryParameter &Whole,
                  SourceLocation At);
  std::vector<EntryParameter> Parameters;

private:
  ASTContext &Context;
};
} // namespace

void Flattener::addMembers(const CXXRecordDecl &Class,
                           const EntryParameter &Whole, SourceLocation At) {
  if (std::optional<StringRef> Why = whyUnsupported(Class))
    return refuseInKernel(Context, At, *Why);
  if (Class.isDynamicClass() || Class.isUnion())
    return refuseInKernel(Context, At,
                          "a kernel can't be given a class with virtual "
                          "functions or bases, or a union with a pointer");
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
    EntryParameter Part = Whole;
    Part.Offset += Layout.getBaseClassOffset(Parent).getQuantity();
    addMembers(*Parent, Part, At);
  }
  for (const FieldDecl *Field : Class.fields()) {
    StringRef Name = Field->getName();
    if (Class.isLambda()) {
      const LambdaCapture &Capture =
          Class.captures_begin()[Field->getFieldIndex()];
      Name = Capture.capturesVariable() ? Capture.getCapturedVar()->getName()
                                        : "this";
      At = Capture.getLocation();
      if (Capture.getCaptureKind() == LCK_This)
        return refuseInKernel(Context, At,
                              "a kernel can't capture 'this', which points to "
                              "the host's memory; capture '*this' or a copy");
    } else if (Whole.Name.empty()) {
      At = Field->getLocation();
    }
    if (Field->isBitField())
      return refuseInKernel(Context, At,
                            "put the bit-field '" + Name +
                                "' in a struct of its own, without pointers");
    uint64_t Offset = Layout.getFieldOffset(Field->getFieldIndex()) / 8;
    add({(Whole.Name.empty() ? Name : Whole.Name + "." + Name).str(),
         Field->getType(), Whole.Index, Whole.Offset + Offset},
        At);
  }
}

void Flattener::add(EntryParameter Part, SourceLocation At) {
  QualType Ty = Part.Type;
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (Ty->isReferenceType())
    return refuseInKernel(Context, At,
                          "a kernel can't take '" + Part.Name +
                              "' by reference; pass or capture it by value");
  if (isPlainData(Context, Ty) ||
      (Ty->isPointerType() && !Ty->isFunctionPointerType() &&
       !Ty->getPointeeType().hasAddressSpace())) {
    if (!Class || !Class->isEmpty())
      Parameters.push_back(std::move(Part));
  } else if (Class) {
    addMembers(*Class, Part, At);
  } else if (auto *Array = Context.getAsConstantArrayType(Ty)) {
    QualType Element = Array->getElementType();
    uint64_t Size = Context.getTypeSizeInChars(Element).getQuantity();
    for (uint64_t I = 0; I != Array->getZExtSize(); ++I)
      add({Part.Name + "[" + std::to_string(I) + "]", Element, Part.Index,
           Part.Offset + I * Size},
          At);
  } else {
    refuseInKernel(Context, At,
                   "a kernel can't be given '" + Part.Name + "', of type '" +
                       Ty.getAsString(Context.getPrintingPolicy()) + "'");
  }
}

std::vector<EntryParameter>
kernelcc::entryParameters(const FunctionDecl &Kernel) {
  ASTContext &Context = Kernel.getASTContext();
  if (auto *Method = dyn_cast<CXXMethodDecl>(&Kernel);
      !Kernel.getReturnType()->isVoidType() || Kernel.isVariadic() ||
      (Method && Method->isInstance()))
    refuseInKernel(Context, Kernel.getLocation(),
                   "a kernel must be a free function that returns void and has "
                   "a fixed list of parameters");
  Flattener Flat(Context);
  for (auto [Index, Parameter] : llvm::enumerate(Kernel.parameters())) {
    EntryParameter Whole{"", Parameter->getType(), unsigned(Index), 0};
    if (findMark(Kernel, ObjectKernelMark)) {
      Flat.addMembers(*Whole.Type->getAsCXXRecordDecl(), Whole,
                      kernelLocation(Kernel));
    } else {
      Whole.Name = Parameter->getName();
      Flat.add(Whole, Parameter->getLocation());
    }
  }
  return std::move(Flat.Parameters);
}

/// DPC++'s name, but a name that isn't mangled stays bare.
static std::string entryName(const FunctionDecl &Kernel, StringRef Symbol) {
  if (findMark(Kernel, ObjectKernelMark))
    return SYCLUniqueStableNameExpr::ComputeName(
        Kernel.getASTContext(),
        Kernel.getTemplateSpecializationArgs()->get(0).getAsType());
  constexpr llvm::StringLiteral Prefix = "__sycl_kernel_";
  StringRef Head = Symbol.take_until(llvm::isDigit);
  StringRef Rest = Symbol.drop_front(Head.size());
  size_t Length;
  if (!Head.starts_with("_Z") || Rest.consumeInteger(10, Length))
    return Symbol.str();
  return (Head + Twine(Length + Prefix.size()) + Prefix + Rest).str();
}

static void describeParameters(llvm::Function &Entry, const ASTContext &AST,
                               ArrayRef<EntryParameter> Parameters) {
  llvm::LLVMContext &Context = Entry.getContext();
  auto Describe = [&](StringRef Key, auto Fact) {
    SmallVector<llvm::Metadata *> Items;
    for (const EntryParameter &Parameter : Parameters)
      Items.push_back(Fact(Parameter));
    Entry.setMetadata(Key, llvm::MDNode::get(Context, Items));
  };
  auto Text = [&](StringRef S) { return llvm::MDString::get(Context, S); };
  auto Spell = [&](QualType Ty) {
    bool IsPointer = Ty->isPointerType();
    QualType Named = IsPointer ? Ty->getPointeeType() : Ty;
    return Text(
        Named.getUnqualifiedType().getAsString(AST.getPrintingPolicy()) +
        (IsPointer ? "*" : ""));
  };
  Describe("kernel_arg_addr_space", [&](auto &P) {
    return llvm::ConstantAsMetadata::get(llvm::IRBuilder<>(Context).getInt32(
        P.Type->isPointerType() ? GlobalSpace : PrivateSpace));
  });
  Describe("kernel_arg_access_qual", [&](auto &) { return Text("none"); });
  Describe("kernel_arg_type", [&](auto &P) { return Spell(P.Type); });
  Describe("kernel_arg_base_type",
           [&](auto &P) { return Spell(P.Type.getCanonicalType()); });
  Describe("kernel_arg_type_qual", [&](auto &P) {
    return Text(P.Type->isPointerType() &&
                        P.Type->getPointeeType().isConstQualified()
                    ? "const"
                    : "");
  });
  Describe("kernel_arg_name", [&](auto &P) { return Text(P.Name); });
}

/// Places \p Entry at the user's function: \p Body, or the one that it calls.
static llvm::DebugLoc locateEntry(llvm::Function &Entry, llvm::Function &Body) {
  llvm::DISubprogram *Source = Body.getSubprogram();
  for (llvm::Instruction &I : instructions(Body))
    if (auto *Call = dyn_cast<llvm::CallInst>(&I); Call && !Source)
      if (llvm::Function *Callee = Call->getCalledFunction())
        Source = Callee->getSubprogram();
  if (!Source)
    return {};
  llvm::LLVMContext &Context = Entry.getContext();
  auto *Own = llvm::DISubprogram::getDistinct(
      Context, Source->getFile(), Entry.getName(), "", Source->getFile(),
      Source->getLine(), Source->getType(), Source->getLine(), nullptr, 0, 0,
      llvm::DINode::FlagArtificial, llvm::DISubprogram::SPFlagDefinition,
      Source->getUnit());
  Entry.setSubprogram(Own);
  return llvm::DILocation::get(Context, Own->getLine(), 0, Own);
}

static llvm::Function *declareEntry(CodeGenerator &Generator,
                                    const ASTContext &AST, StringRef Name,
                                    ArrayRef<EntryParameter> Parameters) {
  llvm::Module &M = *Generator.GetModule();
  llvm::LLVMContext &Context = M.getContext();
  SmallVector<llvm::Type *> Types;
  llvm::AttributeList Attributes;
  for (const EntryParameter &Parameter : Parameters) {
    llvm::Type *Ty =
        CodeGen::convertTypeForMemory(Generator.CGM(), Parameter.Type);
    if (Ty->isPointerTy()) {
      Ty = llvm::PointerType::get(Context, GlobalSpace);
    } else if (Ty->isAggregateType()) {
      llvm::AttrBuilder ByValue(Context);
      ByValue.addByValAttr(
          Ty->isArrayTy() ? llvm::StructType::create({Ty}, "array") : Ty);
      ByValue.addAlignmentAttr(
          AST.getTypeAlignInChars(Parameter.Type).getAsAlign());
      Attributes =
          Attributes.addParamAttributes(Context, Types.size(), ByValue);
      Ty = llvm::PointerType::get(Context, PrivateSpace);
    }
    Types.push_back(Ty);
  }
  auto *Entry = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(Context), Types, false),
      llvm::GlobalValue::ExternalLinkage, Name, M);
  Entry->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  Entry->setAttributes(Attributes);
  Entry->setConvergent();
  Entry->setDoesNotThrow();
  Entry->addFnAttr("uniform-work-group-size", "true");
  for (auto [Arg, Parameter] : zip(Entry->args(), Parameters))
    Arg.setName(Parameter.Name);
  describeParameters(*Entry, AST, Parameters);
  return Entry;
}

/// Puts the arguments of \p Entry together again, and calls \p Body.
static void defineEntry(CodeGenerator &Generator, const FunctionDecl &Kernel,
                        ArrayRef<EntryParameter> Parameters,
                        llvm::Function &Entry, llvm::Function &Body) {
  const ASTContext &AST = Kernel.getASTContext();
  llvm::IRBuilder<> B(llvm::BasicBlock::Create(Entry.getContext(), "", &Entry));
  B.SetCurrentDebugLocation(locateEntry(Entry, Body));
  // The SPIR ABI passes every class in memory, and all else directly.
  SmallVector<llvm::Value *> Arguments(Body.arg_size());
  for (auto [Argument, Parameter] : zip(Arguments, Kernel.parameters()))
    if (QualType Ty = Parameter->getType(); Ty->isRecordType()) {
      llvm::AllocaInst *Object =
          B.CreateAlloca(CodeGen::convertTypeForMemory(Generator.CGM(), Ty),
                         nullptr, Parameter->getName());
      Object->setAlignment(AST.getTypeAlignInChars(Ty).getAsAlign());
      Argument = Object;
    }

  for (auto [Arg, Part] : zip(Entry.args(), Parameters)) {
    llvm::Value *Given = &Arg;
    if (Part.Type->isPointerType())
      Given = B.CreateAddrSpaceCast(Given, B.getPtrTy(GenericSpace));
    auto *Object = cast_or_null<llvm::AllocaInst>(Arguments[Part.Index]);
    if (!Object) {
      Arguments[Part.Index] =
          B.CreateTruncOrBitCast(Given, Body.getArg(Part.Index)->getType());
      continue;
    }
    llvm::Value *Field =
        B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Object, Part.Offset);
    llvm::Align Alignment = commonAlignment(Object->getAlign(), Part.Offset);
    if (Arg.hasByValAttr())
      B.CreateMemCpy(Field, Alignment, Given, Arg.getParamAlign(),
                     AST.getTypeSizeInChars(Part.Type).getQuantity());
    else
      B.CreateAlignedStore(Given, Field, Alignment);
  }
  for (auto [Argument, Formal] : zip(Arguments, Body.args()))
    if (Argument->getType() != Formal.getType())
      Argument = B.CreateAddrSpaceCast(Argument, Formal.getType());
  llvm::CallInst *Call = B.CreateCall(&Body, Arguments);
  Call->setCallingConv(Body.getCallingConv());
  Call->setAttributes(Body.getAttributes().removeFnAttributes(B.getContext()));
  B.CreateRetVoid();
}

void kernelcc::addEntryPoint(CodeGenerator &Generator,
                             const FunctionDecl &Kernel,
                             ArrayRef<EntryParameter> Parameters) {
  llvm::Module &M = *Generator.GetModule();
  std::string Symbol = Generator.GetMangledName(&Kernel).str();
  std::string Name = entryName(Kernel, Symbol);
  llvm::Function &Body = *M.getFunction(Symbol);
  // A kernel from a header may be in several inputs.
  bool MayRepeat = Body.isWeakForLinker();
  if (Name == Symbol)
    Body.setName(Symbol + ".body");
  if (M.getNamedValue(Name))
    return refuseInKernel(Kernel.getASTContext(), kernelLocation(Kernel),
                          "another kernel already has the name '" + Name + "'");
  llvm::Function &Entry =
      *declareEntry(Generator, Kernel.getASTContext(), Name, Parameters);
  if (MayRepeat)
    Entry.setLinkage(llvm::GlobalValue::WeakODRLinkage);
  defineEntry(Generator, Kernel, Parameters, Entry, Body);
}
