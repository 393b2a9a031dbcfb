# ruff: noqa: F821
"""Configures lit. Start it through build/bin/kernelcc-lit, which sets up the tools."""

import atexit
import os
import shlex
import shutil
import sys
import tempfile

import lit.formats
import lit.util


def plain(folder):
    """lit puts paths into commands unquoted, so one with a space goes by way of a link."""
    if shlex.quote(folder) == folder:
        return folder
    links = tempfile.mkdtemp(prefix="kernelcc-lit-", dir="/tmp")
    atexit.register(shutil.rmtree, links)
    os.symlink(folder, f"{links}/link")
    lit.util.abs_path_preserve_drive = os.path.abspath  # Its own resolves links.
    return f"{links}/link"


root = plain(os.path.dirname(os.path.dirname(__file__)))
build = plain(lit_config.params["build"])

config.name = "kernelcc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".clcpp", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(root, "test")
config.test_exec_root = os.path.join(build, "test")

drivers = ("OCL_ICD_VENDORS", "VK_ICD_FILENAMES", "VK_DRIVER_FILES")
for name in ("PATH", "HOME", "ASAN_OPTIONS", "UBSAN_OPTIONS", *drivers):
    if name in os.environ:
        config.environment[name] = os.environ[name]
if "ASAN_OPTIONS" in os.environ:
    config.available_features.add("asan")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["KERNELCC_VALIDATE"] = "1"

config.substitutions += [
    # Packaged LLVM has no assertions, so tests check the IR after every pass.
    ("%kernelcc", "kernelcc --verify-each"),
    ("%python", shlex.quote(sys.executable)),
    ("%build", build),
    ("%root", root),
]
