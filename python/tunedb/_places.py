"""Where the wheel keeps what was compiled. The folder is laid out like a prefix."""

from pathlib import Path

PREFIX = Path(__file__).resolve().with_name("_native")
