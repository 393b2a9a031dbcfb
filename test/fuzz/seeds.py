"""Writes first inputs for each fuzzer: seeds.py FOLDER. Source build/env.sh first."""

import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
DEVICES = ["gen9", "gen12", "xe-hpg", "xe-hpc"]  # In the simulator's order


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def compiled(kernel, *options):
    source = TESTS / "fuzz/Inputs/kernels.cl"
    return output_of("kernelcc", source, f"-DKERNEL={kernel}", "-cl-std=CL3.0", "-o", "-", *options)


def main():
    root = Path(sys.argv[1])
    for name in ("target-file", "launch-file", "reflection", "visa", "zebin"):
        (root / name).mkdir(parents=True, exist_ok=True)
    for file in [*TESTS.parent.glob("target/*.yaml"), *TESTS.rglob("*.yaml")]:
        shutil.copy(file, root / "target-file")
    for file in TESTS.rglob("*.json"):
        shutil.copy(file, root / "launch-file")
    for kernel in range(4):
        for target in ("vulkan1.2", "gen12"):
            module = compiled(kernel, "-target", target, "-cl-kernel-arg-info")
            (root / f"reflection/{target}-{kernel}").write_bytes(module)
        for number, device in enumerate(DEVICES):
            if (kernel, device) == (1, "xe-hpc"):  # It has no images.
                continue
            zebin = root / f"zebin/{device}-{kernel}"
            zebin.write_bytes(compiled(kernel, "-target", device, "--emit=zebin"))
            info, text = (
                output_of("llvm-objcopy", f"--dump-section={section}=-", zebin, "/dev/null")
                for section in (".ze_info", ".visaasm.k")
            )
            (root / f"visa/{zebin.name}").write_bytes(b"%d%s\0%s" % (number, info, text))


if __name__ == "__main__":
    main()
