// Reads a launch file and checks its launches, as far as needs no module.

#include "runner/tool/LaunchFile.h"
#include "test/fuzz/Harness.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace kernelcc::runner;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  int File = memfd_create("launch", 0);
  raw_fd_ostream(File, /*shouldClose=*/false)
      << toStringRef(ArrayRef(Data, Size));
  std::vector<Request> Requests;
  if (!refused(
          readLaunchFile("/proc/self/fd/" + itostr(File)).moveInto(Requests)))
    for (const Request &R : Requests)
      refused(checkRequest(R));
  close(File);
  return 0;
}
