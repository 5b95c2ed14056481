"""Benchmarks `tunedb tune` with cuBLASLt on an NVIDIA GPU. It needs nvcc.

Usage: blas.py FOLDER [layers] [between]. Results go to the empty FOLDER.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(sys.argv[1])
# The weights (M, K) of Llama 3 8B, and of one rank of eight of Llama 3 70B.
WEIGHTS = [(6144, 4096), (4096, 4096), (28672, 4096), (4096, 14336),
           (1280, 8192), (8192, 1024), (7168, 8192), (8192, 3584)]
TOKENS = [1, 16, 64, 128, 256, 512, 2048, 8192]
BETWEEN_COUNT = 50


def run(command, text=None):
    """Gives what it printed, and how long it took."""
    start = time.monotonic()
    done = subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE)
    return done.stdout, time.monotonic() - start


def tune(name, sizes, *options):
    log = FOLDER / f"{name}.txt"
    log.write_text("".join(f"gemm bf16 m={m} n={n} k={k} transA=true\n" for m, n, k in sizes))
    output, seconds = run([ROOT / "build/bin/tunedb", "tune", log, "--library", "cublaslt",
                           "-o", FOLDER / name, "--json", *options])
    (FOLDER / f"{name}.json").write_text(output)
    return json.loads(output), seconds


def rival(mode, lines):
    text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    output, seconds = run([FOLDER / "blas_rival", mode], text)
    return [line.split() for line in output.splitlines()], seconds


def duel(name, lines):
    times = [list(map(float, line)) for line in rival("duel", lines)[0]]
    (FOLDER / f"{name}-duels.json").write_text(json.dumps(list(zip(lines, times))))
    return times


def size_of(problem):
    return tuple(int(re.search(rf" {name}=(\d+)", problem)[1]) for name in "mnk")


def report(title, times):
    gains = [100 * (line[0] / line[1] - 1) for line in times]
    print(f"{title}: {len(gains)} sizes, gain {statistics.mean(gains):.1f}% in the mean, from "
          f"{min(gains):.1f}% to {max(gains):.1f}%; {sum(gain > 4 for gain in gains)} over 4%, "
          f"{sum(line[1] > 1.02 * line[0] for line in times)} over 2% slower")


def layers():
    sizes = [(m, n, k) for m, k in WEIGHTS for n in TOKENS]
    tuned, seconds = tune("layers", sizes)
    plain, plain_seconds = rival("plain", sizes)
    winners = {size_of(entry["problem"]): entry["solution"] for entry in tuned["problems"]}
    times = duel("layers", [(*size, winners[size] or "default", line[0])
                            for size, line in zip(sizes, plain)])
    print(f"{tuned['product']}: {sum(int(line[1]) for line in plain)} candidates")
    report("all layers", times)
    report("those with a winner", [line for size, line in zip(sizes, times) if winners[size]])
    report("the others, against themselves",
           [line for size, line in zip(sizes, times) if not winners[size]])
    behind = statistics.mean(100 * (line[1] / line[2] - 1) for line in times)
    print(f"tune {seconds:.2f} s, plain loop {plain_seconds:.2f} s: {seconds / plain_seconds:.2f} "
          f"of its time, with winners {behind:+.2f}% slower in the mean")


def between():
    tuned, seconds = tune("ladders", [(m, 1, k) for m, k in WEIGHTS], "--range", "n=1..8192")
    gaps = [(size_of(gap["lower"]), size_of(gap["upper"])[1], gap["solution"])
            for gap in tuned["between"]]
    served = sum(upper - lower[1] - 1 for lower, upper, _ in gaps)
    print(f"{len(tuned['rungs'])} rungs in {seconds:.1f} s; {len(gaps)} gaps serve {served} sizes")
    chance = random.Random(1)
    lines = set()
    while len(lines) < min(BETWEEN_COUNT, served):
        (m, lower, k), upper, solution = chance.choice(gaps)
        lines.add((m, chance.randrange(lower + 1, upper), k, solution))
    report("between rungs", duel("between", sorted(lines)))


FOLDER.mkdir(parents=True, exist_ok=True)
run(["nvcc", "-O2", "-std=c++17", "-arch=native", ROOT / "tests/bench/blas_rival.cu", "-lcublasLt",
     "-o", FOLDER / "blas_rival"])
for part in (layers, between):
    if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
        part()
