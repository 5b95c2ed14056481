"""Packs tunedb's wheel. It is pip's build back end too, so installing needs no other package.

`python3 build_backend.py BUILD FOLDER` packs a finished build.
"""

from __future__ import annotations

import base64
import hashlib
import os
import platform
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILED = ("bin/tunedb", "bin/tunedb-worker", "lib/libtunedb_python.so", "libexec/tunedb")
ENTRY_POINTS = """[console_scripts]
tunedb = tunedb._programs:run_tunedb
tunedb-worker = tunedb._programs:run_worker
"""
# What a build can lack: its word in the version, its entry in CMake's cache, and what is lost.
PARSERS = (
    ("yaml", "TUNEDB_YAML_HEADERS", "hipBLASLt's logic files, which take libyaml"),
    ("json", "TUNEDB_JSON_HEADERS", "traces and other JSON files, which take YAJL"),
    ("msgpack", "TUNEDB_MSGPACK_HEADERS", "installed BLAS tables, which take msgpack-c"),
)


def find_lacks(build: Path) -> dict[str, str]:
    cache = (build / "CMakeCache.txt").read_text()
    lacks = {word: lost for word, entry, lost in PARSERS if f"{entry}-NOTFOUND" in cache}
    if not (build / "share/tunedb/dashboard.html").exists():
        lacks["dashboard"] = "the dashboard, which takes Node and Emscripten"
    return lacks


def name_version(build: Path, lacks: dict[str, str]) -> str:
    """pip hides what a build prints, but shows its version."""
    printed = subprocess.check_output([build / "bin/tunedb", "--version"], text=True)
    missing = ".".join(f"no.{word}" for word in lacks)
    return printed.split()[1] + (f"+{missing}" if missing else "")


def list_files(path: Path) -> list[Path]:
    return sorted(each for each in [path, *path.rglob("*")] if each.is_file())


def gather(build: Path) -> dict[str, bytes]:
    """The package's files by their names in the wheel, where a link becomes a copy."""
    package = ROOT / "python/tunedb"
    sources = [*sorted(package.glob("*.py")), package / "py.typed"]
    built = [file for part in (*COMPILED, "share/tunedb") for file in list_files(build / part)]
    files = {f"tunedb/{file.name}": file.read_bytes() for file in sources}
    for file in built:
        if file.suffix != ".wasm":
            files[f"tunedb/_native/{file.relative_to(build)}"] = file.read_bytes()
    return files


def name_portable_platform(files: dict[str, bytes]) -> str:
    minors = re.findall(rb"\0GLIBC_2\.(\d+)", b"".join(files.values()))
    return f"manylinux_2_{max(map(int, minors))}_{platform.machine()}"


def describe(version: str, lacks: dict[str, str]) -> str:
    summary = "Shows which kernel config ROCm would pick, and why"
    if lacks:
        summary += f". This build lacks {'; '.join(lacks.values())}"
    return (
        f"Metadata-Version: 2.1\nName: tunedb\nVersion: {version}\nSummary: {summary}\n"
        "License: MIT\nRequires-Python: >=3.9\nDescription-Content-Type: text/markdown\n\n"
        + (ROOT / "README.md").read_text(encoding="utf-8")
    )


def write_archive(path: Path, files: dict[str, bytes], record_name: str) -> None:
    record = ""
    for name, contents in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=")
        record += f"{name},sha256={digest.decode()},{len(contents)}\n"
    files = {**files, record_name: f"{record}{record_name},,\n".encode()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if contents.startswith(b"\x7fELF") else 0o100644) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def pack(build: Path, folder: Path, *, is_portable: bool) -> str:
    """Gives the wheel's name."""
    lacks = find_lacks(build)
    version = name_version(build, lacks)
    files = gather(build)
    system = name_portable_platform(files) if is_portable else f"linux_{platform.machine()}"
    tag = f"py3-none-{system}"
    about = {
        "METADATA": describe(version, lacks),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: tunedb\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": ENTRY_POINTS,
        "LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "NOTICE": (ROOT / "NOTICE").read_text(encoding="utf-8"),
    }
    information = f"tunedb-{version}.dist-info"
    files |= {f"{information}/{name}": text.encode() for name, text in about.items()}
    name = f"tunedb-{version}-{tag}.whl"
    folder.mkdir(parents=True, exist_ok=True)
    write_archive(folder / name, files, f"{information}/RECORD")
    for lost in lacks.values():
        print(f"This build of tunedb lacks {lost}.", file=sys.stderr)
    return name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None
) -> str:
    """Builds with the native tools alone. CMAKE_ARGS has more options for CMake."""
    options = ["-DTUNEDB_TESTS=OFF", *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
    jobs = str(len(os.sched_getaffinity(0)))
    # The options of a checkout's own build stay as they are.
    build = ROOT / ("build/pip" if (ROOT / "build").exists() else "build")
    subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=True)
    subprocess.run(["cmake", "--build", build, "--parallel", jobs], check=True)
    return pack(build, Path(wheel_directory), is_portable=False)


if __name__ == "__main__":
    print(Path(sys.argv[2], pack(Path(sys.argv[1]), Path(sys.argv[2]), is_portable=True)))
