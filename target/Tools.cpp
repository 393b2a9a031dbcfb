#include "target/Tools.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <future>
#include <mutex>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace kernelcc;

static constexpr unsigned DefaultTimeoutSeconds = 1800;
static constexpr StringLiteral LogName = ".messages";

namespace {
/// What abandonTools() must clear up.
struct Outstanding {
  /// Memory may run out, and end the program, while it is held.
  std::recursive_mutex Lock;
  StringSet<> Folders;
  std::set<pid_t> Children;
};
} // namespace

static Outstanding &outstanding() {
  static auto *Instance = new Outstanding; // Outlives threads at exit.
  return *Instance;
}

void kernelcc::abandonTools() {
  Outstanding &State = outstanding();
  State.Lock.lock();
  for (pid_t Child : State.Children) {
    kill(Child, SIGKILL);
    waitpid(Child, nullptr, 0);
  }
  for (StringRef Folder : State.Folders.keys())
    sys::fs::remove_directories(Folder);
}

/// The file that holds this code: a program, or the library.
static std::string ownPath() {
  Dl_info Info{};
  SmallString<128> Path;
  dladdr(reinterpret_cast<void *>(&ownPath), &Info);
  if (StringRef(Info.dli_fname).contains("libkernelcc.so") &&
      !sys::fs::real_path(Info.dli_fname, Path))
    return Path.str().str();
  return sys::fs::getMainExecutable(nullptr, nullptr);
}

Expected<std::string> kernelcc::findTool(const Tool &Wanted) {
  if (std::optional<std::string> Named =
          sys::Process::GetEnv(Wanted.Variable)) {
    ErrorOr<std::string> Found =
        Named->empty() ? *Named : sys::findProgramByName(*Named);
    if (!Found || !sys::fs::can_execute(*Found))
      return createStringError("cannot run '" + *Named + "', which " +
                               Wanted.Variable + " names as " + Wanted.Name);
    return *Found;
  }
  std::string Folder = sys::path::parent_path(ownPath()).str();
  if (auto Beside = sys::findProgramByName(
          Wanted.Name, {Folder, Folder + "/../libexec/kernelcc"}))
    return *Beside;
  if (auto OnPath = sys::findProgramByName(Wanted.Name))
    return *OnPath;
  return createStringError("cannot find " + Wanted.Name + "; install " +
                           Wanted.Origin + ", or set " + Wanted.Variable +
                           " to the program");
}

Expected<ScratchFolder> ScratchFolder::create() {
  std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
  SmallString<128> Path;
  if (std::error_code EC = sys::fs::createUniqueDirectory("kernelcc", Path))
    return createStringError("cannot create the scratch folder '" + Path +
                             "': " + EC.message());
  sys::fs::make_absolute(Path);
  outstanding().Folders.insert(Path);
  return ScratchFolder(Path.str().str());
}

ScratchFolder::~ScratchFolder() {
  if (Path.empty())
    return;
  std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
  sys::fs::remove_directories(Path);
  outstanding().Folders.erase(Path);
}

bool ScratchFolder::contains(StringRef Name) const {
  return sys::fs::exists(Path + "/" + Name);
}

Error ScratchFolder::write(StringRef Name, StringRef Bytes) const {
  std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
  std::string File = (Path + "/" + Name).str();
  std::error_code EC;
  raw_fd_ostream OS(File, EC);
  if (!EC) {
    (OS << Bytes).flush();
    EC = OS.error();
    OS.clear_error();
  }
  return EC ? createStringError("cannot write '" + File + "': " + EC.message())
            : Error::success();
}

Expected<std::string> ScratchFolder::read(StringRef Name) const {
  auto Buffer = MemoryBuffer::getFile(Path + "/" + Name);
  if (!Buffer)
    return createFileError(Name, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

/// LLVM's ExecuteNoWait can't set a working directory, and times out through
/// a signal handler that threads would share.
static Expected<pid_t> spawn(ArrayRef<std::string> Command,
                             const ScratchFolder &Folder) {
  std::vector<char *> Argv;
  for (const std::string &Argument : Command)
    Argv.push_back(const_cast<char *>(Argument.c_str()));
  Argv.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_init(&Attributes);
  auto Destroy = make_scope_exit([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });
  posix_spawn_file_actions_addchdir_np(&Actions, Folder.path().c_str());
  posix_spawn_file_actions_addopen(&Actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&Actions, 1, LogName.data(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&Actions, 1, 2);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);

  std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
  pid_t Child = 0;
  if (int Code = posix_spawn(&Child, Argv[0], &Actions, &Attributes,
                             Argv.data(), environ))
    return createStringError("cannot run '" + Command[0] +
                             "': " + strerror(Code));
  outstanding().Children.insert(Child);
  return Child;
}

/// Returns the child's wait status, or nothing if it had to be stopped.
static std::optional<int> await(pid_t Child, unsigned TimeoutSeconds) {
  std::future<void> Ended = std::async(std::launch::async, [Child] {
    siginfo_t Info;
    sys::RetryAfterSignal(-1, waitid, P_PID, Child, &Info, WEXITED | WNOWAIT);
  });
  bool Hangs = Ended.wait_for(std::chrono::seconds(TimeoutSeconds)) ==
               std::future_status::timeout;
  if (Hangs)
    kill(Child, SIGKILL);
  Ended.wait();
  std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
  outstanding().Children.erase(Child);
  int Status = 0;
  waitpid(Child, &Status, 0);
  return Hangs ? std::nullopt : std::optional(Status);
}

Expected<ToolResult> kernelcc::runTool(const Tool &Wanted,
                                       ArrayRef<std::string> Arguments,
                                       const ScratchFolder &Folder,
                                       bool Verbose) {
  Expected<std::string> Program = findTool(Wanted);
  if (!Program)
    return Program.takeError();
  SmallString<128> Absolute(*Program);
  sys::fs::make_absolute(Absolute);
  std::vector<std::string> Command = {Absolute.str().str()};
  append_range(Command, Arguments);
  if (Verbose) {
    std::lock_guard<std::recursive_mutex> Guard(outstanding().Lock);
    for (const std::string &Argument : Command)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/false);
    errs() << '\n';
  }

  unsigned TimeoutSeconds = DefaultTimeoutSeconds;
  if (auto Given = sys::Process::GetEnv("KERNELCC_TOOL_TIMEOUT");
      Given && StringRef(*Given).getAsInteger(10, TimeoutSeconds))
    return createStringError("KERNELCC_TOOL_TIMEOUT must be in whole seconds");
  Expected<pid_t> Child = spawn(Command, Folder);
  if (!Child)
    return Child.takeError();
  std::optional<int> Status = await(*Child, TimeoutSeconds);
  if (!Status)
    return createStringError(Wanted.Name + " did not finish in " +
                             Twine(TimeoutSeconds) +
                             " s; KERNELCC_TOOL_TIMEOUT sets that limit");
  Expected<std::string> Messages = Folder.read(LogName);
  if (!Messages)
    return Messages.takeError();
  if (WIFSIGNALED(*Status))
    return createStringError(Wanted.Name + " was ended by a signal (" +
                             strsignal(WTERMSIG(*Status)) + ")" +
                             (Messages->empty() ? "" : ": ") +
                             StringRef(*Messages).split('\n').first);
  return ToolResult{WEXITSTATUS(*Status), std::move(*Messages)};
}

Expected<std::string>
kernelcc::convertWithTool(const Tool &Wanted,
                          std::vector<std::string> Arguments, StringRef Input,
                          bool Verbose) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  if (Error E = Folder->write("input", Input))
    return E;
  Arguments.insert(Arguments.end(), {"input", "-o", "output"});
  Expected<ToolResult> Result = runTool(Wanted, Arguments, *Folder, Verbose);
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0 || !Folder->contains("output"))
    return createStringError(Wanted.Name + " failed with exit status " +
                             Twine(Result->Status) + ": " +
                             StringRef(Result->Messages).trim());
  return Folder->read("output");
}
