// Reads a target file and builds its pipelines. What it prints must read back.

#include "target/PassRunner.h"
#include "target/TargetLoader.h"
#include "test/fuzz/Harness.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace kernelcc;

static Expected<TargetDescription> load(StringRef Text) {
  vfs::InMemoryFileSystem Files;
  Files.addFile("/t.yaml", 0, MemoryBuffer::getMemBufferCopy(Text));
  return loadTarget("/t.yaml", Files);
}

static std::string print(const TargetDescription &T) {
  std::string Text;
  raw_string_ostream OS(Text);
  printTarget(T, OS);
  return Text;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  TargetDescription T;
  if (refused(load(toStringRef(ArrayRef(Data, Size))).moveInto(T)))
    return 0;
  std::unique_ptr<Backend> Back = createBackend(T, {});
  PassControls Controls;
  std::unique_ptr<PassRunner> Passes;
  if (refused(
          PassRunner::create(T, *Back, Controls, nulls()).moveInto(Passes)) ||
      refused(Passes->addCompilation(2)))
    return 0;
  std::string Printed = print(T);
  if (print(cantFail(load(Printed))) != Printed)
    report_fatal_error("the printed target means something else");
  return 0;
}
