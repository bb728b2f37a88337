"""A toy as HTML that needs no kernel: every setting's scene, and a script that draws them."""

import base64
import json
import re
from html import escape
from itertools import product
from typing import Any

from housekit.display.explorer import assets
from housekit.display.explorer.packing import pack, plan
from housekit.display.explorer.toy import Toy
from housekit.language import current, tr

STILL = re.compile(r'<img class="hk-still" src="([^"]+)"[^>]*>')
"""Finds the picture in a notebook's toy. The site takes it out, and the printed book shows it."""


def page(toy: Toy, still: bytes | None = None) -> str:
    """Return the toy as one fragment of HTML. ``still`` is a PNG for where scripts do not run."""
    names = [control.name for control in toy.controls]
    settings = product(*(control.values for control in toy.controls))
    scenes = (toy.scene(**dict(zip(names, values, strict=True))) for values in settings)
    script = assets.script("address.js", "page.js")
    return fragment(toy, pack(scenes, toy.frames) | plan(toy), still, script, assets.style())


def fragment(toy: Toy, book: dict[str, Any], still: bytes | None, script: str, style: str) -> str:
    """Return the HTML that holds a toy's numbers, its picture, and the script that wakes it."""
    # With "<" escaped, no label can close the script element that holds it.
    numbers = json.dumps(book, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    picture = ""
    if still:
        source = f"data:image/png;base64,{base64.b64encode(still).decode()}"
        words = escape(
            tr("{heading}. {words}", heading=toy.title, words=toy.scene().words(toy.frames - 1))
        )
        picture = f'<img class="hk-still" src="{source}" alt="{words}">'
    asleep = tr(
        "To move this toy, run its cell in JupyterLab, or read the book in a browser with "
        "JavaScript on."
    )
    return (
        f'<div class="hk-toy tex2jax_ignore mathjax_ignore" data-toy="{escape(toy.name)}" '
        f'lang="{current()}">\n<div class="hk-asleep">{picture}<p>{asleep}</p></div>\n'
        f'<script type="application/json">{numbers}</script>\n</div>\n'
        f"<!--drawing--><style>{style}</style>\n"
        f'<script>(() => {{\n"use strict";\n{script}}})();</script>'
        "<!--/drawing-->"
    )
