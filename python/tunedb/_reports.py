"""What the commands print with --json. The manual's page of each command explains the fields."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar

_MOST_SHOWN_ROWS = 50


class Record(dict[str, Any]):
    """A JSON object, whose fields are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no field {name!r} among {', '.join(self)}") from None


def _find(record: Record, path: str) -> object:
    value: Any = record
    for name in path.split("."):
        value = value and value.get(name)
    return value


def _show(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else escape(str(value))


def _show_row(tag: str, values: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_show(value)}</{tag}>" for value in values) + "</tr>"


class Report(Record):
    """A command's result. A notebook shows it as a table."""

    #: 1 when a problem has no answer, `check` found an error, or `fail_on` was met; else 0.
    exit_status: int = 0
    _command: ClassVar[str]
    #: For a notebook: the fields above the table, the list that gives its rows, and its columns.
    _layout: ClassVar[tuple[str, str, str]]

    def _list_warnings(self) -> list[str]:
        """Those that the command puts into its report, and not among its messages."""
        skipped = [
            f"{each.count} skipped: {each.reason}" for each in self.get("skipped_examples", [])
        ]
        sentences = [self.get("what_if"), *self.get("warnings", []), *self.get("notes", [])]
        return [*filter(None, sentences), *skipped]

    def _repr_html_(self) -> str:
        totals, listed, paths = self._layout
        rows = self.get(listed, [])
        columns = [
            path for path in paths.split() if any(_find(row, path) is not None for row in rows)
        ]
        above = [
            f"<b>{path}</b> {_show(_find(self, path))}"
            for path in totals.split()
            if _find(self, path) is not None
        ]
        shown = [
            _show_row("td", (_find(row, path) for path in columns))
            for row in rows[:_MOST_SHOWN_ROWS]
        ]
        return (
            f"<p>{'<br>'.join(above)}</p>"
            f"<table>{_show_row('th', columns)}{''.join(shown)}</table>"
            f"<p>{len(shown)} of {len(rows)} {listed}</p>"
        )


class Answer(Report):
    _command = "pick"
    _layout = ("problem summary pick table match borrowed evidence", "trail", "step text")

    problem: str
    arch: str
    library: str
    policy: str
    table: str | None
    match: str
    borrowed: bool
    evidence: str
    pick: str | None
    pick_index: int | None
    summary: str
    candidates: list[Record]
    trail: list[Record]


class Audit(Report):
    _command = "audit"
    _layout = (
        "what_if calls time_us shares.exact.time_percent skipped",
        "problems",
        "problem library grade calls time_percent time_source label",
    )

    calls: int
    time_us: float
    shares: Record
    problems: list[Record]
    offenders: list[Record]
    skipped: int
    next_steps: list[str]


class Comparison(Report):
    _command = "compare"
    _layout = (
        "speedup before.time_us after.time_us",
        "problems",
        "problem kernel before.call_us after.call_us speedup saved_us kernel_changed",
    )

    speedup: float | None
    before: Record
    after: Record
    problems: list[Record]

    def _list_warnings(self) -> list[str]:
        sides = [Report(self.before), Report(self.after)]
        return [warning for side in sides for warning in side._list_warnings()]


class Diff(Report):
    _command = "diff"
    _layout = (
        "compared changed picks_changed coverage_lost coverage_gained",
        "changes",
        "arch cus problem change coverage old.table new.table old.label new.label ratio",
    )

    compared: int
    changed: int
    coverage_lost: int
    coverage_gained: int
    tables: list[Record]
    devices: list[Record]
    changes: list[Record]


class Findings(Report):
    _command = "check"
    _layout = (
        "totals.error totals.warning totals.note in_baseline",
        "findings",
        "severity code file line message remedy",
    )

    findings: list[Record]
    totals: Record


class Tuning(Report):
    _command = "tune"
    _layout = (
        "before_us after_us left stopped_by emulated",
        "problems",
        "problem library calls before_us after_us solution trouble",
    )

    before_us: float
    after_us: float
    left: int
    stopped_by: str | None
    outputs: list[str]
    problems: list[Record]
