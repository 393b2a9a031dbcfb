"""Prints the page at a path, with an optional #fragment, as headless Chromium has drawn it."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
]

path, _, fragment = sys.argv[1].partition("#")
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    command = ["chromium", *FLAGS, f"--user-data-dir={profile}"]
    command += ["--no-sandbox"] * (os.geteuid() == 0)
    url = f"{Path(path).resolve().as_uri()}#{fragment}"
    page = subprocess.run([*command, url], capture_output=True, check=True, timeout=300).stdout
# What is drawn comes before the scripts.
drawn = page.partition(b"<body>")[2].partition(b"<script")[0]
sys.stdout.buffer.write(re.sub(rb"(<(?:div|tr|h2|details)\b)", rb"\n\1", drawn))
