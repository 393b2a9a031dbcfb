#include "driver/library/Guarded.h"
#include "passes/Limits.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include <csetjmp>
#include <cstdio>
#include <mutex>
#include <pthread.h>

using namespace llvm;
using namespace kernelcc;

namespace {
struct Job {
  function_ref<void()> Work;
  std::jmp_buf Escape = {};
  bool Failed = false;
  char Reason[512] = {}; ///< There may be no memory left for a string.
};
} // namespace

static thread_local Job *Running = nullptr;

static void escape(void *, const char *Reason, bool) {
  if (!Running)
    return;
  Running->Failed = true;
  std::snprintf(Running->Reason, sizeof Running->Reason, "%s", Reason);
  std::longjmp(Running->Escape, 1);
}

static void *runJob(void *Argument) {
  Running = static_cast<Job *>(Argument);
  if (!setjmp(Running->Escape))
    Running->Work();
  return nullptr;
}

Error kernelcc::runGuarded(function_ref<void()> Work) {
  // This copy of LLVM is the library's own, so its handlers are ours to set.
  static std::once_flag Installed;
  std::call_once(Installed, [] {
    install_fatal_error_handler(escape);
    install_bad_alloc_error_handler(escape);
    install_out_of_memory_new_handler();
  });

  // llvm::thread exits if it can't start.
  Job Current{Work};
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, limits::StackBytes);
  pthread_t Thread;
  int Code = pthread_create(&Thread, &Attributes, runJob, &Current);
  pthread_attr_destroy(&Attributes);
  if (Code)
    return createStringError("cannot start a thread: " + sys::StrError(Code));
  pthread_join(Thread, nullptr);
  if (Current.Failed)
    return createStringError(Twine("internal compiler error: ") +
                             Current.Reason);
  return Error::success();
}
