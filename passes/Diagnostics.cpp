#include "passes/Diagnostics.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace kernelcc;

static int diagnosticKind() {
  static const int Kind = getNextAvailablePluginDiagnosticKind();
  return Kind;
}

DiagnosticLocation kernelcc::locate(const Value &V) {
  if (const auto *I = dyn_cast<Instruction>(&V)) {
    for (const Instruction *At = I; At; At = At->getNextNode())
      if (At->getDebugLoc() && At->getDebugLoc().getLine())
        return At->getDebugLoc();
    return locate(*I->getFunction());
  }
  if (const auto *Arg = dyn_cast<Argument>(&V))
    return locate(*Arg->getParent());
  if (const auto *F = dyn_cast<Function>(&V); F && F->getSubprogram())
    return F->getSubprogram();
  if (isa<ConstantData>(V))
    return {};
  // Users are listed latest first.
  DiagnosticLocation First;
  for (const User *U : V.users())
    if (isa<Instruction, ConstantExpr>(U))
      if (DiagnosticLocation Found = locate(*U); Found.isValid())
        First = Found;
  return First;
}

ProgramDiagnostic::ProgramDiagnostic(DiagnosticSeverity Severity,
                                     const Value &Where, StringRef Group,
                                     std::string Message)
    : DiagnosticInfo(diagnosticKind(), Severity), Location(locate(Where)),
      Group(Group), Message(std::move(Message)) {}

void ProgramDiagnostic::print(DiagnosticPrinter &Printer) const {
  if (Location.isValid())
    Printer << Location.getRelativePath() << ":" << Location.getLine() << ":"
            << Location.getColumn() << ": ";
  Printer << Message;
}

bool ProgramDiagnostic::classof(const DiagnosticInfo *Info) {
  return Info->getKind() == diagnosticKind();
}

void kernelcc::reportError(const Value &Where, const Twine &Message) {
  Where.getContext().diagnose(
      ProgramDiagnostic(DS_Error, Where, "", Message.str()));
}

void kernelcc::reportWarning(const Value &Where, StringRef Group,
                             const Twine &Message) {
  Where.getContext().diagnose(
      ProgramDiagnostic(DS_Warning, Where, Group, Message.str()));
}

std::string kernelcc::sourceName(const Value &V) {
  StringRef Name = V.getName();
  if (isa<Function>(V))
    return StringRef(demangle(Name.split('.').first)).split('(').first.str();
  // Clang calls a variable declared in a function "function.variable".
  if (isa<GlobalVariable>(V)) {
    Name.consume_front("__const.");
    StringRef Inner = Name.split('.').second;
    if (!Inner.empty() && !isdigit(Inner.front()))
      Name = Inner;
  }
  return demangle(Name.split('.').first);
}
