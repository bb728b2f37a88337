"""The feed-forward network, and back-propagation."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from housekit.language import tr
from housekit.models.activations import ACTIVATIONS
from housekit.models.protocol import Array
from housekit.models.starts import ACTIVE_RANGE, nguyen_widrow

Layer = tuple[Array, Array]


@dataclass(frozen=True)
class Network:
    """Layers of hidden neurons, or units, then one linear output neuron.

    The flat vector holds each layer in turn: the weights from its first input to every unit, then
    from its second input, and so on, then its biases. That is the order of a chromosome in the
    usual MATLAB GA-BP script.

    >>> Network(inputs=13, hidden=(10,)).size
    151
    """

    inputs: int
    hidden: tuple[int, ...] = (10,)
    activation: str = "tanh"

    def __post_init__(self) -> None:
        if self.activation not in ACTIVATIONS:
            raise ValueError(
                tr(
                    "Unknown activation {activation!r}. Choose from {names:joined ,}.",
                    activation=self.activation,
                    names=ACTIVATIONS,
                )
            )
        object.__setattr__(self, "hidden", tuple(int(n) for n in np.atleast_1d(self.hidden)))
        if min(self.inputs, *self.hidden, 1) < 1:
            raise ValueError(tr("Every layer needs at least one unit. Raise inputs or hidden."))

    @cached_property
    def _layout(self) -> list[tuple[int, int, int, tuple[int, int]]]:
        """For each layer: where its weights start, its biases start and it ends; its shape."""
        layout, start = [], 0
        for inputs, units in pairwise((self.inputs, *self.hidden, 1)):
            biases = start + inputs * units
            layout.append((start, biases, biases + units, (inputs, units)))
            start = biases + units
        return layout

    @property
    def size(self) -> int:
        """The number of weights, biases included."""
        return self._layout[-1][2]

    def initial(self, rng: np.random.Generator) -> Array:
        """Nguyen-Widrow weights for the hidden layers, and U(-1, 1) for the output unit."""
        widths = (self.inputs, *self.hidden)
        stretch = ACTIVE_RANGE[self.activation]
        hidden = [stretch * nguyen_widrow(*shape, rng).ravel() for shape in pairwise(widths)]
        return np.concatenate([*hidden, rng.uniform(-1, 1, widths[-1] + 1)])

    def small(self, rng: np.random.Generator) -> Array:
        """Glorot's weights, within ±√(6 / (inputs + units)): every unit starts nearly straight."""
        shapes = pairwise((self.inputs, *self.hidden, 1))
        parts = [rng.uniform(-1, 1, (n + 1) * k) * (6 / (n + k)) ** 0.5 for n, k in shapes]
        return np.concatenate(parts)

    def layers(self, weights: Array) -> list[Layer]:
        """Each layer's matrix W (inputs × units) and row of biases b, as views of the vector."""
        if weights.shape[-1] != self._layout[-1][2]:
            raise ValueError(
                tr(
                    "This network takes {size} weights, not {given}.",
                    size=self.size,
                    given=weights.shape[-1],
                )
            )
        stack = weights.shape[:-1]
        return [
            (weights[..., start:biases].reshape(stack + shape), weights[..., None, biases:end])
            for start, biases, end, shape in self._layout
        ]

    def flatten(self, matrices: list[Array], biases: list[Array]) -> Array:
        """The reverse of ``layers``: each layer's W and b, laid end to end in one vector."""
        flat, parts = (*biases[0].shape[:-1], -1), []
        for layer, W in enumerate(matrices):
            parts += [W.reshape(flat), biases[layer]]
        return np.concatenate(parts, axis=-1)

    def forward(self, layers: list[Layer], X: Array) -> tuple[list[Array], Array]:
        """The values that enter each layer, and the prediction that leaves the last."""
        activation = ACTIVATIONS[self.activation].apply
        signals = [X]
        for W, b in layers[:-1]:
            z = signals[-1] @ W
            z += b
            signals.append(activation(z))
        W, b = layers[-1]
        return signals, (signals[-1] @ W + b)[..., 0]

    def blame(self, residuals: Array) -> Array:
        """The error term of the output neuron: the derivative of the loss along each prediction."""
        return 2 / residuals.shape[-1] * residuals

    def backward(self, layers: list[Layer], signals: list[Array], delta: Array) -> list[Array]:
        """Every layer's error terms δ = ∂L/∂z, each from those of the layer after it."""
        derivative = ACTIVATIONS[self.activation].derivative
        deltas = [delta[..., None]]
        for n in range(len(layers) - 1, 0, -1):
            W, _ = layers[n]
            deltas.insert(0, (deltas[0] @ W.mT) * derivative(signals[n]))
        return deltas

    def predict(self, weights: Array, X: Array) -> Array:
        """One prediction for each row of X."""
        return self.forward(self.layers(weights), X)[1]

    def gradient(self, weights: Array, X: Array, y: Array) -> Array:
        """The derivative of the mean squared error along each weight: signal times error term."""
        layers = self.layers(weights)
        signals, predicted = self.forward(layers, X)
        deltas = self.backward(layers, signals, self.blame(predicted - y))
        along_W = [signal.mT @ delta for signal, delta in zip(signals, deltas, strict=True)]
        along_b = [delta.sum(axis=-2) for delta in deltas]
        return self.flatten(along_W, along_b)

    def jacobian(self, weights: Array, X: Array) -> Array:
        """The derivative of each prediction along each weight: the same products, not summed."""
        return self.linearise(weights, X)[1]

    def linearise(self, weights: Array, X: Array) -> tuple[Array, Array]:
        """The predictions and the Jacobian, from one pass forward and one back."""
        layers = self.layers(weights)
        signals, predicted = self.forward(layers, X)
        deltas = self.backward(layers, signals, np.ones_like(predicted))
        # Filled a weight at a time, down all the rows, which is twice as fast as row by row.
        J = np.empty((len(X), self.size), predicted.dtype, order="F")
        for (W, b), signal, delta in zip(self.layers(J), signals, deltas, strict=True):
            b[:, 0] = delta
            np.einsum("ri,ru->riu", np.asfortranarray(signal), b[:, 0], out=W)
        return predicted, J
