"""The third panel and the words: how the errors have moved, and what that means."""

import numpy as np

from housekit.display.explorer import Axis, Line, Panel
from housekit.display.toys.playground.learner import LAST_EPOCH, Learner
from housekit.display.toys.runs import level, spread_epochs
from housekit.language import Phrase, tr
from housekit.models import Array

_TIME = Axis(Phrase("epoch"), 0, LAST_EPOCH, "count")
_DRAWN = spread_epochs(LAST_EPOCH, 300)
_RECENT = 20  # epochs: a verdict on fewer would flicker with the noise of the batches


def _errors(learner: Learner) -> tuple[Array, Array]:
    return learner.market.rmse(learner.loss), learner.market.rmse(learner.validation_loss)


def _lines(learner: Learner, labels: tuple[str, str], faint: bool) -> list[Line]:
    epochs = np.append(_DRAWN[learner.epoch > _DRAWN], learner.epoch)
    size, opacity = (1.3, 0.45) if faint else (2, 1)
    return [
        Line(epochs, rmse[epochs], colour, label, size=size, opacity=opacity, grow=not faint)
        for rmse, colour, label in zip(_errors(learner), ("blue", "orange"), labels, strict=True)
    ]


def error_panel(learner: Learner, other: Learner | None, other_name: str) -> Panel:
    """Return the errors by epoch, with those of a rival or an earlier run drawn faintly."""
    market = learner.market
    marks = [level(_TIME, market.linear_rmse, tr("linear model, held back"))]
    if other:
        marks += _lines(other, ("", tr("{name} (faint)", name=other_name)), faint=True)
    marks += _lines(learner, (tr("training"), tr("held back")), faint=False)
    # The axis moves in steps, so that it is not redrawn in every frame.
    step = market.homes.spread / 5
    lowest = min(np.min(mark.y) for mark in marks) / step
    highest = max(np.median(np.asarray(mark.y)[-_RECENT:]) for mark in marks) / step
    ends = step * np.floor(min(lowest, 4)), step * np.ceil(np.clip(highest + 0.3, 6, 15))
    return Panel(tr("The error"), _TIME, Axis(market.homes.label("RMSE"), *ends), marks)


def _failure(learner: Learner) -> str:
    """Return what is going wrong and its cure, or nothing."""
    if learner.ended == "diverged":
        return tr("Diverged in epoch {epoch:,}. Lower the learning rate.", epoch=learner.epoch + 1)
    if learner.epoch < _RECENT:
        return ""
    training, held_out = (rmse / learner.market.homes.spread for rmse in _errors(learner))
    if np.maximum(np.diff(training[-_RECENT:]), 0).mean() > 0.025:
        return tr("Thrashing: lower the learning rate, or take larger batches.")
    best, now = int(held_out.argmin()), np.median(held_out[-_RECENT:])
    worsened = learner.epoch > best + _RECENT and now > 1.1 * held_out[best]
    memorised = now > 2 * training[-1]
    if (worsened or memorised) and now > training[-1] + 0.1:
        return tr("Overfitting: try a penalty, fewer neurons or more homes.")
    return ""


def _place(lead: float, rival: str) -> str:
    if lead > 0:
        return tr("On the training homes, your rule is ahead of {rival}.", rival=rival)
    if lead < 0:
        return tr("On the training homes, your rule is behind {rival}.", rival=rival)
    return tr("On the training homes, your rule is level with {rival}.", rival=rival)


def verdict(learner: Learner, rival: Learner | None, rival_name: str) -> tuple[str, bool]:
    """Return what to make of the run so far, and whether that is a failure."""
    market = learner.market
    if failure := _failure(learner):
        return failure, True
    if learner.epoch == 0:
        return tr("This is the start: nothing has been trained yet."), False
    if rival:
        lead = np.inf if rival.ended == "diverged" else rival.loss[-1] - learner.loss[-1]
        return _place(lead, rival_name), False
    if market.linear_rmse < market.homes.tolerance:
        return tr("Nothing to bend: a linear model already fits these prices."), False
    gain = 1 - market.rmse(learner.validation_loss[-1]) / market.linear_rmse
    if gain > 0:
        return tr("The held-back error is {gap:.1%} below a linear model's.", gap=gain), False
    return tr("The held-back error is {gap:.1%} above a linear model's.", gap=abs(gain)), False


def readout(learner: Learner, rival: Learner | None, rival_name: str) -> str:
    """Return the present errors in words."""
    say = learner.market.homes.say
    training, held_out = (say(rmse[-1]) for rmse in _errors(learner))
    epoch = tr("Epoch {epoch:,}", epoch=learner.epoch)
    if learner.ended == "epochs":
        epoch = tr("Epoch {epoch:,}, the last", epoch=learner.epoch)
    elif learner.ended == "stalled":
        epoch = tr("Epoch {epoch:,}, where no step helps", epoch=learner.epoch)
    words = tr(
        "{epoch}: RMSE {training} in training, {held} held back.",
        epoch=epoch,
        training=training,
        held=held_out,
    )
    if rival and rival.ended == "diverged":
        return tr("{words} {rival} diverged.", words=words, rival=rival_name)
    if rival:
        training, held_out = (say(rmse[-1]) for rmse in _errors(rival))
        return tr(
            "{words} With {rival}: {training} and {held}.",
            words=words,
            rival=rival_name,
            training=training,
            held=held_out,
        )
    return words
