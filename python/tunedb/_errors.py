"""What a call raises, and what it warns of."""

from __future__ import annotations


class TunedbError(Exception):
    """A command has failed.

    `kind` is usage, input, unsupported, damaged, limit, io or memory. `reason` says what is wrong
    and what to do next.
    """

    def __init__(
        self, kind: str, reason: str, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(kind, reason, file, line)
        self.kind = kind
        self.reason = reason
        self.file = file
        self.line = line

    def __str__(self) -> str:
        position = f"{self.file}:{self.line}" if self.line else self.file
        return f"{position}: {self.reason}" if self.file else self.reason


class TunedbWarning(UserWarning):
    """Something was skipped, ignored or assumed."""
