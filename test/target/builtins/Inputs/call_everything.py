"""Reads preprocessed OpenCL C headers, and prints a call of each function that they declare."""

import re
import sys

UNSUPPORTED = re.compile(r"pipe|queue|ndrange|clk_event|reserve_id|depth_t|intel_\w+\(.*image")
PROTOTYPE = re.compile(r"\s*([\w ]+?)\s+(\w+)\s*\(([^()]*)\)\s*")
TYPE_NAME = r"(u?(char|short|int|long)|half|float|double)\d*|\w+_t|memory_\w+|cl_\w+"
PARAMETER_NAME = re.compile(rf"\b(?!({TYPE_NAME})\b)\w+\s*$")

text = re.sub(r"^#.*|__attribute__\s*\(\(.*?\)\)+", " ", sys.stdin.read(), flags=re.MULTILINE)
print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
for number, declaration in enumerate(text.replace("\n", " ").split(";")):
    found = PROTOTYPE.fullmatch(declaration)
    if not found or UNSUPPORTED.search(declaration):
        continue
    result, name, parameters = found.groups()
    types = [PARAMETER_NAME.sub("", each).strip() for each in parameters.split(",")]
    declared = [f"{each} p{i}" for i, each in enumerate(types) if each]
    passed = ", ".join(f"p{i}" for i in range(len(declared)))
    print(f"{result} f{number}({', '.join(declared)}) {{ return {name}({passed}); }}")
