include "llvm/Option/OptParser.td"

// Options with this flag go to Clang's driver as they are.
def ForClang : OptionFlag;

class Section<string title> : OptionGroup<title>, HelpText<title>;
def output : Section<"Choosing the output">;
def language : Section<"Language and preprocessor">;
def opencl : Section<"OpenCL build options">;
def codegen : Section<"Code generation">;
def messages : Section<"Diagnostics">;
def build : Section<"For build systems">;
def inspect : Section<"Looking inside">;

class Switch<string name, OptionGroup group, string help>
    : Flag<["--"], name>, Group<group>, HelpText<help>;
class Short<string name, OptionGroup group, string help>
    : Flag<["-"], name>, Group<group>, HelpText<help>;
class ShortValue<string name, string value, OptionGroup group, string help>
    : JoinedOrSeparate<["-"], name>, MetaVarName<value>, Group<group>, HelpText<help>;
class Attached<string name, string value, OptionGroup group, string help>
    : Joined<["-"], name>, MetaVarName<value>, Group<group>, HelpText<help>;
class OpenCL<string name, string help>
    : Short<"cl-"#name, opencl, help>, Flags<[ForClang]>;
// --name=value and --name value
multiclass Long<string name, string value, OptionGroup group, string help> {
  def NAME : Joined<["--"], name#"=">, MetaVarName<value>, Group<group>, HelpText<help>;
  def NAME#_separate : Separate<["--"], name>, Alias<!cast<Option>(NAME)>, Flags<[HelpHidden]>;
}
class Same<Option other> : Alias<other>, Flags<[HelpHidden]>;

def target : Separate<["-", "--"], "target">, MetaVarName<"<name|file>">, Group<output>,
  HelpText<"Compile for a built-in target, or for a .yaml target file">;
def : Joined<["--", "-"], "target=">, Same<target>;
defm emit : Long<"emit", "<kind>", output, "spirv (the default), llvm, visa, asm or zebin">;
def o : ShortValue<"o", "<file>", output, "Write the output to <file>; '-' is standard output">;
def S : Short<"S", output, "Write SPIR-V or LLVM IR as text">;
def c : Short<"c", output, "Compile each source to bitcode that links later">;
def E : Short<"E", output, "Only preprocess">;
def fsyntax_only : Short<"fsyntax-only", output, "Only check the sources">;
defm kernel : Long<"kernel", "<name>", output, "Keep only this kernel; may be repeated">;
defm reflect : Long<"reflect", "<file>", output, "Describe the kernels and their arguments as JSON">;
def report : Switch<"report", output, "Print each kernel's SIMD width, registers, spills and size">;
def report_file : Joined<["--"], "report=">, MetaVarName<"<file>">, Group<output>,
  HelpText<"Write that to <file>; a .json or .html file has every line's figures too">;

def x : ShortValue<"x", "<language>", language, "Take the inputs that follow as cl, clcpp, esimd or ir">;
let Flags = [ForClang] in {
def D : ShortValue<"D", "<macro>[=<value>]", language, "Define a macro">;
def U : ShortValue<"U", "<macro>", language, "Undefine a macro">;
def I : ShortValue<"I", "<folder>", language, "Look for headers in <folder>">;
def isystem : ShortValue<"isystem", "<folder>", language, "Like -I, without warnings">;
def iquote : ShortValue<"iquote", "<folder>", language, "Like -I, for quoted names only">;
def include_file : ShortValue<"include", "<file>", language, "Include <file> before each source">;
def dM : Short<"dM", language, "With -E, print the macros">;
def P : Short<"P", language, "With -E, leave out line markers">;

def cl_std : Attached<"cl-std=", "<version>", opencl,
  "CL1.2 (the default), CL1.0, CL1.1, CL2.0, CL3.0, CLC++ or CLC++2021; for ESIMD, c++17 or c++20">;
def ffp_contract : Attached<"ffp-contract=", "<on|off|fast>", codegen, "Whether a*b+c may be fused">;
def ferror_limit : Attached<"ferror-limit=", "<n>", messages, "Stop after <n> errors">;
}
def : Joined<["-"], "std=">, Same<cl_std>;
def cl_denorms_are_zero : OpenCL<"denorms-are-zero", "Subnormal floats may be flushed">;
def cl_fast_relaxed_math : OpenCL<"fast-relaxed-math", "Finite and unsafe maths, and the hardware's functions">;
def cl_finite_math_only : OpenCL<"finite-math-only", "Assume no NaN or infinity">;
def cl_rounded_divide_sqrt : OpenCL<"fp32-correctly-rounded-divide-sqrt", "Round float division and sqrt correctly">;
def cl_kernel_arg_info : OpenCL<"kernel-arg-info", "Keep the types and qualifiers of kernel arguments">;
def cl_mad_enable : OpenCL<"mad-enable", "Allow a less accurate a*b+c">;
def cl_no_signed_zeros : OpenCL<"no-signed-zeros", "Ignore the sign of zero">;
def cl_single_precision_constant : OpenCL<"single-precision-constant", "Take 1.0 as a float">;
def cl_uniform_work_group_size : OpenCL<"uniform-work-group-size", "Assume that work-groups divide the range">;
def cl_unsafe_math_optimizations : OpenCL<"unsafe-math-optimizations", "Allow maths that breaks IEEE 754's rules">;
def cl_strict_aliasing : Short<"cl-strict-aliasing", opencl, "Assume that accesses of different types don't overlap">;
def cl_opt_disable : Short<"cl-opt-disable", opencl, "The same as -O0">;
def cl_no_subgroup_ifp : Short<"cl-no-subgroup-ifp", opencl, "Accepted: no target promises that sub-groups progress independently">;

def O : Attached<"O", "<level>", codegen, "Optimise: -O0 to -O3; the default is -O2">;
def g : Short<"g", codegen, "Keep source lines in the output">;
def : Flag<["-"], "gline-tables-only">, Same<g>;
def g0 : Flag<["-"], "g0">, Flags<[HelpHidden]>;
defm simd : Long<"simd", "<width>", codegen, "Force the SIMD width of vISA">;
defm grf : Long<"grf", "<count>", codegen, "Force the registers per thread of vISA">;
def : Flag<["-"], "cl-intel-256-GRF-per-thread">, Same<grf>, AliasArgs<["256"]>;
def large_buffers : Switch<"large-buffers", codegen, "Allow buffers of more than 4 GB in vISA">;
def : Flag<["-"], "cl-intel-greater-than-4GB-buffer-required">, Same<large_buffers>;
def j : ShortValue<"j", "<n>", codegen, "Finalize <n> kernels at once; the default is one per core">;

def W : Attached<"W", "<warning>", messages, "Clang's warnings, -Werror, -Wspill and -Wno-array-in-memory">;
def w : Short<"w", messages, "No warnings">;
def Rpass : Attached<"Rpass=", "<regex>", messages, "Say what these passes did; -Rpass means all">;
def Rpass_missed : Attached<"Rpass-missed=", "<regex>", messages, "Say what they didn't do, and why">;
def Rpass_analysis : Attached<"Rpass-analysis=", "<regex>", messages, "Say what they found">;
def : Flag<["-"], "Rpass">, Same<Rpass>, AliasArgs<[".*"]>;
def : Flag<["-"], "Rpass-missed">, Same<Rpass_missed>, AliasArgs<[".*"]>;
def : Flag<["-"], "Rpass-analysis">, Same<Rpass_analysis>, AliasArgs<[".*"]>;
def fcolor_diagnostics : Short<"fcolor-diagnostics", messages, "Use colours even if not on a terminal">;
def fno_color_diagnostics : Short<"fno-color-diagnostics", messages, "Use no colours">;

def MD : Short<"MD", build, "Also write a Make rule that lists the headers and target files read">;
def : Flag<["-"], "MMD">, Same<MD>;
def MF : ShortValue<"MF", "<file>", build, "Write the rule to <file>">;
def MT : ShortValue<"MT", "<name>", build, "The rule's target, as written">;
def MQ : ShortValue<"MQ", "<name>", build, "The rule's target, escaped for Make">;
def MP : Short<"MP", build, "Add an empty rule for each header">;
defm embed : Long<"embed", "<file.h>", build, "Also write a C header with the module and its kernels' arguments">;

def help : Switch<"help", inspect, "Print this help">;
def : Flag<["-"], "h">, Same<help>;
def version : Switch<"version", inspect, "Print the version">;
def doctor : Switch<"doctor", inspect, "Say which outside tools were found, and what needs them">;
def list_targets : Switch<"list-targets", inspect, "List the built-in targets">;
def print_target : Switch<"print-target", inspect, "Print the target as one file">;
def print_pipeline : Switch<"print-pipeline", inspect, "Print the passes that would run">;
defm disable_pass : Long<"disable-pass", "<name>", inspect, "Leave out an optional pass">;
defm print_after : Long<"print-after", "<name>", inspect, "Print the IR after each run of a pass">;
def verify_each : Switch<"verify-each", inspect, "Check the IR after every pass">;
def ftime_trace : Short<"ftime-trace", inspect, "Write a Chrome trace of the compile beside the output">;
def ftime_trace_file : Attached<"ftime-trace=", "<file>", inspect, "Write that trace to <file>">;
def dry_run : Short<"###", inspect, "Print the steps, and don't take them">;
def v : Short<"v", inspect, "Print the steps as they are taken">;
def rest : Option<["--"], "", KIND_REMAINING_ARGS>;
