"""The ``housekit`` command."""

from housekit.cli.program import main

__all__ = ["main"]
