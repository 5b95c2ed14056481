"""The commands that pip puts on the PATH. Each becomes the program of its name."""

import os
import signal
import sys
from typing import NoReturn

from ._places import PREFIX


def _become(name: str) -> NoReturn:
    # Python ignores these, and a program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    program = str(PREFIX / "bin" / name)
    os.execv(program, [program, *sys.argv[1:]])


def run_tunedb() -> NoReturn:
    _become("tunedb")


def run_worker() -> NoReturn:
    _become("tunedb-worker")
