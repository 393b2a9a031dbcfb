#include "frontend-hooks/EsimdReach.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace kernelcc;

const AnnotateAttr *kernelcc::findMark(const Decl &D, StringRef Mark) {
  for (const AnnotateAttr *Each : D.specific_attrs<AnnotateAttr>())
    if (Each->getAnnotation() == Mark)
      return Each;
  return nullptr;
}

std::optional<StringRef> kernelcc::whyUnsupported(const Decl &D) {
  if (const AnnotateAttr *Mark = findMark(D, UnsupportedMark))
    for (const Expr *Argument : Mark->args())
      if (auto *Text = dyn_cast<StringLiteral>(Argument->IgnoreParenCasts()))
        return Text->getString();
  return std::nullopt;
}

bool kernelcc::isEsimdKernel(const FunctionDecl &F) {
  auto MakesKernel = [&](const AnnotateAttr *Mark) {
    bool Holds = false;
    return Mark->getAnnotation() == PropertyMark && Mark->args_size() == 1 &&
           (*Mark->args_begin())
               ->EvaluateAsBooleanCondition(Holds, F.getASTContext()) &&
           Holds;
  };
  return findMark(F, ObjectKernelMark) ||
         llvm::any_of(F.specific_attrs<AnnotateAttr>(), MakesKernel);
}

SourceLocation kernelcc::kernelLocation(const FunctionDecl &Kernel) {
  if (findMark(Kernel, ObjectKernelMark))
    if (auto *Class = Kernel.getParamDecl(0)->getType()->getAsCXXRecordDecl())
      return Class->getLocation();
  return Kernel.getLocation();
}

void kernelcc::refuseInKernel(ASTContext &Context, SourceLocation At,
                              const Twine &Message) {
  DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
  Diagnostics.Report(
      At, Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

void kernelcc::findRoots(Decl &D, llvm::SetVector<FunctionDecl *> &Roots) {
  if (auto *F = dyn_cast<FunctionDecl>(&D)) {
    if (F->doesThisDeclarationHaveABody() && !F->isTemplated() &&
        (isEsimdKernel(*F) || findMark(*F, ExternalMark)))
      Roots.insert(F);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (Decl *Member : cast<DeclContext>(D).decls())
      findRoots(*Member, Roots);
  }
}

static bool isVirtualCall(const CallExpr &Call) {
  auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  auto *Member = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  return Method && Method->isVirtual() && !(Member && Member->hasQualifier());
}

/// What \p S does that a device can't, if anything.
static StringRef forbiddenFeature(const Stmt &S) {
  if (isa<CXXThrowExpr, CXXTryStmt>(S))
    return "exceptions";
  if (isa<CXXTypeidExpr, CXXDynamicCastExpr>(S))
    return "run-time type information";
  if (auto *New = dyn_cast<CXXNewExpr>(&S);
      isa<CXXDeleteExpr>(S) ||
      (New && !New->getOperatorNew()->isReservedGlobalPlacementOperator()))
    return "'new' or 'delete'";
  if (auto *Call = dyn_cast<CallExpr>(&S); Call && isVirtualCall(*Call))
    return "virtual calls";
  if (auto *Construct = dyn_cast<CXXConstructExpr>(&S);
      Construct && Construct->getConstructor()->getParent()->isDynamicClass())
    return "a class with virtual functions or virtual bases";
  return "";
}

/// Whether \p F needs no definition: Clang or a back end expands it.
static bool isExpanded(const FunctionDecl &F) {
  if (F.isTrivial() || (F.getIdentifier() && F.getName().starts_with("__kcc_")))
    return true;
  const Builtin::Context &Builtins = F.getASTContext().BuiltinInfo;
  unsigned ID = F.getBuiltinID();
  return ID && (!Builtins.isPredefinedLibFunction(ID) || Builtins.isConst(ID) ||
                Builtins.isConstWithoutErrnoAndExceptions(ID) ||
                F.getMemoryFunctionKind() == Builtin::BImemcpy ||
                F.getMemoryFunctionKind() == Builtin::BImemset);
}

static bool isDeviceConstant(const VarDecl &Variable) {
  const VarDecl *Definition = Variable.getDefinition();
  return Variable.getType().isConstantStorage(Variable.getASTContext(),
                                              /*ExcludeCtor=*/true,
                                              /*ExcludeDtor=*/false) &&
         (!Definition || !Definition->hasInit() ||
          Definition->hasConstantInitialization());
}

namespace {
class Reach {
public:
  explicit Reach(ASTContext &Context) : Context(Context) {}

  std::vector<DeclaratorDecl *> run(ArrayRef<FunctionDecl *> Roots) {
    for (FunctionDecl *Root : Roots) {
      Place = kernelLocation(*Root);
      useFunction(Root);
      while (!Pending.empty()) {
        Stmt *Next;
        std::tie(Next, Place) = Pending.pop_back_val();
        size_t First = Pending.size();
        visit(*Next);
        // Errors come in the order of the source.
        std::reverse(Pending.begin() + First, Pending.end());
      }
    }
    return Reached.takeVector();
  }

private:
  bool isUsers(SourceLocation At) const {
    const SourceManager &Sources = Context.getSourceManager();
    return At.isValid() &&
           !Sources.isInSystemHeader(Sources.getExpansionLoc(At));
  }
  void refuse(const Twine &Message) {
    if (Refused.insert(Place).second)
      refuseInKernel(Context, Place, Message);
  }
  void add(Stmt *S) {
    if (S)
      Pending.push_back({S, Place});
  }

  void visit(Stmt &S);
  void addOperands(Stmt &S);
  void declare(VarDecl &Variable);
  void use(ValueDecl *D, NonOdrUseReason Reason);
  void useFunction(FunctionDecl *F);
  void useGlobal(VarDecl &Variable);
  void keepConstant(VarDecl &Definition);
  void destroy(QualType Ty);

  ASTContext &Context;
  SourceLocation Place;
  SmallVector<std::pair<Stmt *, SourceLocation>> Pending;
  llvm::SetVector<DeclaratorDecl *, std::vector<DeclaratorDecl *>> Reached;
  llvm::DenseSet<SourceLocation> Refused;
};
} // namespace

void Reach::destroy(QualType Ty) {
  if (auto *Class = Context.getBaseElementType(Ty)->getAsCXXRecordDecl())
    if (Class->hasDefinition() && !Class->hasTrivialDestructor())
      useFunction(Class->getDestructor());
}

void Reach::useFunction(FunctionDecl *F) {
  if (!F)
    return;
  auto *Method = dyn_cast<CXXMethodDecl>(F);
  std::optional<StringRef> Why = whyUnsupported(*F);
  if (Method && !Why)
    Why = whyUnsupported(*Method->getParent());
  if (Why)
    return refuse(*Why);

  FunctionDecl *Definition = F->getDefinition();
  if (!Definition) {
    // Another input may define the user's own.
    if (!isExpanded(*F) && !isUsers(F->getCanonicalDecl()->getLocation()))
      refuse("a kernel can't call the host function '" +
             F->getQualifiedNameAsString() + "'");
    return;
  }
  if (!Reached.insert(Definition))
    return;
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (CXXCtorInitializer *Initializer : Constructor->inits())
      add(Initializer->getInit());
  add(Definition->getBody());
  for (ParmVarDecl *Parameter : Definition->parameters())
    destroy(Parameter->getType());
  if (isa<CXXDestructorDecl>(Definition)) {
    for (FieldDecl *Field : Method->getParent()->fields())
      destroy(Field->getType());
    for (CXXBaseSpecifier &Base : Method->getParent()->bases())
      destroy(Base.getType());
  }
}

/// Its initialiser doesn't run, but may hold the addresses of other constants.
void Reach::keepConstant(VarDecl &Definition) {
  if (!Definition.isStaticLocal() && !Reached.insert(&Definition))
    return;
  SmallVector<Stmt *> Parts = {Definition.getInit()};
  while (!Parts.empty()) {
    Stmt *Part = Parts.pop_back_val();
    if (Part)
      append_range(Parts, Part->children());
    if (auto *Name = dyn_cast_or_null<DeclRefExpr>(Part))
      if (auto *Other = dyn_cast<VarDecl>(Name->getDecl()))
        if (Other->isFileVarDecl() && isDeviceConstant(*Other) &&
            Other->getDefinition())
          keepConstant(*Other->getDefinition());
  }
}

void Reach::useGlobal(VarDecl &Variable) {
  if (std::optional<StringRef> Why = whyUnsupported(Variable))
    return refuse(*Why);
  if (!isDeviceConstant(Variable))
    return refuse("a kernel can't use the host variable '" +
                  Variable.getQualifiedNameAsString() +
                  "'; make it constexpr, or pass it as an argument");
  if (VarDecl *Definition = Variable.getDefinition())
    keepConstant(*Definition);
}

void Reach::use(ValueDecl *D, NonOdrUseReason Reason) {
  if (auto *F = dyn_cast<FunctionDecl>(D))
    useFunction(F);
  else if (auto *Variable = dyn_cast<VarDecl>(D))
    if (Variable->hasGlobalStorage() && Reason != NOUR_Unevaluated)
      useGlobal(*Variable);
}

void Reach::declare(VarDecl &Variable) {
  if (Variable.hasGlobalStorage())
    return useGlobal(Variable);
  if (Variable.getType()->isVariablyModifiedType())
    return refuse("a kernel can't use an array of variable length");
  add(Variable.getInit());
  destroy(Variable.getType());
  if (auto *Group = dyn_cast<DecompositionDecl>(&Variable))
    for (BindingDecl *Binding : Group->bindings())
      if (VarDecl *Holder = Binding->getHoldingVar())
        declare(*Holder);
}

/// Adds what runs when \p S does, which its children only approximate.
void Reach::addOperands(Stmt &S) {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    return;
  if (auto *If = dyn_cast<IfStmt>(&S); If && If->isConstexpr()) {
    add(If->getInit());
    add(If->getConditionVariableDeclStmt());
    add(If->getNondiscardedCase(Context).value_or(nullptr));
  } else if (auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    for (Expr *Capture : Lambda->capture_inits())
      add(Capture);
  } else if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S)) {
    add(Argument->getExpr());
  } else if (auto *Default = dyn_cast<CXXDefaultInitExpr>(&S)) {
    add(Default->getExpr());
  } else {
    for (Stmt *Child : S.children())
      add(Child);
    if (auto *List = dyn_cast<InitListExpr>(&S))
      add(List->getArrayFiller());
    if (auto *Copy = dyn_cast<ArrayInitLoopExpr>(&S))
      add(Copy->getCommonExpr()->getSourceExpr());
  }
}

void Reach::visit(Stmt &S) {
  auto *E = dyn_cast<Expr>(&S);
  if (SourceLocation At = E ? E->getExprLoc() : S.getBeginLoc(); isUsers(At))
    Place = At;
  if (StringRef Feature = forbiddenFeature(S); !Feature.empty())
    return refuse("a kernel can't use " + Feature);

  if (auto *Name = dyn_cast<DeclRefExpr>(&S))
    use(Name->getDecl(), Name->isNonOdrUse());
  else if (auto *Member = dyn_cast<MemberExpr>(&S))
    use(Member->getMemberDecl(), Member->isNonOdrUse());
  else if (auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    useFunction(Construct->getConstructor());
  else if (auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&S))
    useFunction(Inherited->getConstructor());
  else if (isa<CXXBindTemporaryExpr>(S))
    destroy(E->getType());
  addOperands(S);
}

std::vector<DeclaratorDecl *>
kernelcc::findDeviceCode(ASTContext &Context, ArrayRef<FunctionDecl *> Roots) {
  return Reach(Context).run(Roots);
}
