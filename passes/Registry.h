//===----------------------------------------------------------------------===//
// The table of our passes by name. Target files, back ends and kernelcc-opt all
// name passes through it, beside LLVM's own.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_REGISTRY_H
#define KERNELCC_PASSES_REGISTRY_H

#include "passes/Machine.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <map>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace kernelcc {

/// Values of one pass's figures, by name.
using FigureValues = std::map<std::string, unsigned, std::less<>>;

/// Hands a pass its figures: those under `passes:` in the target file,
/// overridden by `pass<name=value;...>` in a pipeline. Asking for a figure
/// declares it, so a factory asks for all of them every time.
class PassFigures {
public:
  explicit PassFigures(FigureValues Values) : Unread(std::move(Values)) {}

  unsigned get(llvm::StringRef Name, unsigned Default, unsigned Min,
               unsigned Max);
  bool flag(llvm::StringRef Name, bool Default = false) {
    return get(Name, Default, 0, 1);
  }
  /// Fails if a value was out of range, or is one that no one asked for.
  llvm::Error finish();

private:
  FigureValues Unread;
  std::vector<std::string> Known;
  std::string Problem;
};

class PassTable {
public:
  /// Adds a function or module pass. \p Make takes a `PassFigures &` and
  /// returns the pass.
  template <typename Factory> void add(llvm::StringRef Name, Factory Make) {
    using Pass = std::invoke_result_t<Factory, PassFigures &>;
    Entry &New = Entries[Name.str()];
    New.ClassName = Pass::name();
    New.IsRequired = llvm::is_detected<HasIsRequired, Pass>::value;
    if constexpr (llvm::is_detected<RunsOnFunction, Pass>::value)
      New.AddFunctionPass = [Make](auto &PM, PassFigures &Figures) {
        PM.addPass(Make(Figures));
      };
    else
      New.AddModulePass = [Make](auto &PM, PassFigures &Figures) {
        PM.addPass(Make(Figures));
      };
  }

  /// Adds a pass that has no figures, built from copies of \p Arguments.
  template <typename Pass, typename... Types>
  void addPlain(llvm::StringRef Name, Types... Arguments) {
    add(Name, [=](PassFigures &) { return Pass(Arguments...); });
  }

  /// Adds a function analysis, built from copies of \p Arguments.
  template <typename Analysis, typename... Types>
  void addAnalysis(Types... Arguments) {
    Analyses.push_back([=](llvm::FunctionAnalysisManager &FAM) {
      FAM.registerPass([&] { return Analysis(Arguments...); });
    });
  }

  bool contains(llvm::StringRef Name) const { return Entries.count(Name); }
  std::vector<llvm::StringRef> names() const;
  /// Whether this is one of our passes, and one that legalises.
  bool isRequired(llvm::StringRef Name) const;

  /// Sets a figure for every later use of a pass, if it has such a figure.
  llvm::Error setFigure(llvm::StringRef Pass, llvm::StringRef Figure,
                        unsigned Value);

  /// Teaches \p Builder our passes and analyses. The registry must outlive it.
  void attach(llvm::PassBuilder &Builder);

  /// Says why a PassBuilder gave \p Refusal for a pipeline. It calls one of our
  /// passes unknown when only its figures are wrong.
  std::string explain(llvm::Error Refusal);

private:
  template <typename Pass>
  using RunsOnFunction = decltype(std::declval<Pass &>().run(
      std::declval<llvm::Function &>(),
      std::declval<llvm::FunctionAnalysisManager &>()));

  template <typename Pass> using HasIsRequired = decltype(Pass::isRequired());

  struct Entry {
    bool IsRequired = false;
    llvm::StringRef ClassName;
    FigureValues Figures;
    std::function<void(llvm::FunctionPassManager &, PassFigures &)>
        AddFunctionPass;
    std::function<void(llvm::ModulePassManager &, PassFigures &)> AddModulePass;

    llvm::Error addTo(llvm::FunctionPassManager &PM, FigureValues Values) const;
    llvm::Error addTo(llvm::ModulePassManager &PM, FigureValues Values) const;
  };

  template <typename Manager> bool parse(llvm::StringRef Text, Manager &PM);

  std::map<std::string, Entry, std::less<>> Entries;
  std::vector<std::function<void(llvm::FunctionAnalysisManager &)>> Analyses;
  std::string Problem;
};

/// Adds the passes of this folder.
void registerPasses(PassTable &Registry, const Machine &M);

} // namespace kernelcc

#endif
