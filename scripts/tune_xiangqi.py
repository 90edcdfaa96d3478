"""Tune the Xiangqi evaluation on the engine's own games. It needs numpy.

    tune_xiangqi.py reset                 write weights that know little more than material
    tune_xiangqi.py play GAMES --seconds  add games of the engine against itself to a file
    tune_xiangqi.py fit GAMES...          fit the weights to those games, and write them

Playing and fitting take turns. A position's target blends its game's result with its search value.
"""

import argparse
import time
from array import array
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from gridhouse.core.rules import Outcome
from gridhouse.games.xiangqi import terms
from gridhouse.games.xiangqi.board import EMPTY, move_name, read_move
from gridhouse.games.xiangqi.engine import Engine, Limits
from gridhouse.games.xiangqi.evaluation_kernel import Evaluation
from gridhouse.games.xiangqi.fen import START, read_fen
from gridhouse.games.xiangqi.moves_kernel import Board
from gridhouse.games.xiangqi.rules import Position, played, ruling

WEIGHTS = Path(terms.__file__).with_name("tuned.weights")
SCALE = 260  # the lead at which the odds of winning are e to 1
RESULT_SHARE = 0.2
HOPELESS = 1000
WIDTH = 128  # terms of one side, padded
BATCH = 4096


def first_guess() -> np.ndarray:
    weights = np.zeros((terms.COUNT, 2))

    def group(name: str) -> np.ndarray:
        shape, start = terms.SHAPES[name], terms.START[name]
        return weights[start : start + np.prod(shape)].reshape(*shape, 2)

    group("tempo")[:] = 10
    group("material")[1:7] = [(40, 80), (120, 110), (120, 100), (380, 430), (430, 390), (900, 950)]
    group("placement")[1, 5:9] = (40 + 10 * np.arange(5))[:, None]
    group("mobility")[:] = np.outer([10, 1, 1, 4, 4], np.arange(10) - 4)[..., None]
    group("near_general")[[0, 1, 3]] = -4 * np.add.outer(np.arange(8), np.arange(6) - 7)[..., None]
    group("palace_pressure")[:] = 5 * np.arange(16)[:, None]
    group("open_cannon")[0, 3:, 0] = 80
    return weights


def write(weights: np.ndarray) -> None:
    WEIGHTS.write_text(terms.weights_text([(round(a), round(b)) for a, b in weights]), "ascii")


def play_game(engine: Engine, random: Random, nodes: int, to_the_end: bool) -> str:
    """Red's score, then each move with its value for the mover."""
    position, words, score = Position(read_fen(START)), [], 0.5
    careless, level_plies = random.randint(6, 16), 0
    while level_plies < 24 and position.diagram.quiet < 60:
        if ended := ruling(position):
            score = 0.5 if ended.outcome is Outcome.DRAW else ended.outcome is Outcome.win_for(0)
            break
        whim = 110 if len(words) < careless else 0
        thought = engine.best(position, Limits(nodes=nodes, whim=whim, seed=random.getrandbits(32)))
        words.append(f"{move_name(thought.line[0])}:{'' if whim else thought.value}")
        if abs(thought.value) > HOPELESS and not to_the_end:
            score = (thought.value > 0) != position.side
            break
        level_plies = level_plies + 1 if abs(thought.value) < 25 and len(words) > 70 else 0
        position = played(position, thought.line[0])
    return f"{float(score)} {' '.join(words)}"


def play(path: Path, seconds: float, nodes: int, seed: int, to_the_end: bool) -> None:
    engine, random, deadline = Engine(16), Random(seed), time.monotonic() + seconds
    with path.open("a", encoding="ascii", buffering=1) as games:
        while time.monotonic() < deadline:
            print(play_game(engine, random, nodes, to_the_end), file=games)


def samples(paths: list[Path]) -> Iterator[tuple[list[int], list[int], int, int, float]]:
    """For each quiet position: both sides' terms, the force, the value and the mover's score."""
    board = Board()
    evaluation = Evaluation(board, terms.read_weights())
    for line in (line for path in paths for line in path.read_text("ascii").splitlines()):
        score, *words = line.split()
        position = Position(read_fen(START))
        for word in words:
            name, _, value = word.partition(":")
            move = read_move(name)
            if value and abs(int(value)) < HOPELESS and position.board[move[1]] == EMPTY:
                board.set_up(position.board, position.side, 0)
                if explained := evaluation.explain():
                    yield *explained, int(value), abs(position.side - float(score))
            position = Position(played(position, move).diagram)


def chance(value: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-value / SCALE))


def fit(paths: list[Path], epochs: int, restraint: float) -> None:
    """Adam on the cross-entropy, with a pull towards the first guess for terms seldom seen."""
    rows, facts = bytearray(), []
    for mine, theirs, *rest in samples(paths):
        for side in (mine, theirs):
            rows += array("h", side + [terms.COUNT] * (WIDTH - len(side)))
        facts.append(rest)
    used = np.frombuffer(rows, np.int16).reshape(-1, 2, WIDTH)
    used = used[:, :, : (used != terms.COUNT).any((0, 1)).sum()]
    force, values, scores = np.array(facts).T
    phases = np.stack([force, terms.FULL_FORCE - force]) / terms.FULL_FORCE
    targets = RESULT_SHARE * scores + (1 - RESULT_SHARE) * chance(values)
    prior = np.pad(first_guess(), ((0, 1), (0, 0))).T
    weights = np.pad(np.array(terms.read_weights(), float), ((0, 1), (0, 0))).T.copy()
    mean, square, random = np.zeros_like(weights), np.zeros_like(weights), np.random.default_rng(0)
    signs, steps = np.array([1.0, -1.0]), 0
    for epoch in range(epochs):
        errors = []
        for batch in np.array_split(random.permutation(len(used)), len(used) // BATCH + 1):
            chosen, phase = used[batch].astype(np.intp), phases[:, batch]
            value = sum(weights[at][chosen].sum(2) @ signs * phase[at] for at in (0, 1))
            error = chance(value) - targets[batch]
            errors.append(np.mean(error**2))
            slope = restraint / len(used) * (weights - prior)
            for at in (0, 1):
                shares = np.outer(error * phase[at], signs).repeat(chosen.shape[2])
                slope[at] += np.bincount(chosen.ravel(), shares, terms.COUNT + 1) / len(batch)
            steps += 1
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            pace = 1.5 * (1 - epoch / epochs) ** 2
            weights -= pace * mean / (np.sqrt(square / (1 - 0.99**steps)) + 1e-9)
            weights[:, -1] = 0
        print(f"{len(used)} positions, epoch {epoch + 1}: error {np.mean(errors):.5f}")
    write(weights.T[:-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["reset", "play", "fit"])
    parser.add_argument("games", type=Path, nargs="*")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--nodes", type=int, default=3000, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to-the-end", action="store_true", help="play on to mate, for puzzles")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--restraint", type=float, default=0.06)
    options = parser.parse_args()
    if options.task == "reset":
        write(first_guess())
    elif not options.games:
        parser.error("name a file of games")
    elif options.task == "play":
        play(options.games[0], options.seconds, options.nodes, options.seed, options.to_the_end)
    else:
        fit(options.games, options.epochs, options.restraint)


if __name__ == "__main__":
    main()
