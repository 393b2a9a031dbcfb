#include "driver/report/RemarkLog.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace kernelcc;

namespace {
class Logger final : public DiagnosticHandler {
public:
  Logger(std::unique_ptr<DiagnosticHandler> Next,
         std::vector<std::string> Passes, std::shared_ptr<RemarkLog> Log)
      : Next(std::move(Next)), Passes(std::move(Passes)), Log(std::move(Log)) {}

  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return is_contained(Passes, Pass) || Next->isPassedOptRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return is_contained(Passes, Pass) || Next->isMissedOptRemarkEnabled(Pass);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return is_contained(Passes, Pass) || Next->isAnalysisRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override { return true; }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoIROptimization>(&Info);
    if (Remark && !logAndCheckNext(*Remark))
      return true;
    bool Handled = Next->handleDiagnostics(Info);
    HasErrors |= Next->HasErrors;
    return Handled;
  }

private:
  /// Says whether the next handler wants the remark too.
  bool logAndCheckNext(const DiagnosticInfoIROptimization &Remark) {
    StringRef Pass = Remark.getPassName();
    if (!is_contained(Passes, Pass))
      return true;
    DiagnosticLocation At = Remark.getLocation();
    if (!At.isValid() || !At.getLine())
      At = Remark.getFunction().getSubprogram();
    if (At.isValid())
      Log->push_back({Remark.isPassed()   ? "passed"
                      : Remark.isMissed() ? "missed"
                                          : "analysis",
                      Pass.str(), Remark.getFunction().getName().str(),
                      At.getAbsolutePath(), At.getLine(), Remark.getMsg()});
    return Remark.isPassed()   ? Next->isPassedOptRemarkEnabled(Pass)
           : Remark.isMissed() ? Next->isMissedOptRemarkEnabled(Pass)
                               : Next->isAnalysisRemarkEnabled(Pass);
  }

  std::unique_ptr<DiagnosticHandler> Next;
  std::vector<std::string> Passes;
  std::shared_ptr<RemarkLog> Log;
};
} // namespace

std::shared_ptr<RemarkLog>
kernelcc::logRemarks(LLVMContext &Context, std::vector<std::string> Passes) {
  auto Log = std::make_shared<RemarkLog>();
  Context.setDiagnosticHandler(std::make_unique<Logger>(
      Context.getDiagnosticHandler(), std::move(Passes), Log));
  return Log;
}
