"""Benchmarks tunedb-worker on a GPU. The comparison with cuBLAS or hipBLAS needs PyTorch, and
that with CUB needs nvcc.

Usage: gpu.py FOLDER [throughput] [repeat] [loop] [learned] [scan]. Results files go to the empty FOLDER.
"""

import csv
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(sys.argv[1])
UNSEEN = ROOT / "tests/bench/unseen-problems.txt"
SIZES = [(16, 4096, 4096), (128, 4096, 4096), (256, 256, 256), (512, 768, 3072),
         (1024, 1024, 1024), (3136, 64, 576), (2048, 2048, 2048), (4096, 4096, 4096)]
DEFAULT_SCAN = ("block_size=256,items_per_thread=16,block_scan_algo=using_warp_scan,"
                "lookback_scan_state_alignment=0")


def write(name, lines):
    (FOLDER / name).write_text("".join(f"{line}\n" for line in lines))
    return FOLDER / name


def tune(name, problems, *options, cache=None):
    """Runs the worker, with an empty cache unless one is named."""
    output = FOLDER / f"{name}.debug"
    command = [ROOT / "build/bin/tunedb-worker", "--json", "--problems", problems, "-o", output,
               "--cache", FOLDER / f"{cache or name}-cache", *options]
    start = time.monotonic()
    summary = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    summary["wall"] = time.monotonic() - start
    with output.open() as file:
        summary["table"] = list(csv.DictReader(file, delimiter="\t"))
    return summary


def problem_of(row):
    extras = [f"g={row['G']}"] * (row["G"] != "1")
    extras += [f"trans{side}=true" for side in "AB" if row[f"Trans{side}"] == "True"]
    return " ".join([f"gemm f16 m={row['M']} n={row['N']} k={row['K']}", *extras])


def speeds(run):
    """For each problem in order, the latest TFLOP/s of each config."""
    found = {entry["problem"]: {} for entry in run["problems"]}
    for row in run["table"]:
        found[problem_of(row)][row["PerfConfig"]] = float(row["TFlops"] or 0)
    return list(found.values())


def library_tflops(size):
    import torch

    sets = [[torch.rand(size, size, device="cuda").mul(2).sub(1).half() for _ in range(3)]
            for _ in range(8)]
    events = [torch.cuda.Event(enable_timing=True) for _ in range(41)]
    for turn, event in enumerate(events):
        a, b, c = sets[turn % len(sets)]
        torch.matmul(a, b, out=c)
        event.record()
    torch.cuda.synchronize()
    milliseconds = [start.elapsed_time(end) for start, end in zip(events[10:], events[11:])]
    return 2 * size**3 / statistics.median(milliseconds) / 1e9


def report_rate(title, run, name):
    count = sum(row["Status"] == "ok" and row["Round"] == "1" for row in run["table"])
    compiles = len(list((FOLDER / f"{name}-cache").iterdir())) - 1
    print(f"{title}: {count} measurements and {compiles} compiles in {run['wall']:.1f} s, "
          f"{60 * count / run['wall']:.0f} a minute")


def throughput():
    problems = write("eight.txt", (f"gemm f16 m={m} n={n} k={k}" for m, n, k in SIZES))
    whole = tune("whole", problems, "--space", "exhaustive")
    library = library_tflops(4096)
    report_rate("The whole space", whole, "whole")
    ours = whole["problems"][-1]["tflops"]
    print(f"4096 cubed: {ours:.0f} TFLOP/s, {100 * ours / library:.1f}% of the library's {library:.0f}")
    ran = sorted(config for config, speed in speeds(whole)[-1].items() if speed > 0)
    configs = write("configs.txt", (ran[each * len(ran) // 258] for each in range(258)))
    report_rate("258 configs", tune("listed", problems, "--configs", configs), "listed")


def report_losses(title, losses):
    close = sum(abs(loss) <= 0.02 for loss in losses)
    print(f"{title}: mean {100 * statistics.mean(losses):.2f}%, worst "
          f"{100 * max(losses, key=abs):.1f}%, within 2% on {close} of {len(losses)}")


def compare(title, run, reference):
    pairs = list(zip(run["problems"], reference["problems"], speeds(reference)))
    report_losses(f"{title}, by each run's own timing",
                  [1 - own["tflops"] / other["tflops"] for own, other, _ in pairs])
    report_losses(f"{title}, by the reference's timing of that config",
                  [1 - table.get(own["winner"], own["tflops"]) / other["tflops"]
                   for own, other, table in pairs])


def exhaustive(runs={}):
    if not runs:
        runs["first"] = tune("first", UNSEEN, "--space", "exhaustive")
        print(f"exhaustive: {runs['first']['wall']:.1f} s")
    return runs["first"]


def repeat():
    first = exhaustive()
    compare("A second run", tune("second", UNSEEN, "--space", "exhaustive", cache="first"), first)


def loop():
    for name, options in (("quick", ["--top", "3"]), ("greedy", [])):
        run = tune(name, UNSEEN, "--space", name, *options)
        compare(f"{name} ({run['wall']:.1f} s)", run, exhaustive())


def learned():
    """Both searches start with no kernel compiled, on 120 problems that are not in db/."""
    seeded = random.Random(5)
    widths = [896, 1152, 1536, 1792, 2304, 2560, 3584, 4864, 5120]
    lines = set()
    while len(lines) < 120:
        tokens = round(2 ** seeded.uniform(0, 11))
        lines.add(f"gemm f16 m={tokens} n={seeded.choice(widths)} k={seeded.choice(widths)}"
                  + " transB=true" * (seeded.random() < 0.7))
    problems = write("new.txt", sorted(lines))
    whole, run = (tune(f"new-{space}", problems, "--space", space) for space in ("exhaustive", "learned"))
    print(f"exhaustive: {whole['wall']:.1f} s, {whole['rows']} rows")
    compare(f"learned ({run['wall']:.1f} s, {run['rows']} rows)", run, whole)


def scan():
    program = FOLDER / "rivals"
    subprocess.run(["nvcc", "-O2", "-std=c++17", "-arch=native", "-o", program,
                    ROOT / "tests/bench/scan_rivals.cu"], check=True)
    problems = write("scan.txt", ["scan i32 n=33554432"])
    searched = tune("scan", problems, "--space", "exhaustive")
    times = {row["PerfConfig"]: float(row["MedianNs"] or "inf") for row in searched["table"]}
    winner = searched["problems"][0]["winner"]
    packed = min((config for config in times if config.endswith("alignment=0")), key=times.get)
    configs = {"tuned": winner, "tuned, but packed": winner.rsplit("=", 1)[0] + "=0",
               "the best packed": packed, "default": DEFAULT_SCAN}
    rivals = json.loads(subprocess.run([program], check=True, stdout=subprocess.PIPE).stdout)
    results = {"copy": rivals["copy_ns"], f"CUB {rivals['cub']}": rivals["cub_ns"]}
    for number, (name, config) in enumerate(configs.items()):
        again = tune(f"scan-{number}", problems, "--configs", write("one.txt", [config]), cache="scan")
        own = [row for row in again["table"] if row["PerfConfig"] == config]
        results[f"{name} ({config})"] = float(own[-1]["MedianNs"])
    for name, ns in results.items():
        print(f"{ns / 1e3:6.1f} us, {8 * 2**25 / ns:4.0f} GB/s, "
              f"{100 * rivals['copy_ns'] / ns:5.1f}% of the copy: {name}")


FOLDER.mkdir(parents=True)
for part in sys.argv[2:] or ["throughput", "repeat", "loop", "learned", "scan"]:
    {"throughput": throughput, "repeat": repeat, "loop": loop, "learned": learned,
     "scan": scan}[part]()
