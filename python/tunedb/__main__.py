"""`python -m tunedb` is the `tunedb` command."""

from ._programs import run_tunedb

run_tunedb()
