#include "driver/Compilation.h"
#include "driver/Reporter.h"
#include "driver/Version.h"
#include "driver/library/Guarded.h"
#include "driver/library/kernelcc.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace kernelcc;

struct kernelcc_result { // NOLINT(readability-identifier-naming)
  std::string Diagnostics;
  std::vector<OutputFile> Outputs;
  /// One for each of Outputs.
  std::vector<kernelcc_file> Views;

  const kernelcc_file *find(OutputFile::RoleKind Role) const {
    for (auto [Output, View] : zip_equal(Outputs, Views))
      if (Output.Role == Role)
        return &View;
    return nullptr;
  }
};

using FileSystemRef = IntrusiveRefCntPtr<vfs::FileSystem>;

static Expected<FileSystemRef> makeFileSystem(ArrayRef<kernelcc_file> Files,
                                              bool ReadsDisk) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->setCurrentWorkingDirectory("/");
  FileSystemRef All = Memory;
  if (ReadsDisk) {
    auto Overlay = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
        vfs::createPhysicalFileSystem());
    Overlay->pushOverlay(Memory);
    All = Overlay;
  }
  for (const kernelcc_file &File : Files) {
    if (!File.name || !*File.name || (!File.data && File.size))
      return createStringError("a file has no name or no data");
    StringRef Bytes(static_cast<const char *>(File.data), File.size);
    if (!Memory->addFile(File.name, 0,
                         MemoryBuffer::getMemBufferCopy(Bytes, File.name)))
      return createStringError("'" + Twine(File.name) +
                               "' clashes with an earlier file or its folder");
  }
  return All;
}

static Expected<Invocation> makeRequest(ArrayRef<const char *> Arguments,
                                        vfs::FileSystem &Files) {
  Expected<Invocation> Request = parseCommandLine(Arguments, Files);
  if (!Request)
    return Request;
  if (any_of(Request->Inputs, [](const Input &In) { return In.Path == "-"; }))
    return createStringError("the library doesn't read standard input");
  if (Request->CodeGen.Verbose)
    return createStringError("the library doesn't print; use -### for -v");
  if (Request->ReflectionPath.empty())
    Request->ReflectionPath = "-";
  Request->ClangOptions.insert(Request->ClangOptions.end(),
                               {"-Xclang", "-disable-pragma-debug-crash"});
  return Request;
}

static kernelcc_status run(ArrayRef<const char *> Arguments,
                           FileSystemRef Files, kernelcc_result &Result,
                           raw_ostream &Log) {
  Expected<Invocation> Request = makeRequest(Arguments, *Files);
  if (!Request) {
    printError(Request.takeError(), Log);
    return KERNELCC_ERROR;
  }
  Log.enable_colors(Request->Diagnostics.Colors.value_or(false));
  auto Outputs = compile(*Request, std::move(Files), Log);
  if (!Outputs)
    return KERNELCC_ERROR;
  Result.Outputs = std::move(*Outputs);
  for (const OutputFile &Output : Result.Outputs)
    Result.Views.push_back(
        {Output.Path.c_str(), Output.Bytes.c_str(), Output.Bytes.size()});
  return KERNELCC_SUCCESS;
}

unsigned kernelcc_api_version() { return KERNELCC_API_VERSION; }
const char *kernelcc_version() { return KERNELCC_VERSION; }

kernelcc_status kernelcc_compile(const char *const *Arguments,
                                 size_t ArgumentCount,
                                 const kernelcc_file *Files, size_t FileCount,
                                 unsigned Flags, kernelcc_result **Result) {
  if (!Result)
    return KERNELCC_INVALID_ARGUMENT;
  *Result = new kernelcc_result;
  raw_string_ostream Log((*Result)->Diagnostics);
  auto Fail = [&](Error E, kernelcc_status Status) {
    printError(std::move(E), Log);
    return Status;
  };
  ArrayRef<const char *> Words(Arguments, ArgumentCount);
  if ((!Arguments && ArgumentCount) || (!Files && FileCount) ||
      is_contained(Words, nullptr) || Flags & ~KERNELCC_READ_DISK)
    return Fail(createStringError("a pointer is null, or a flag is unknown"),
                KERNELCC_INVALID_ARGUMENT);

  kernelcc_status Status = KERNELCC_SUCCESS;
  Error Fault = runGuarded([&] {
    auto All = makeFileSystem({Files, FileCount}, Flags & KERNELCC_READ_DISK);
    Status = All ? run(Words, *All, **Result, Log)
                 : Fail(All.takeError(), KERNELCC_INVALID_ARGUMENT);
  });
  return Fault ? Fail(std::move(Fault), KERNELCC_INTERNAL_ERROR) : Status;
}

const kernelcc_file *kernelcc_result_module(const kernelcc_result *Result) {
  return Result ? Result->find(OutputFile::Main) : nullptr;
}

const kernelcc_file *kernelcc_result_output(const kernelcc_result *Result,
                                            size_t Index) {
  return Result && Index < Result->Views.size() ? &Result->Views[Index]
                                                : nullptr;
}

const char *kernelcc_result_reflection(const kernelcc_result *Result) {
  const kernelcc_file *File =
      Result ? Result->find(OutputFile::Reflection) : nullptr;
  return File ? static_cast<const char *>(File->data) : nullptr;
}

const char *kernelcc_result_diagnostics(const kernelcc_result *Result) {
  return Result ? Result->Diagnostics.c_str() : "";
}

void kernelcc_result_free(kernelcc_result *Result) { delete Result; }
