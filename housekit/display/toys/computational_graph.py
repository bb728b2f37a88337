"""Values going forward through a graph with a fork, and blame coming back."""

import numpy as np

from housekit.display.explorer import (
    Area,
    Axis,
    Dots,
    Explorer,
    Label,
    Line,
    Mark,
    Panel,
    Readout,
    Scene,
    Slider,
)
from housekit.display.explorer.scene import written
from housekit.display.toys.runs import step_timeline
from housekit.language import tr
from housekit.models.autodiff import Node, back_propagate

INPUT, PRICE = 1.1, 0.65
STEPS = np.arange(12)
TOP, BOTTOM = 4.9, 1.1
HALF_WIDTH, HALF_HEIGHT, LINE = 0.8, 1.0, 0.62  # of a box, and of the writing in it
PLACES = {
    "w": (0.85, TOP),
    "x": (0.85, BOTTOM),
    "z": (3.9, BOTTOM),
    "h": (5.6, TOP),
    "ŷ": (7.4, BOTTOM),
    "L": (9.15, TOP),
}
# For each arrow: how its local derivative is found, and where that is written.
ARROWS = {
    ("w", "z"): ("x = ", 1.55, 2.7),
    ("x", "z"): ("w = ", 2.4, 0.65),
    ("z", "h"): ("1 − h² = ", 3.85, 3.4),
    ("z", "ŷ"): ("", 5.65, 0.65),
    ("h", "ŷ"): ("", 5.85, 2.6),
    ("ŷ", "L"): ("2(ŷ − y) = ", 9.05, 2.7),
}


def _nodes(weight: float) -> dict[str, Node]:
    w, x = Node(weight), Node(INPUT)
    z = x * w
    h = z.tanh()
    predicted = z + h
    return {"w": w, "x": x, "z": z, "h": h, "ŷ": predicted, "L": predicted.squared_error(PRICE)}


def _number(value: float) -> str:
    """Two decimals, or more for a value so small that two would spoil the arithmetic."""
    return written(value, 2 + sum(0 < abs(value) < small for small in (0.1, 0.01)))


def _during(first: int, last: int, *places: float) -> np.ndarray:
    """A row of places for each step, with gaps outside the steps from first to last."""
    return np.where(((first <= STEPS) & (last >= STEPS))[:, None], places, np.nan)


def _words(text: str, colour: str, x: float, y: float, first: int, last: int = 99) -> Mark:
    return Label(_during(first, last, x), [y], colour, text)


def _arrow(tail: str, head: str) -> tuple[np.ndarray, np.ndarray]:
    """The x and y of an arrow between two boxes: its shaft, a gap, and its point."""
    start, end = (complex(*PLACES[name]) for name in (tail, head))
    across, up = (end - start).real, (end - start).imag
    edge = (HALF_WIDTH + 0.08) * np.sign(across)
    if up:
        edge = 0.4 * edge + (HALF_HEIGHT + 0.08) * np.sign(up) * 1j
    start, end = start + edge, end - edge
    barbs = end + 0.25 * np.exp(1j * (np.angle(start - end) + np.array([-0.5, 0.5])))
    points = np.array([start, end, np.nan, barbs[0], end, barbs[1]])
    return points.real, points.imag


def _lit(tail: str, head: str, colour: str, step: int) -> Mark:
    x, y = _arrow(tail, head)
    return Line(_during(step, step, *x), y, colour, size=3.5)


def _boxes(nodes: dict[str, Node]) -> list[Mark]:
    marks: list[Mark] = []
    for name, (x, y) in PLACES.items():
        across, up = HALF_WIDTH * np.array([-1, 1, 1, -1]), HALF_HEIGHT * np.array([-1, -1, 1, 1])
        marks += [Area(x + across, y + up, "grey"), Label([x], [y + LINE], "ink", name)]
    z = np.linspace(-3.5, 3.5, 29)
    return [
        *marks,
        Line(3.6 + z / 4, TOP + 0.6 * np.tanh(z), "grey", size=1.5),
        Dots([3.6 + nodes["z"].value / 4], [TOP + 0.6 * nodes["h"].value], "ink", size=7),
        Label([2.85], [TOP + 0.3], "ink", "tanh"),
    ]


def _forward(nodes: dict[str, Node]) -> tuple[list[Mark], list[str]]:
    names = {node: name for name, node in nodes.items()}
    marks: list[Mark] = []
    # From -1, since both w and x are there at step 0.
    for step, (name, node) in enumerate(nodes.items(), -1):
        marks.append(_words(_number(node.value), "blue", *PLACES[name], step))
        for source, _ in node.links:
            marks.append(Line(*_arrow(names[source], name), "grey", size=1.2))
            marks.append(_lit(names[source], name, "blue", step))
    w, x, z, h, predicted, loss = (_number(node.value) for node in nodes.values())
    return marks, [
        tr(
            "We are given the weight w = {w}, the feature x = {x} and the price y = {y}. "
            "Step forward to work out the loss.",
            w=w,
            x=x,
            y=PRICE,
        ),
        tr("Forward: {sum}.", sum=f"z = w × x = {w} × {x} = {z}"),
        tr("Forward: {sum}.", sum=f"h = tanh z = {h}"),
        tr(
            "Forward: {sum}. That is the second use of z, so the graph forks there.",
            sum=f"ŷ = z + h = {predicted}",
        ),
        tr(
            "Forward: {sum}. Now we turn back.",
            sum=f"L = (ŷ − y)² = ({predicted} − {PRICE})² = {loss}",
        ),
    ]


def _backward(nodes: dict[str, Node], first: int) -> tuple[list[Mark], list[str], str]:
    """The marks and sentences of the steps from ``first`` on, and the verdict on the fork."""
    names, blame = {node: name for name, node in nodes.items()}, back_propagate(nodes["L"])
    marks = [_words("1.00", "red", PLACES["L"][0], TOP - LINE, first)]
    sentences = [tr("Back: the loss rises exactly as fast as itself, so the blame on L is 1.")]
    links = [(node, *link) for node in reversed(names) for link in node.links]
    direct, bent = (_number(blame[n] * local) for n, source, local in links if names[source] == "z")
    for step, (node, source, local) in enumerate(links, first + 1):
        head, tail, total = names[node], names[source], _number(blame[source])
        (formula, across, up), (x, y) = ARROWS[tail, head], PLACES[tail]
        result = tr("That gives {total}, the blame on {node}.", total=total, node=tail)
        shown = _words(total, "red", x, y - LINE, step)
        if (tail, head) == ("z", "ŷ"):
            result = tr("That gives {direct}, but z must wait for its other path.", direct=direct)
            shown = _words(f"{direct}…", "red", x, y - LINE, step, step + 1)
        elif tail == "z":
            result = tr(
                "That gives {bent}. Two paths meet at z, so add them: {direct} and {bent} make "
                "{total}.",
                bent=bent,
                direct=direct,
                total=total,
            )
        factor = _words(f"×{_number(local)}", "red", across, up, step)
        marks += [_lit(head, tail, "red", step), factor, shown]
        sentences.append(
            tr(
                "Back from {head} to {tail}: multiply the blame on {head}, {blame}, by the local "
                "derivative {local}. {result}",
                head=head,
                tail=tail,
                blame=_number(blame[node]),
                local=f"∂{head}/∂{tail} = {formula}{_number(local)}",
                result=result,
            )
        )
    verdict = tr(
        "The blame on z adds two paths: {direct} direct, {bent} through tanh.",
        direct=direct,
        bent=bent,
    )
    return marks, sentences, verdict


def computational_graph(w: float = 0.5) -> Explorer:
    """Return the toy that steps through back-propagation for ŷ = z + tanh z, where z = wx."""

    def draw(w: float) -> Scene:
        nodes = _nodes(w)
        values, ahead = _forward(nodes)
        blames, back, verdict = _backward(nodes, len(ahead))
        key = [
            Label([9.0], [BOTTOM], "blue", tr("value")),
            Label([9.0], [BOTTOM - LINE], "red", tr("blame")),
        ]
        marks = [*_boxes(nodes), *values, *blames, *key]
        title = f"z = wx,  h = tanh z,  ŷ = z + h,  L = (ŷ − {PRICE})²"
        graph = Panel(title, Axis("", 0, 10, ticks={}), Axis("", 0, 6, ticks={}), marks)
        return Scene([graph], verdict, Readout(dict(enumerate(ahead + back))), decided=STEPS[-1])

    weights = Slider("w", tr("Weight w"), [-1.0, 0.0, 0.25, 0.5, 1.0, 2.0, 3.0], w, admits=(-3, 3))
    steps = step_timeline(STEPS, start=0)
    return Explorer("computational-graph", tr("Forward, and back again"), [weights], draw, steps)
