#include "driver/programs/Clspv.h"
#include "driver/programs/Process.h"
#include "target/TargetLoader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace kernelcc;

static constexpr StringLiteral BaseTarget = "vulkan1.1";
static constexpr StringLiteral TargetPath = "/<kernelcc-clspv>/clspv.yaml";
static constexpr unsigned MinPushBytes = 128, MaxPushBytes = 1 << 16;

/// These ask for what we always do, or allow what we never need.
static constexpr StringLiteral Satisfied[] = {
    "decorate-nonuniform",    "enable-link-options",
    "enable-printf",          "global-offset",
    "inline-entry-points",    "long-vector",
    "max-ubo-size",           "module-constants-in-storage-buffer",
    "rewrite-packed-structs", "std430-ubo-layout",
    "use-native-builtins"};

/// clvk passes these for every program on some drivers, so refusing them would
/// refuse the device.
static constexpr StringLiteral DriverWorkarounds[] = {
    "hack-convert-to-float", "hack-image1d-buffer-bgra", "hack-mul-extended"};

/// The options that mean the same to kernelcc.
static bool isShared(StringRef Word) {
  static constexpr StringLiteral Whole[] = {"-",
                                            "-o",
                                            "-x",
                                            "-w",
                                            "-g",
                                            "-E",
                                            "-v",
                                            "-include",
                                            "--help",
                                            "--version",
                                            "--print-target",
                                            "--verify-each"};
  static constexpr StringLiteral Starts[] = {"-D", "-U", "-I",
                                             "-W", "-O", "-cl-"};
  return !Word.starts_with("-") || is_contained(Whole, Word) ||
         any_of(Starts,
                [&](StringRef Start) { return Word.starts_with(Start); });
}

static SmallVector<StringRef> items(StringRef List) {
  SmallVector<StringRef> Items;
  List.split(Items, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Items;
}

namespace {
/// Methods that take an option return whether they knew it.
class OptionMapper {
public:
  explicit OptionMapper(TargetDescription Base) : T(std::move(Base)) {
    // clvk refuses the capability for these, and names the modes it allows.
    remove({"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"});
    T.Vulkan.RoundingModes = false;
  }
  Expected<Invocation> run(ArrayRef<const char *> Words,
                           vfs::InMemoryFileSystem &Memory);

private:
  void refuse(const Twine &Why) {
    Failure = joinErrors(std::move(Failure),
                         createStringError("'" + Word + "': " + Why));
  }
  void remove(ArrayRef<StringRef> Macros) {
    for (std::vector<std::string> *List : {&T.Extensions, &T.Features})
      erase_if(*List,
               [&](StringRef Name) { return is_contained(Macros, Name); });
  }
  bool isOn();
  unsigned number(unsigned Min);
  std::vector<std::string> choices(ArrayRef<StringRef> Allowed);
  void keepFeatures();

  bool takeTypeOption(StringRef Name);
  bool takeDeviceOption(StringRef Name);
  bool takeCompileOption(StringRef Name);
  bool takeIdleOption(StringRef Name);

  TargetDescription T;
  std::vector<const char *> Arguments = {"-target", TargetPath.data()};
  bool NonUniformGroups = false;
  /// The option being read, and what follows its '='.
  StringRef Word, Value;
  Error Failure = Error::success();
};
} // namespace

bool OptionMapper::isOn() {
  if (Value == "0" || Value.equals_insensitive("false"))
    return false;
  if (!Value.empty() && Value != "1" && !Value.equals_insensitive("true"))
    refuse("the value must be 0 or 1");
  return true;
}

unsigned OptionMapper::number(unsigned Min) {
  unsigned Number = 0;
  if (!to_integer(Value, Number, 10) || Number < Min)
    refuse("the value must be a number of at least " + Twine(Min));
  return Number;
}

std::vector<std::string> OptionMapper::choices(ArrayRef<StringRef> Allowed) {
  std::vector<std::string> Chosen;
  for (StringRef Item : items(Value)) {
    if (!is_contained(Allowed, Item))
      refuse("the values are " + join(Allowed, ", "));
    Chosen.push_back(Item.str());
  }
  return Chosen;
}

void OptionMapper::keepFeatures() {
  SmallVector<StringRef> Wanted = items(Value);
  for (StringRef Feature : Wanted)
    if (!T.has(Feature))
      refuse("'" + Feature + "' is not available");
  erase_if(T.Features,
           [&](StringRef Name) { return !is_contained(Wanted, Name); });
  // Clang insists that these extensions agree with their features.
  for (StringRef Name : {"fp64", "3d_image_writes"})
    if (!T.has("__opencl_c_" + Name.str()))
      remove({"cl_khr_" + Name.str()});
}

bool OptionMapper::takeTypeOption(StringRef Name) {
  if (Name == "fp16") {
    if (!isOn())
      remove({"cl_khr_fp16"});
  } else if (Name == "fp64") {
    if (!isOn())
      remove({"cl_khr_fp64", "__opencl_c_fp64"});
  } else if (Name == "images") {
    if (!isOn())
      remove({"cl_khr_3d_image_writes", "__opencl_c_images",
              "__opencl_c_3d_image_writes", "__opencl_c_read_write_images"});
  } else if (Name == "int8") {
    if (!isOn())
      for (auto *Widths : {&T.Hardware.IntegerWidths, &T.Vulkan.StorageWidths})
        erase(*Widths, 8u);
  } else if (Name == "no-8bit-storage" || Name == "no-16bit-storage") {
    // We use no uniform buffer, and read push constants as words.
    if (is_contained(choices({"ssbo", "ubo", "pushconstant"}), "ssbo"))
      erase(T.Vulkan.StorageWidths, Name == "no-8bit-storage" ? 8u : 16u);
  } else {
    return false;
  }
  return true;
}

bool OptionMapper::takeDeviceOption(StringRef Name) {
  VulkanFigures &Vulkan = T.Vulkan;
  if (Name == "spv-version") {
    T.SpirvVersion = Value;
    if (!is_contained({"1.3", "1.4", "1.5", "1.6"}, Value))
      refuse("the versions are 1.3 to 1.6, which need Vulkan 1.1");
  } else if (Name == "arch" || Name == "physical-storage-buffers") {
    if (Name == "arch" ? Value != "spir" : isOn())
      refuse("only 32-bit logical addressing (-arch=spir) is supported");
  } else if (Name == "max-pushconstant-size") {
    Vulkan.PushConstantBytes = std::min(number(MinPushBytes), MaxPushBytes);
  } else if (Name == "printf-buffer-size") {
    Vulkan.PrintfBufferBytes = number(1);
  } else if (Name == "rounding-mode-rte") {
    append_range(Vulkan.RoundToNearest, choices({"16", "32", "64"}));
  } else if (Name == "denorm-preserve") {
    append_range(Vulkan.KeepSubnormals, choices({"16", "32", "64"}));
  } else if (Name == "denorm-flush-to-zero") {
    append_range(Vulkan.FlushSubnormals, choices({"16", "32", "64"}));
  } else if (Name == "enable-feature-macros") {
    keepFeatures();
  } else {
    return false;
  }
  return true;
}

bool OptionMapper::takeCompileOption(StringRef Name) {
  auto AddIfOn = [&](ArrayRef<const char *> Ours) {
    if (isOn())
      append_range(Arguments, Ours);
  };
  if (Name == "output-format") {
    if (Value == "bc" || Value == "ll")
      Arguments.push_back("-c");
    else if (Value != "spv")
      refuse("the formats are spv, bc and ll");
    if (Value == "ll")
      Arguments.push_back("-S");
  } else if (Name == "cl-arm-non-uniform-work-group-size") {
    NonUniformGroups = isOn();
  } else if (Name == "uniform-workgroup-size") {
    AddIfOn({"-cl-uniform-work-group-size"});
  } else if (Name == "cl-native-math") {
    AddIfOn({"-cl-fast-relaxed-math"});
  } else if (Name == "cl-arm-integer-dot-product") {
    AddIfOn({"-include", "opencl-arm-dot.h"});
  } else {
    return false;
  }
  return true;
}

bool OptionMapper::takeIdleOption(StringRef Name) {
  if (!is_contained(DriverWorkarounds, Name))
    return is_contained(Satisfied, Name);
  if (isOn())
    WithColor::warning(errs(), "kernelcc")
        << "the driver workaround '" << Word << "' is not applied\n";
  return true;
}

Expected<Invocation> OptionMapper::run(ArrayRef<const char *> Words,
                                       vfs::InMemoryFileSystem &Memory) {
  for (const char *Next : Words) {
    Word = Next;
    StringRef Name;
    std::tie(Name, Value) = Word.ltrim('-').split('=');
    if (Word.starts_with("-") &&
        (takeTypeOption(Name) || takeDeviceOption(Name) ||
         takeCompileOption(Name) || takeIdleOption(Name)))
      continue;
    if (isShared(Word))
      Arguments.push_back(Next);
    else
      refuse("kernelcc-clspv has no such option");
  }
  if (Failure)
    return std::move(Failure);

  std::string Text;
  raw_string_ostream OS(Text);
  T.Name = "clspv";
  T.Description = "The device that clspv's options describe";
  printTarget(T, OS);
  Memory.addFile(TargetPath, 0, MemoryBuffer::getMemBufferCopy(Text));
  Expected<Invocation> Request =
      parseCommandLine(Arguments, *vfs::getRealFileSystem());
  if (Request)
    Request->NonUniformGroups = NonUniformGroups;
  return Request;
}

int kernelcc::runAsClspv(ArrayRef<const char *> CommandLine) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  Files->pushOverlay(Memory);
  OptionMapper Options(cantFail(loadTarget(BaseTarget, *Files)));
  return compileToFiles(Options.run(CommandLine.drop_front(), *Memory), Files,
                        CommandLine);
}
