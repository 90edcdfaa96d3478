"""What the training of both networks shares: targets, the optimiser and the file of weights."""

import argparse
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

compiled = numba.njit(fastmath=True, cache=True, error_model="numpy")

BATCH = 1024
HELD_OUT = 30_000  # positions, from the end of the last file

Shapes = Mapping[str, tuple[int, ...]]


class Layer(NamedTuple):
    """How a part of the weights begins, and how it is stored."""

    spread: float
    """The standard deviation of its random start."""
    one: int
    """The whole number that stands for 1.0."""
    limit: float
    """The greatest size of a weight, which keeps the engine's whole numbers from overflowing."""


class Weights:
    """A network's weights as floats, in one vector that `parts` divides."""

    def __init__(self, shapes: Shapes, layers: Mapping[str, Layer], start: Path | None) -> None:
        self._shapes = shapes
        sizes = list(map(math.prod, shapes.values()))
        columns = np.array([layers[name] for name in shapes], np.float32).repeat(sizes, 0).T
        spreads, self._ones, self.limits = map(np.ascontiguousarray, columns)
        if start:
            self.vector = np.fromfile(start, "<i2") / self._ones
        else:
            self.vector = np.random.default_rng(0).standard_normal(sum(sizes), np.float32) * spreads

    def parts(self, vector: np.ndarray) -> tuple[np.ndarray, ...]:
        ends = np.cumsum(list(map(math.prod, self._shapes.values())))
        return tuple(map(np.reshape, np.split(vector, ends[:-1]), self._shapes.values()))

    def write(self, path: Path) -> None:
        np.round(self.vector * self._ones).astype("<i2").tofile(path)


def targets(values: Sequence[int], score: float, scale: int, hindsight: float) -> list[float]:
    """Each mover's expected score, by TD(λ): a blend of the later values and the result.

    `score` is the first mover's. `hindsight` is λ, the share of a target that is the next one.
    """
    target, found = score if len(values) % 2 == 0 else 1 - score, []
    for value in reversed(values):
        target = hindsight * (1 - target) + (1 - hindsight) / (1 + math.exp(-value / scale))
        found.append(target)
    return found[::-1]


@numba.njit(fastmath=True, inline="always")
def add_row(totals: np.ndarray, total: int, rows: np.ndarray, row: int, width: int) -> None:
    """`totals[total] += rows[row]`, without the cost of making views."""
    for at in range(width):
        totals[np.uint32(total), at] += rows[np.uint32(row), at]


@compiled
def _adam_step(
    vector: np.ndarray,
    gradient: np.ndarray,
    mean: np.ndarray,
    square: np.ndarray,
    limits: np.ndarray,
    rate: float,
    decay: float,
) -> None:
    """One step of AdamW. It clears the gradient."""
    one, rate = np.float32, np.float32(rate)
    for at in range(len(vector)):
        slope = gradient[at] + one(1e-12)  # or the averages of unused weights become denormal
        mean[at] += one(0.1) * (slope - mean[at])
        square[at] += one(0.001) * (slope * slope - square[at])
        step = mean[at] / (np.sqrt(square[at]) + one(1e-4)) + one(decay) * vector[at]
        vector[at] = min(limits[at], max(-limits[at], vector[at] - rate * step))
        gradient[at] = 0


def fit(
    weights: Weights, count: int, learn: Callable[..., np.ndarray], options: argparse.Namespace
) -> None:
    """Fit the weights to `count` positions, with a rate that warms up and then falls to zero.

    `learn(batch, weights, gradient)` adds to the gradient, and returns the batch's mean losses.
    """
    gradient, mean, square = np.zeros((3, len(weights.vector)), np.float32)
    parts, random = (
        (weights.parts(weights.vector), weights.parts(gradient)),
        np.random.default_rng(0),
    )
    seen, epochs = count - HELD_OUT, options.epochs
    step, steps = 0, epochs * (seen // BATCH)
    for epoch in range(epochs):
        losses = []
        for batch in random.permutation(seen)[: seen // BATCH * BATCH].reshape(-1, BATCH):
            losses.append(learn(batch, *parts))
            step += 1
            now = options.rate * min(step / 1000, 1) * (1 - step / steps)
            _adam_step(weights.vector, gradient, mean, square, weights.limits, now, options.decay)
        held_out = learn(np.arange(seen, count), *parts)
        gradient[:] = 0
        print(f"Epoch {epoch + 1}: loss {np.mean(losses, 0)}, held out {held_out}", flush=True)


def argument_parser(description: str | None, hindsight: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("output", type=Path, help="the file of weights to write")
    parser.add_argument("games", type=Path, nargs="+", help="oldest first")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--decay", type=float, default=0.1, help="of the weights, as in AdamW")
    parser.add_argument("--hindsight", type=float, default=hindsight, help="λ of TD(λ)")
    return parser
