#include "driver/Depfile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace kernelcc;

std::string kernelcc::escapeForMake(StringRef Path) {
  std::string Text;
  size_t Backslashes = 0;
  for (char C : Path) {
    // Backslashes are literal unless they lead up to an escaped character.
    if (StringRef(" \t#:").contains(C))
      Text.append(Backslashes + 1, '\\');
    else if (C == '$')
      Text += '$';
    Backslashes = C == '\\' ? Backslashes + 1 : 0;
    Text += C;
  }
  return Text;
}

Expected<std::string> kernelcc::makeDepfile(const DepfileSettings &Settings,
                                            StringRef Output,
                                            ArrayRef<std::string> Files,
                                            size_t SourceCount) {
  std::string Text = Settings.Targets.empty() ? escapeForMake(Output)
                                              : join(Settings.Targets, " ");
  Text += ':';
  for (const std::string &File : Files)
    Text.append(" \\\n  ").append(escapeForMake(File));
  Text += '\n';
  if (Settings.PhonyRules)
    for (const std::string &File : Files.drop_front(SourceCount))
      Text.append("\n").append(escapeForMake(File)).append(":\n");

  auto HasLineBreak = [](StringRef Name) { return Name.contains('\n'); };
  if (HasLineBreak(Output) || any_of(Files, HasLineBreak))
    return createStringError(
        "a depfile can't hold a file name that has a line break");
  return Text;
}
