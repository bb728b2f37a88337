"""A search of the user's own, named as ``FILE.py:NAME``."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from housekit.language import tr


class _Loaded(partial[Any]):
    """A function that travels to a worker as its file's source, which the worker cannot import."""

    recipe: tuple[Path, bytes, str]

    def __reduce__(self) -> tuple[Any, ...]:
        return _function, self.recipe


def load_search(text: str) -> Callable[..., Any]:
    """Run the file, as importing it would, and take the function or class of that name."""
    file, _, name = text.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise ValueError(
            tr("Name a search as FILE.py:NAME, such as mine.py:climb; got {text!r}.", text=text)
        )
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise ValueError(
            tr("There is no file {file}. Give its path from the current folder.", file=file)
        )
    return _function(path, path.read_bytes(), name)


def _function(path: Path, source: bytes, name: str) -> _Loaded:
    module = _module(path, source)
    if not callable(getattr(module, name, None)):
        own = [k for k, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__]
        values = {"file": path.name, "name": name, "names": own}
        raise ValueError(
            tr("{file} has no function {name}. It has {names:joined ,}.", **values)
            if own
            else tr("{file} has no function {name}. It has none.", **values)
        )
    loaded = _Loaded(getattr(module, name))
    loaded.recipe = path, source, name
    return loaded


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    # Under a name of its own, so that a file called random.py displaces nothing.
    module = ModuleType(f"search_{hashlib.sha256(bytes(path) + source).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the files beside it
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ValueError(
            tr(
                "{file} could not be loaded. {kind}: {error}. Run it with python to see where.",
                file=path.name,
                kind=type(error).__name__,
                error=error,
            )
        ) from error
    return module
