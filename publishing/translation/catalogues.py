"""Keeps the catalogues in step with the English: ``python -m publishing.translation.catalogues``.

Names after it, such as ``01-one-variable`` or ``reports``, pick some of them.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path

import polib

from housekit.language.code import Translate
from publishing.translation.agreement import disagreements
from publishing.translation.sources import ROOT, Message, catalogues

_HEADER = {
    "Project-Id-Version": "housekit",
    "Language": "zh_CN",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def _entries(path: Path) -> dict[tuple[str | None, str], polib.POEntry]:
    entries = polib.pofile(path) if path.exists() else []
    return {(entry.msgctxt, entry.msgid): entry for entry in entries if not entry.obsolete}


def translator(path: Path) -> Translate:
    """Return the look-up in one catalogue. What is missing or stale stays in English."""
    done = {key: entry.msgstr for key, entry in _entries(path).items() if entry.translated()}
    return lambda text, kind: done.get(Message(text, kind, "").key, text)


def merged(path: Path, messages: Iterable[Message]) -> polib.POFile:
    """Return the catalogue as the English now needs it.

    A reworded text takes over its former translation, marked fuzzy and with the former English.
    """
    old, wanted = _entries(path), {message.key: message for message in messages}
    spare = [entry for key, entry in old.items() if key not in wanted and entry.msgstr]
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = dict(_HEADER)
    for key, message in wanted.items():
        entry = old.get(key) or polib.POEntry(msgctxt=key[0], msgid=message.english, linenum=None)
        if key not in old and (former := _most_alike(entry.msgid, spare)):
            entry.msgstr, entry.flags, entry.linenum = former.msgstr, ["fuzzy"], former.linenum
            entry.previous_msgid = former.previous_msgid or former.msgid
        entry.comment, entry.occurrences = message.kind, [(message.file, "")]
        catalogue.append(entry)
    return catalogue


def _most_alike(english: str, entries: list[polib.POEntry]) -> polib.POEntry | None:
    def likeness(entry: polib.POEntry) -> float:
        return SequenceMatcher(None, english.split(), entry.msgid.split(), autojunk=False).ratio()

    return max((entry for entry in entries if likeness(entry) >= 0.5), key=likeness, default=None)


def faults(path: Path, messages: Iterable[Message]) -> Iterator[str]:
    """Yield what a contributor has to mend, each with its place in the catalogue."""
    name, catalogue = os.path.relpath(path, ROOT), merged(path, messages)
    for entry in catalogue:
        place = f"{name}:{entry.linenum}" if entry.linenum else name
        english = f"\n  now: {entry.msgid}\n   in: {entry.occurrences[0][0]}"
        if entry.fuzzy:
            yield f"{place}: stale, as the English changed.\n  was: {entry.previous_msgid}{english}"
        elif not entry.msgstr:
            yield f"{place}: not translated.{english}"
        elif found := list(disagreements(entry.msgid, entry.msgstr, entry.comment)):
            yield f"{place}: {'; '.join(found)}.{english}"
    used = {entry.linenum for entry in catalogue}
    for entry in _entries(path).values():
        if entry.linenum not in used:
            yield f"{name}:{entry.linenum}: no longer in the English.\n  was: {entry.msgid}"


def update(names: list[str]) -> int:
    """Rewrite the catalogues, print what is left to do, and return how much that is."""
    left = 0
    for path, read in catalogues().items():
        if names and path.stem not in names:
            continue
        messages = list(read())
        if messages or path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            merged(path, messages).save(str(path), newline="\n")
        for fault in faults(path, messages):
            print(fault)
            left += 1
    return left


if __name__ == "__main__":
    sys.exit(bool(update(sys.argv[1:])))
