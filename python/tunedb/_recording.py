"""A PyTorch trace, with the settings that `audit` needs."""

from __future__ import annotations

import importlib
import os
import pathlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._errors import TunedbError


def _import_torch() -> Any:
    try:
        return importlib.import_module("torch")
    except ImportError as cause:
        raise TunedbError(
            "unsupported",
            "tunedb.record needs PyTorch. For any other program, run "
            "`tunedb record -o run.log -- COMMAND`",
        ) from cause


def _wait_for_gpu(torch: Any) -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()


@contextmanager
def record(path: str | os.PathLike[str]) -> Iterator[None]:
    """Writes a trace of the block's work to `path`, gzipped if its name ends in .gz.

    A replayed graph has no shapes, so run the model with graphs off. A block that raises an
    exception leaves `path` as it was.
    """
    torch = _import_torch()
    target = pathlib.Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Made first, so that a folder which cannot be written fails before the model has run.
    with tempfile.TemporaryDirectory(suffix=".partial", dir=target.parent) as folder:
        _wait_for_gpu(torch)
        with torch.profiler.profile(record_shapes=True) as profile:
            yield
            _wait_for_gpu(torch)
        partial = pathlib.Path(folder, target.name)
        profile.export_chrome_trace(str(partial))
        partial.replace(target)
