#include "driver/programs/Process.h"
#include "driver/Reporter.h"
#include "passes/Limits.h"
#include "target/Tools.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <mutex>

using namespace llvm;
using namespace kernelcc;

static constexpr int InternalErrorStatus = 70;

/// Held while outputs are written, so that a signal waits for the end of that.
static std::mutex Writing;

/// A thread takes these signals, since a handler could not remove folders.
static void cleanUpOnInterrupt() {
  sigset_t Interrupts;
  sigemptyset(&Interrupts);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction Inherited;
    sigaction(Signal, nullptr, &Inherited);
    if (Inherited.sa_handler != SIG_IGN)
      sigaddset(&Interrupts, Signal);
  }
  sigset_t Blocked = Interrupts;
  sigaddset(&Blocked, SIGXFSZ); // The write fails instead, with its cause.
  pthread_sigmask(SIG_BLOCK, &Blocked, nullptr);
  llvm::thread([Interrupts] {
    int Signal = 0;
    sigwait(&Interrupts, &Signal);
    Writing.lock();
    abandonTools();
    printError(createStringError(Twine("stopped by a signal (") +
                                 strsignal(Signal) + ")"),
               errs());
    signal(Signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &Interrupts, nullptr);
    raise(Signal);
  }).detach();
}

/// Clearing up takes memory too, so some is held back for it.
static void exitWhenOutOfMemory() {
  static void *Reserve = std::malloc(1 << 20);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    std::free(std::exchange(Reserve, nullptr));
    errs() << "kernelcc: error: out of memory\n";
    abandonTools();
    std::_Exit(1);
  });
  install_out_of_memory_new_handler();
}

static std::error_code writeAll(raw_fd_ostream &OS, StringRef Bytes) {
  (OS << Bytes).flush();
  std::error_code Outcome = OS.error();
  OS.clear_error();
  return Outcome;
}

static Error cannotWrite(StringRef Path, const Twine &Why) {
  return createStringError("cannot write '" + Path + "': " + Why);
}

/// Standard output, a device or a pipe: it can't be replaced, only written to.
static bool isStream(const OutputFile &Output) {
  sys::fs::file_status Status;
  return Output.Path == "-" || (!sys::fs::status(Output.Path, Status) &&
                                !sys::fs::is_regular_file(Status));
}

static Error writeOutputs(ArrayRef<OutputFile> Outputs) {
  for (const OutputFile &Output : make_filter_range(Outputs, isStream)) {
    std::error_code Failure;
    raw_fd_ostream OS(Output.Path, Failure);
    if (Failure || (Failure = writeAll(OS, Output.Bytes)))
      return cannotWrite(Output.Path, Failure.message());
  }

  std::lock_guard<std::mutex> Guard(Writing);
  std::vector<std::pair<SmallString<128>, std::string>> Drafts;
  auto RemoveDrafts = make_scope_exit([&] {
    for (const auto &[Draft, Path] : Drafts)
      std::ignore = sys::fs::remove(Draft);
  });
  for (const OutputFile &Output : Outputs) {
    if (isStream(Output))
      continue;
    // Replace the file that a link leads to, not the link.
    SmallString<128> Path, Draft;
    if (sys::fs::real_path(Output.Path, Path))
      Path = Output.Path;
    Draft = sys::path::parent_path(Path);
    sys::path::append(Draft, ".kernelcc-" +
                                 Twine(sys::Process::getProcessId()) + "-" +
                                 Twine(sys::Process::GetRandomNumber()));
    std::error_code Failure;
    raw_fd_ostream OS(Draft, Failure, sys::fs::CD_CreateNew);
    if (!Failure) {
      Drafts.emplace_back(Draft, Path);
      Failure = writeAll(OS, Output.Bytes);
    }
    if (Failure)
      return cannotWrite(Output.Path, Failure.message());
  }
  for (const auto &[Draft, Path] : Drafts)
    if (std::error_code Failure = sys::fs::rename(Draft, Path))
      return cannotWrite(Path, Failure.message());
  return Error::success();
}

/// Saves the preprocessed sources with the command, for a bug report.
static void writeReproducer(Invocation Request,
                            IntrusiveRefCntPtr<vfs::FileSystem> Files,
                            ArrayRef<const char *> CommandLine) {
  Request.Wanted = Goal::Preprocess;
  Request.Depfile.Wanted = false;
  Request.TimeTracePath.reset();
  auto Outputs = compile(Request, std::move(Files), nulls());
  SmallString<128> Path;
  int Descriptor = 0;
  if (!Outputs ||
      sys::fs::createTemporaryFile("kernelcc-crash", "cl", Descriptor, Path))
    return;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << "//";
  for (const char *Argument : CommandLine)
    OS << " \"" << yaml::escape(Argument) << '"';
  if (!writeAll(OS, "\n" + Outputs->front().Bytes))
    errs() << "kernelcc: note: please report this, with the command and "
              "preprocessed source in '"
           << Path << "'\n";
}

/// Runs \p Work on a large stack, and says whether it ended without a crash.
static bool survives(function_ref<void()> Work) {
  CrashRecoveryContext Recovery;
  Recovery.DumpStackAndCleanupOnFailure = true;
  return Recovery.RunSafelyOnThread(Work, limits::StackBytes);
}

int kernelcc::compileToFiles(Expected<Invocation> Request,
                             IntrusiveRefCntPtr<vfs::FileSystem> Files,
                             ArrayRef<const char *> CommandLine) {
  errs().enable_colors(errs().has_colors());
  if (!Request) {
    printError(Request.takeError(), errs());
    return 1;
  }
  if (std::optional<bool> Colors = Request->Diagnostics.Colors)
    errs().enable_colors(*Colors);
  cleanUpOnInterrupt();
  exitWhenOutOfMemory();
  setBugReportMsg("");
  EnablePrettyStackTrace();
  CrashRecoveryContext::Enable();

  std::optional<std::vector<OutputFile>> Outputs;
  if (!survives([&] { Outputs = compile(*Request, Files, errs()); })) {
    printError(createStringError("internal compiler error"), errs());
    survives([&] { writeReproducer(*Request, Files, CommandLine); });
    abandonTools();
    sys::Process::Exit(InternalErrorStatus, /*NoCleanup=*/true);
  }
  if (!Outputs)
    return 1;
  Error Failure = writeOutputs(*Outputs);
  if (!Failure)
    return 0;
  printError(std::move(Failure), errs());
  return 1;
}
