"""Writes kernels of random control flow, runs them, and checks them against Python.

usage: random_flow.py FOLDER SEED KERNELS COMPILER-ARGUMENT...
"""

import json
import random
import struct
import subprocess
import sys
from pathlib import Path

ITEMS, STEPS, MASK = 16, 60, 0xFFFFFFFF


def make_graph(rng):
    """Each block's successors. The last block ends the kernel."""
    size = rng.randint(3, 18)
    backwards = rng.choice([0, 0.1, 0.2, 0.4])
    reach = rng.choice([2, 4, size])

    def target(block):
        if rng.random() < backwards:
            return rng.randint(max(0, block - reach), block)
        return rng.randint(block + 1, min(size, block + reach))

    graph = []
    for block in range(size):
        targets = [block + 1] + [target(block) for _ in range(rng.choice([0, 1, 1, 1, 3]))]
        if rng.random() < 0.25:
            targets[0] = rng.randint(block + 1, size)
        graph.append(targets)
    return graph


def source(name, graph):
    """Only a block's first successor is sure to lead on, so it is taken once fuel runs out."""
    lines = [
        f"kernel void {name}(global uint *out) {{",
        f"uint id = get_global_id(0), x = id, y = 1, fuel = {STEPS};",
    ]
    for block, targets in enumerate(graph):
        lines.append(f"b{block}: x = x * 2654435761u + {block} + y; out[{ITEMS} + id] ^= x;")
        if block % 3 == 0:
            lines.append("y = x >> 9;")
        if len(targets) > 1:
            lines.append(f"fuel -= fuel != 0; switch ((x >> 20) % {len(targets)} * (fuel != 0)) {{")
            lines += [f"case {i}: goto b{to};" for i, to in enumerate(targets) if i]
            lines.append("}")
        lines.append(f"goto b{targets[0]};")
    lines.append(f"b{len(graph)}: " + ("out[id] = x + y;" if len(graph) % 2 else ";") + "}")
    return "\n".join(lines) + "\n"


def interpret(graph, x):
    block, y, fuel, trace = 0, 1, STEPS, 0
    while block < len(graph):
        x = (x * 2654435761 + block + y) & MASK
        trace ^= x
        if block % 3 == 0:
            y = x >> 9
        targets = graph[block]
        if len(targets) > 1:
            fuel -= fuel != 0
        block = targets[(x >> 20) % len(targets) * (fuel != 0)]
    return (x + y) & MASK if len(graph) % 2 else 0, trace


def main():
    folder, rng = Path(sys.argv[1]), random.Random(int(sys.argv[2]))
    graphs = {f"k{i}": make_graph(rng) for i in range(int(sys.argv[3]))}
    folder.mkdir(exist_ok=True)
    (folder / "flow.cl").write_text("".join(source(*each) for each in graphs.items()))
    launches = [
        {
            "kernel": name,
            "global": [ITEMS],
            "args": [{"buffer": 8 * ITEMS, "output": name}],
        }
        for name in graphs
    ]
    (folder / "launch.json").write_text(json.dumps({"launches": launches}))
    for command in (
        [*sys.argv[4:], "flow.cl", "-o", "flow.spv"],
        ["spirv-val", "--target-env", "vulkan1.2", "flow.spv"],
        ["kernelcc-run", "flow.spv", "launch.json"],
    ):
        subprocess.run(command, cwd=folder, check=True, timeout=120)
    wrong = []
    for name, graph in graphs.items():
        results, traces = zip(*(interpret(graph, item) for item in range(ITEMS)), strict=True)
        if struct.unpack(f"<{2 * ITEMS}I", (folder / name).read_bytes()) != results + traces:
            wrong.append(name)
    sys.exit(f"wrong results in {wrong}" if wrong else 0)


main()
