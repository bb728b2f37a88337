"""Write a run's files into a folder: never beside another run's, and over nothing of the user's.

Writers take turns under a lock. The record claims the old files and the new before any is touched,
so whatever a crash leaves is known to be ours. Every old file goes before any new one comes, so
even a kill leaves the files of one run only.
"""

import os
import signal
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from housekit.files.atomic import create
from housekit.files.ownership import RECORD, digest, read_record, write_record
from housekit.language import tr


def replace_files(out: Path, files: Mapping[str, bytes], source: Path) -> None:
    """Write ``files``, such as ``{"tables/errors.csv": b"..."}``, made from the file ``source``.

    An earlier run that wrote the first of these names is replaced whole. The files arrive in the
    order given, so the last is there only if all are. A failed write or rename changes nothing.
    """
    check_folder(out, files, source)
    with _lock(out):
        runs, earlier = read_record(out), _earlier_files(out, files, source)
        this = {name: digest(data) for name, data in files.items()}
        kept = [run for run in runs if run.keys().isdisjoint(files)]
        paths = {out / name for run in [*runs, this] if run not in kept for name in run}
        write_record(out, [*runs, this])
        swap_files(out, files, earlier, paths)
        write_record(out, [*kept, this])


def swap_files(
    out: Path, files: Mapping[str, bytes], earlier: list[Path], paths: set[Path]
) -> None:
    """Put ``files`` in place of ``earlier``, all or none. ``paths`` holds those of both."""
    try:
        _stage(out, files, paths)
        with _uninterrupted():
            _rename_all(
                [(path, _aside(path, "old")) for path in reversed(earlier)]
                + [(_aside(out / name, "new"), out / name) for name in files]
            )
            _discard(paths, "old")
    finally:
        _discard(paths, "new")


def check_folder(out: Path, names: Collection[str], source: Path) -> None:
    """Refuse as :func:`replace_files` would, but write nothing. Call it before any long work."""
    try:
        _earlier_files(out, names, source)
    except (ValueError, OSError):
        if not (out / RECORD).exists():
            raise
        # Another run may have been halfway through.
        with _lock(out):
            _earlier_files(out, names, source)


def check_file(out: Path, suffixes: Sequence[str], source: Path) -> None:
    """For a command that writes one file: refuse a misleading name, or a file not its own."""
    if out.is_dir() or out.suffix.lower() not in suffixes:
        ending, *others = suffixes
        if others:
            ending = tr("{one} or {other}", one=ending, other=others[0])
        raise ValueError(
            tr("--out takes a file that ends in {ending}, unlike {out}.", ending=ending, out=out)
        )
    if any(out.name in run and len(run) > 1 for run in read_record(out.parent)):
        raise ValueError(
            tr("This would replace {out}, of other results. Choose another --out.", out=out)
        )
    check_folder(out.parent, [out.name], source)


def _lock(out: Path) -> FileLock:
    """The system's own lock, which ends with its process."""
    (out / RECORD).parent.mkdir(parents=True, exist_ok=True)
    return FileLock((out / RECORD).with_name("lock"))


def _earlier_files(out: Path, names: Collection[str], source: Path) -> list[Path]:
    """Return what is left of the runs that wrote any of ``names``; refuse if more is in the way."""
    runs = [run for run in read_record(out) if not run.keys().isdisjoint(names)]
    # A command's first file is its own, whereas each has a report.html.
    others = [name for run in runs if next(iter(names)) not in run for name in run]
    if any((out / name).exists() for name in others):
        raise ValueError(
            tr(
                "{out} holds the results of another command, which would be lost. "
                "Choose another --out.",
                out=out,
            )
        )
    earlier = []
    for name in dict.fromkeys(name for run in [*runs, names] for name in run):
        path, digests = out / name, [run[name] for run in runs if name in run]
        for folder in path.parents:
            if folder.exists() and not folder.is_dir():
                raise ValueError(
                    tr("{folder} is a file, not a folder. Choose another --out.", folder=folder)
                )
        if path.exists() and source.exists() and source.samefile(path):
            raise ValueError(
                tr(
                    "The results would replace {source} itself. Choose another --out.",
                    source=source,
                )
            )
        if digests and path.is_file() and digest(path.read_bytes()) in digests:
            earlier.append(path)
        elif name in names and os.path.lexists(path):
            raise ValueError(
                tr(
                    "{path} is not from an earlier run of housekit, or has been edited since, "
                    "and would be replaced. Move it, or choose another --out.",
                    path=path,
                )
            )
    return earlier


def _aside(path: Path, age: str) -> Path:
    """A hidden name in the file's own folder, whose access rights a new file inherits."""
    return path.with_name(f".{path.name}.housekit-{age}")


def _stage(out: Path, files: Mapping[str, bytes], paths: set[Path]) -> None:
    """Write each file aside, with the permissions of the one that it replaces."""
    # After a kill, the one that it replaces may itself be aside.
    before = {
        path: found.stat()
        for path in paths
        for found in (_aside(path, "old"), path)
        if found.is_file()
    }
    # A file that replaces none may hold what the most private of the others did.
    strictest = min(before.values(), key=lambda status: status.st_mode & 0o077, default=None)
    _discard(paths, "new")
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        create(_aside(out / name, "new"), data, like=before.get(out / name, strictest))


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    """If one fails, as it does for a file that is open in Excel, undo the others."""
    with ExitStack() as undo:
        for here, there in renames:
            here.replace(there)
            undo.callback(there.replace, here)
        undo.pop_all()


def _discard(paths: set[Path], age: str) -> None:
    for path in paths:
        with suppress(OSError):
            _aside(path, age).unlink()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until the block ends. Only the main thread can."""
    with ExitStack() as after, ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                usual = signal.signal(number, lambda n, _: after.callback(signal.raise_signal, n))
                handlers.callback(signal.signal, number, usual)
        yield
