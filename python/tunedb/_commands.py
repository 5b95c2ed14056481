"""Turns a call into a command line, and what the command prints into reports and warnings."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, Union

from . import _library
from ._errors import TunedbError, TunedbWarning
from ._reports import Answer, Record, Report

Path = Union[str, "os.PathLike[str]"]
Option = Union[None, bool, float, Path, Sequence[Union[float, Path]]]
_Report = TypeVar("_Report", bound=Report)

# Any other option takes a list as one value, with commas.
_REPEATED_OPTIONS = ("db", "baseline", "measurements")


def _to_text(value: object) -> str:
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, (int, float)):
        return str(value)
    raise TunedbError("usage", f"give a string, a path or a number, not {type(value).__name__}")


def _to_arguments(name: str, value: Option) -> list[str]:
    option = "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [option] if value else []
    texts = [_to_text(each) for each in (value if isinstance(value, (list, tuple)) else [value])]
    if name in _REPEATED_OPTIONS:
        return [f"{option}={text}" for text in texts]
    return [f"{option}={','.join(texts)}"]


def _warn(messages: Iterable[str]) -> None:
    """Blames the first caller outside this package."""
    level = 1
    while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    for message in messages:
        warnings.warn(message.removeprefix("tunedb: "), TunedbWarning, stacklevel=level)


def _conclude(outcome: _library.Outcome) -> _library.Outcome:
    _warn(outcome.messages)
    if outcome.error is not None:
        raise outcome.error
    return outcome


def open_sources(sources: Sequence[Path]) -> _library.Handle | None:
    return _conclude(_library.open_sources([_to_text(source) for source in sources])).opened


def run(
    kind: type[_Report],
    operands: Sequence[Path],
    options: Mapping[str, Option],
    handle: _library.Handle | None = None,
    standard_input: str | None = None,
) -> list[_Report]:
    """Runs the command whose reports are of this kind. `pick` alone prints several."""
    arguments = [kind._command, "--json"]
    for name, value in options.items():
        arguments += _to_arguments(name, value)
    arguments += ["--", *map(_to_text, operands)]
    outcome = _conclude(_library.run(arguments, handle, standard_input))
    lines = filter(None, outcome.output.split("\n"))
    reports = [kind(json.loads(line, object_hook=Record)) for line in lines]
    for report in reports:
        report.exit_status = outcome.exit_status
        _warn(report._list_warnings())
    return reports


def pick(problem: str, options: Mapping[str, Option], handle: _library.Handle | None) -> Answer:
    answers = run(Answer, [problem], options, handle)
    if len(answers) > 1:
        raise TunedbError("input", f"the line stands for {len(answers)} problems. Use pick_all")
    return answers[0]


def pick_all(
    problems: Iterable[str], options: Mapping[str, Option], handle: _library.Handle | None
) -> list[Answer]:
    lines = problems if isinstance(problems, str) else "\n".join(map(_to_text, problems))
    return run(Answer, [], {**options, "problems": "-"}, handle, lines + "\n")
