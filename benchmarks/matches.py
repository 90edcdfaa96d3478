"""Runs a match between two engines, and says how sure its result is.

Each opening is played from both sides, and the error comes from the scores of those pairs.
With `--sprt`, a sequential probability ratio test stops the match as soon as it can tell
whether the first engine is stronger by the higher bound or by the lower, with 5% of error each way.
"""

import argparse
import math
import shlex
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from measuring import report

Opening = TypeVar("Opening")

SPRT_BOUND = math.log(0.95 / 0.05)
FEWEST_PAIRS = 20  # before their variance means anything


def argument_parser(
    description: str | None, game: str, milliseconds: int
) -> argparse.ArgumentParser:
    ours = [sys.executable, "-m", "gridhouse", game, "engine"]
    parser = argparse.ArgumentParser(description=description, epilog=__doc__)
    parser.add_argument("peer", type=shlex.split, help="the second engine's command")
    parser.add_argument("--engine", type=shlex.split, default=ours, help="the first's, if not ours")
    parser.add_argument("--threads", type=int, default=1, help="of the first engine")
    parser.add_argument("--games", type=int, default=200, help="the most to play")
    parser.add_argument("--milliseconds", type=int, default=milliseconds, help="for a move")
    parser.add_argument("--sprt", type=float, nargs=2, metavar=("LOW", "HIGH"), help="in Elo")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    return parser


def score_for(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def elo_for(score: float) -> float:
    score = min(0.999, max(0.001, score))
    return 400 * math.log10(score / (1 - score))


def log_likelihood_ratio(pairs: list[float], low: float, high: float) -> float:
    """The evidence for the higher Elo against the lower, by the normal approximation."""
    if len(pairs) < FEWEST_PAIRS:
        return 0
    low, high, variance = score_for(low), score_for(high), max(0.001, statistics.pvariance(pairs))
    return len(pairs) * (high - low) * (2 * statistics.fmean(pairs) - low - high) / (2 * variance)


def summary(scores: list[float]) -> str:
    """The score with its standard error, for games that are listed in pairs."""
    pairs, counts = _pairs(scores), Counter(scores)
    mean, error = statistics.fmean(pairs), statistics.pstdev(pairs) / math.sqrt(len(pairs))
    elo_error = (elo_for(mean + error) - elo_for(mean - error)) / 2
    return (
        f"{mean:.1%} ± {100 * error:.1f} of {len(scores)}"
        f" (+{counts[1]} ={counts[0.5]} -{counts[0]}), {elo_for(mean):+.0f} ± {elo_error:.0f} Elo"
    )


def _pairs(scores: list[float]) -> list[float]:
    return [(one + other) / 2 for one, other in zip(scores[::2], scores[1::2], strict=True)]


def run_match(
    play: Callable[[Opening, int], float], openings: Iterable[Opening], options: argparse.Namespace
) -> None:
    """`play(opening, side)` gives the first mover's score, with the first engine on that side."""
    scores: list[float] = []
    ratio = 0.0
    for opening in islice(openings, options.games // 2):
        scores += [play(opening, 0), 1 - play(opening, 1)]
        print(summary(scores), file=sys.stderr)
        ratio = log_likelihood_ratio(_pairs(scores), *options.sprt) if options.sprt else 0
        if abs(ratio) >= SPRT_BOUND:
            break
    report("Score", summary(scores))
    if options.sprt:
        verdict = "undecided" if abs(ratio) < SPRT_BOUND else "passed" if ratio > 0 else "failed"
        report(
            "SPRT", f"{verdict}, with a log likelihood ratio of {ratio:.2f}", ratio >= SPRT_BOUND
        )


def report_times(times: list[list[float]]) -> None:
    for name, own in zip(("First", "Second"), times, strict=True):
        report(
            f"{name} engine's mean and slowest move, ms",
            f"{statistics.fmean(own):.1f}, {max(own):.0f}",
        )
