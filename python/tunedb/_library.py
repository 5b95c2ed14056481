"""The shared library behind plain values. exports.c is the other side."""

from __future__ import annotations

import ctypes
import os
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._errors import TunedbError
from ._places import PREFIX


class _Reply(ctypes.Structure):
    _fields_ = (
        ("exit_status", ctypes.c_int),
        ("output", ctypes.c_char_p),
        ("messages", ctypes.c_char_p),
        ("error_kind", ctypes.c_char_p),
        ("error_reason", ctypes.c_char_p),
        ("error_file", ctypes.c_char_p),
        ("error_line", ctypes.c_uint64),
        ("opened", ctypes.c_void_p),
    )


def _load() -> ctypes.CDLL:
    path = PREFIX / "lib" / "libtunedb_python.so"
    library = ctypes.CDLL(str(path))
    strings = (ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t)
    library.tunedb_run.argtypes = (ctypes.c_void_p, *strings, ctypes.c_char_p)
    library.tunedb_run.restype = ctypes.POINTER(_Reply)
    library.tunedb_open.argtypes = strings
    library.tunedb_open.restype = ctypes.POINTER(_Reply)
    library.tunedb_close.argtypes = (ctypes.c_void_p,)
    library.tunedb_start(os.fsencode(path))
    return library


_library = _load()


class Handle:
    """Open sources. They are freed once nothing refers to this, not even a call under way."""

    def __init__(self, address: int) -> None:
        self.address = address
        weakref.finalize(self, _library.tunedb_close, address).atexit = False


class Outcome(NamedTuple):
    exit_status: int
    output: str
    messages: list[str]
    error: TunedbError | None
    opened: Handle | None


def _encode(text: str) -> bytes:
    if "\0" in text:
        raise TunedbError("usage", "an argument has a zero character in it")
    return os.fsencode(text)


def _encode_all(texts: Sequence[str]) -> ctypes.Array[ctypes.c_char_p]:
    return (ctypes.c_char_p * len(texts))(*map(_encode, texts))


def _error_of(reply: _Reply) -> TunedbError | None:
    if reply.error_kind is None:
        return None
    return TunedbError(
        reply.error_kind.decode(),
        reply.error_reason.decode(errors="replace"),
        os.fsdecode(reply.error_file) or None,
        reply.error_line or None,
    )


def _take(pointer: Any) -> Outcome:
    if not pointer:
        raise MemoryError
    try:
        reply = pointer.contents
        return Outcome(
            reply.exit_status,
            reply.output.decode(errors="replace"),
            reply.messages.decode(errors="replace").splitlines(),
            _error_of(reply),
            Handle(reply.opened) if reply.opened else None,
        )
    finally:
        _library.tunedb_release(pointer)


def run(arguments: Sequence[str], handle: Handle | None, standard_input: str | None) -> Outcome:
    address = handle.address if handle else None
    given = None if standard_input is None else _encode(standard_input)
    return _take(_library.tunedb_run(address, _encode_all(arguments), len(arguments), given))


def open_sources(paths: Sequence[str]) -> Outcome:
    return _take(_library.tunedb_open(_encode_all(paths), len(paths)))
