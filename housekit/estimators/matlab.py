"""Taking a trained network to and from MATLAB, as a ``.mat`` file of plain matrices.

The file holds ``W`` and ``b`` (cell arrays with an entry for each layer, shaped as ``net.IW``,
``net.LW`` and ``net.b`` are), ``transferFcn``, and the ranges that ``mapminmax`` maps to [-1, 1]:
``xmin`` and ``xmax`` for the inputs, ``tmin`` and ``tmax`` for the price. One from MATLAB also
holds some homes, ``probe``, and what MATLAB made of them, ``probePrice``.
"""

import io
import os
import warnings
from typing import Any

import numpy as np
from scipy.io import loadmat, savemat
from scipy.io.matlab import MatReadError

from housekit.estimators.base import HouseRegressor
from housekit.estimators.features import Features, Number
from housekit.estimators.network import BPRegressor, single_network
from housekit.estimators.scaling import Scale
from housekit.files.atomic import write_atomically
from housekit.language import tr
from housekit.models import Array, Network
from housekit.training import History

_ACTIVATIONS = {"tansig": "tanh", "logsig": "sigmoid", "poslin": "relu"}
_VARIABLES = ("W", "b", "transferFcn", "xmin", "xmax", "tmin", "tmax")


def _cells(matrices: list[Array]) -> Array:
    cells = np.empty(len(matrices), object)
    for k, matrix in enumerate(matrices):
        cells[k] = matrix
    return cells


def save_mat(model: HouseRegressor, path: str | os.PathLike[str]) -> None:
    """Write a fitted network for MATLAB. ``names`` in the file says what each input is."""
    network = single_network(model)
    layers, x, t = network.layers(model.weights_), model.input_scale_, model.target_scale_
    variables = {
        "W": _cells([W.T for W, _ in layers]),
        "b": _cells([b.T for _, b in layers]),
        "transferFcn": next(k for k, v in _ACTIVATIONS.items() if v == network.activation),
        "xmin": x.centre - x.spread,
        "xmax": x.centre + x.spread,
        "tmin": t.centre - t.spread,
        "tmax": t.centre + t.spread,
        "names": np.array(model.features_.names, object),
    }
    buffer = io.BytesIO()
    savemat(buffer, variables, oned_as="column")
    write_atomically(path, buffer.getvalue())


def load_mat(path: str | os.PathLike[str]) -> BPRegressor:
    """A fitted regressor from such a file. It takes numeric columns in MATLAB's order.

    A gap in an input is filled with the middle of that input's range. A network that would not
    give MATLAB's prices is refused.
    """
    try:
        with open(path, "rb") as file:
            stored: dict[str, Any] = loadmat(file)
    except (ValueError, IndexError, NotImplementedError, MatReadError) as error:
        raise ValueError(
            tr("{path} is not a .mat file of version 7. Save it with -v7.", path=path)
        ) from error
    if missing := [name for name in _VARIABLES if name not in stored]:
        raise ValueError(
            tr(
                "{path} lacks {missing:joined ,}. Save {needed:joined ,}.",
                path=path,
                missing=missing,
                needed=_VARIABLES,
            )
        )
    activation = _activation(stored["transferFcn"], layers=stored["W"].size)
    W, b = (list(stored[name].ravel()) for name in ("W", "b"))
    inputs = np.array([stored["xmin"].ravel(), stored["xmax"].ravel()], float)
    from_matlab = "names" not in stored
    if from_matlab and W and b:
        W[0], b[0] = _with_constant_rows(W[0], b[0], *inputs)
    widths = [inputs.shape[1], *(np.size(biases) for biases in b)]
    if widths[-1] != 1 or [np.shape(w) for w in W] != list(zip(widths[1:], widths, strict=False)):
        raise ValueError(
            tr(
                "W, b and xmin in {path} do not make a network with one output. Save them as "
                "docs/matlab.md shows.",
                path=path,
            )
        )

    model = BPRegressor(hidden=tuple(widths[1:-1]), activation=activation)
    model.model_ = Network(widths[0], model.hidden, model.activation)
    parts = [part.ravel(order="F") for layer in zip(W, b, strict=True) for part in layer]
    model.weights_ = np.concatenate(parts, dtype=float)
    model.input_scale_ = Scale.of(inputs, "minmax")
    prices = np.array([stored["tmin"].item(), stored["tmax"].item()], float)
    model.target_scale_ = Scale.of(prices, "minmax")
    middles = tuple(map(Number, model.input_scale_.centre.tolist()))
    model.features_ = Features(tuple(f"x{k}" for k in range(widths[0])), middles)
    model.n_features_in_ = widths[0]
    model.history_ = History(model.weights_, np.array([np.nan]), stopped="imported")
    if "probe" in stored and "probePrice" in stored:
        gaps = model.predict(stored["probe"].T) - stored["probePrice"].ravel()
        if not np.abs(gaps).max() <= 1e-5 * np.ptp(prices):
            raise ValueError(
                tr(
                    "The network in {path} does not give MATLAB's prices. Train it on inputs and "
                    "prices scaled to [-1, 1] by mapminmax, with no other processing.",
                    path=path,
                )
            )
    elif from_matlab:
        warnings.warn(
            tr(
                "{path} has no prices from MATLAB to check against, so a purelin output and "
                "scaling to [-1, 1] are assumed. To be sure, save it again as docs/matlab.md "
                "shows.",
                path=path,
            ),
            stacklevel=2,
        )
    return model


def _activation(transfer_functions: Array, layers: int) -> str:
    """From a name for each layer, or from one name for all the hidden layers."""
    names = ["".join(map(str, np.ravel(name))) for name in transfer_functions.ravel()]
    hidden = names[:-1] if len(names) == layers > 1 else names
    if hidden != names and names[-1] != "purelin":
        raise ValueError(
            tr(
                "The output layer is {name!r}. Train the network with purelin there.",
                name=names[-1],
            )
        )
    if len(set(hidden)) != 1 or hidden[0] not in _ACTIVATIONS:
        raise ValueError(
            tr(
                "transferFcn is {given:joined ,}. Use the same one of {allowed:joined ,} in every "
                "hidden layer.",
                given=map(repr, names),
                allowed=_ACTIVATIONS,
            )
        )
    return _ACTIVATIONS[hidden[0]]


def _with_constant_rows(W: Array, b: Array, xmin: Array, xmax: Array) -> tuple[Array, Array]:
    """MATLAB's first layer, for inputs among which a constant one is present and scales to 0."""
    constant = xmin == xmax
    if np.shape(W) == (np.size(b), np.sum(~constant)):
        # removeconstantrows took them out, so they have no weights.
        return W @ np.eye(len(xmin))[~constant], b
    if np.shape(W) == (np.size(b), len(xmin)):
        # mapminmax passed them through unchanged, so they act as a bias.
        return W, np.ravel(b) + W[:, constant] @ xmin[constant]
    return W, b
