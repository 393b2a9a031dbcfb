#include "passes/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

unsigned PassFigures::get(StringRef Name, unsigned Default, unsigned Min,
                          unsigned Max) {
  Known.push_back(Name.str());
  auto Found = Unread.find(Name);
  if (Found == Unread.end())
    return Default;
  unsigned Value = Found->second;
  Unread.erase(Found);
  if (Value >= Min && Value <= Max)
    return Value;
  Problem = formatv("'{0}' must be between {1} and {2}", Name, Min, Max);
  return Default;
}

Error PassFigures::finish() {
  if (!Unread.empty())
    return createStringError(formatv(
        "unknown figure '{0}'; this pass has {1}", Unread.begin()->first,
        Known.empty() ? "none" : join(Known, ", ")));
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

Error PassTable::Entry::addTo(FunctionPassManager &PM,
                              FigureValues Values) const {
  if (!AddFunctionPass)
    return createStringError("it works on modules, not on functions");
  PassFigures Given(std::move(Values));
  AddFunctionPass(PM, Given);
  return Given.finish();
}

Error PassTable::Entry::addTo(ModulePassManager &PM,
                              FigureValues Values) const {
  if (!AddModulePass) {
    FunctionPassManager FPM;
    Error Outcome = addTo(FPM, std::move(Values));
    PM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
    return Outcome;
  }
  PassFigures Given(std::move(Values));
  AddModulePass(PM, Given);
  return Given.finish();
}

std::vector<StringRef> PassTable::names() const {
  auto Names = make_first_range(Entries);
  return {Names.begin(), Names.end()};
}

bool PassTable::isRequired(StringRef Name) const {
  auto Found = Entries.find(Name);
  return Found != Entries.end() && Found->second.IsRequired;
}

std::string PassTable::explain(Error Refusal) {
  std::string Message = toString(std::move(Refusal));
  return Problem.empty() ? Message : std::exchange(Problem, "");
}

Error PassTable::setFigure(StringRef Pass, StringRef Figure, unsigned Value) {
  Entry &Found = Entries.find(Pass)->second;
  Found.Figures[Figure.str()] = Value;
  ModulePassManager Trial;
  return Found.addTo(Trial, Found.Figures);
}

/// Reads `name=value;flag` over \p Values.
static Error parseFigures(StringRef Text, FigureValues &Values) {
  for (StringRef Item : split(Text, ';')) {
    auto [Name, Number] = Item.split('=');
    unsigned Value = 1;
    if (Item.contains('=') && Number.getAsInteger(0, Value))
      return createStringError("'" + Name + "' needs a whole number");
    if (!Name.empty())
      Values[Name.str()] = Value;
  }
  return Error::success();
}

template <typename Manager> bool PassTable::parse(StringRef Text, Manager &PM) {
  auto [Name, Overrides] = Text.split('<');
  auto Found = Entries.find(Name);
  if (Found == Entries.end())
    return false;
  FigureValues Values = Found->second.Figures;
  Error Failure = parseFigures(Overrides.rtrim('>'), Values);
  if (!Failure)
    Failure = Found->second.addTo(PM, std::move(Values));
  if (!Failure)
    return true;
  Problem = formatv("pass '{0}': {1}", Name, toString(std::move(Failure)));
  return false;
}

void PassTable::attach(PassBuilder &Builder) {
  using Inner = ArrayRef<PassBuilder::PipelineElement>;
  Builder.registerPipelineParsingCallback(
      [this](StringRef Text, FunctionPassManager &PM, Inner) {
        return parse(Text, PM);
      });
  Builder.registerPipelineParsingCallback(
      [this](StringRef Text, ModulePassManager &PM, Inner) {
        return parse(Text, PM);
      });
  for (const auto &Register : Analyses)
    Builder.registerAnalysisRegistrationCallback(Register);
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    for (const auto &[Name, Pass] : Entries)
      Callbacks->addClassToPassName(Pass.ClassName, Name);
}
