"""Makes numbered figures of the two outputs that ``housekit.display.show`` writes."""

from docutils import nodes
from sphinx.application import Sphinx

from housekit.display.explorer.page import STILL

_CAPTIONS = ("Figure. ", "图. ")


def _formats(node: nodes.Node | None) -> dict[str, nodes.Element]:
    """Return a cell output's renderings by MIME type."""
    if isinstance(node, nodes.container) and node.get("nb_element") == "mime_bundle":
        return {child["mime_type"]: child for child in node.findall(_is_rendering)}
    return {}


def _is_rendering(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and "mime_type" in node


def _move_still(output: nodes.Element, html: nodes.Element) -> None:
    """Make a toy's picture a rendering of its own, which print takes and the site leaves."""
    raw = html.next_node(nodes.raw)
    if still := STILL.search(raw.astext()):
        raw[:] = [nodes.Text(STILL.sub("", raw.astext()))]
        note = nodes.raw("", r"\still", format="latex")
        output += nodes.container("", nodes.image(uri=still[1]), note, mime_type="image/png")


def join_captions(app: Sphinx, doctree: nodes.document) -> None:
    """Replace each picture that is followed by a caption with one figure; print toys' stills."""
    for output in list(doctree.findall(nodes.container)):
        picture = _formats(output)
        if "text/html" in picture:
            _move_still(output, picture["text/html"])
        if "image/png" not in picture:
            continue
        image = picture["image/png"].next_node(nodes.image)
        image["alt"] = picture["text/plain"].astext()
        following = output.next_node(descend=False, siblings=True)
        text = _formats(following).get("text/markdown")
        if text is None or not text.astext().startswith(_CAPTIONS):
            continue
        label = text.next_node(nodes.strong)
        words = label.parent.children[label.parent.index(label) + 1 :]
        figure = nodes.figure("", image, nodes.caption("", "", *words), classes=["plot"])
        doctree.set_id(figure)
        output.parent.remove(following)
        output.replace_self(figure)
