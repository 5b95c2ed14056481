"""Shows which GPU kernel ROCm would pick and why, and tunes what is missing.

Each function runs the `tunedb` command of its name. A keyword is that command's option, with `_`
for `-`: `gpu="mi300x"`, `db=["a.tdb", "b.tdb"]`, `override_device=True`. A failure raises
`TunedbError`, and whatever was skipped or assumed is a `TunedbWarning`.
"""

from __future__ import annotations

from collections.abc import Iterable

from . import _commands, _library
from ._commands import Option, Path
from ._errors import TunedbError, TunedbWarning
from ._recording import record
from ._reports import Answer, Audit, Comparison, Diff, Findings, Record, Report, Tuning

__all__ = [
    "Answer",
    "Audit",
    "Comparison",
    "Database",
    "Diff",
    "Findings",
    "Record",
    "Report",
    "TunedbError",
    "TunedbWarning",
    "Tuning",
    "audit",
    "check",
    "compare",
    "diff",
    "pick",
    "pick_all",
    "record",
    "tune",
]


def pick(problem: str, **options: Option) -> Answer:
    """What would run, and why. Having no answer is no error: the match is then "none"."""
    return _commands.pick(problem, options, None)


def pick_all(problems: Iterable[str], /, **options: Option) -> list[Answer]:
    """The answers to some lines, in any dialect, or to a table with a header."""
    return _commands.pick_all(problems, options, None)


def audit(*logs: Path, **options: Option) -> Audit:
    """How much of the time of some logs or traces runs tuned kernels."""
    return _commands.run(Audit, logs, options)[0]


def compare(before: Path, after: Path, **options: Option) -> Comparison:
    """What became of each problem's time between two traces or timed logs."""
    return _commands.run(Comparison, [before, after], options)[0]


def diff(old: Path, new: Path, **options: Option) -> Diff:
    """Which picks change from one version of some tables to another."""
    return _commands.run(Diff, [old, new], options)[0]


def check(*sources: Path, **options: Option) -> Findings:
    """The defects of tables and measurements."""
    return _commands.run(Findings, sources, options)[0]


def tune(*logs: Path, output: Path, **options: Option) -> Tuning:
    """Finds the fastest installed kernels, for programs that start after `source output/env.sh`.

    Ctrl-C keeps what was found, and the same call resumes.
    """
    return _commands.run(Tuning, logs, {**options, "output": output})[0]


class Database:
    """Sources that are read once, for many questions and from any threads.

    A source is a path or "installed". With none, the bundled database answers.
    """

    def __init__(self, *sources: Path) -> None:
        self._handle = _commands.open_sources(sources)

    def pick(self, problem: str, **options: Option) -> Answer:
        return _commands.pick(problem, options, self._require_open())

    def pick_all(self, problems: Iterable[str], /, **options: Option) -> list[Answer]:
        return _commands.pick_all(problems, options, self._require_open())

    def audit(self, *logs: Path, **options: Option) -> Audit:
        return _commands.run(Audit, logs, options, self._require_open())[0]

    def close(self) -> None:
        """Frees its memory. Closing again does nothing."""
        self._handle = None

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _require_open(self) -> _library.Handle:
        handle = self._handle
        if handle is None:
            raise TunedbError("usage", "the database is closed")
        return handle
