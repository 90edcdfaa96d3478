"""Train the Xiangqi network on files from xiangqi_games.py, by backpropagation on one core.

The loss is the squared error of the expected score. Positions in check, and those whose best move
is a capture, are left out, since the quiescence search settles them.
"""

from array import array
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitting import Layer, Weights, add_row, argument_parser, compiled, fit, targets

from gridhouse.games.xiangqi.engine import network
from gridhouse.games.xiangqi.engine.encoding import PIECE_SQUARES, packed
from gridhouse.games.xiangqi.engine.evaluation_kernel import Evaluation
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.engine.network import ONE, OUTPUT_ONE, RELATION_WIDTH, WIDTH
from gridhouse.games.xiangqi.rules.board import EMPTY, SQUARES, after, move_name

LAYERS = {
    "pieces": Layer(0.05, ONE, 1.98),
    "relations": Layer(0.02, ONE, 0.75),
    "output": Layer(0.05, OUTPUT_ONE, 1.98),
    "output_bias": Layer(0, ONE, 2),
}
HALF = RELATION_WIDTH // 2
MOVES = {move_name((start, end)): (start, end) for start in SQUARES for end in SQUARES}


class Samples(NamedTuple):
    """A sample's inputs are its phase, its material, how many pieces, the pieces, the relations."""

    inputs: np.ndarray
    starts: np.ndarray
    targets: np.ndarray


def read_samples(paths: list[Path], hindsight: float) -> Samples:
    inputs, starts, wanted, board = array("h"), array("q", [0]), array("f"), Board()
    evaluation = Evaluation(board)
    for path in paths:
        for line in path.read_text("ascii").splitlines():
            pieces, first, score, *words = line.split()
            side, values = int(first), [int(word[5:]) for word in words]
            board.set_up(pieces, side, 0)
            expected = targets(values, abs(side - float(score)), ONE, hindsight)
            for word, target in zip(words, expected, strict=True):
                move = MOVES[word[:4]]
                is_capture, pieces, side = pieces[move[1]] != EMPTY, after(pieces, move), 1 - side
                if is_capture:
                    board.set_up(pieces, side, 0)
                    continue
                if not board.is_in_check:
                    rows, relations, phase, material = evaluation.inputs()
                    inputs.fromlist([phase, material, len(rows), *rows, *relations])
                    starts.append(len(inputs))
                    wanted.append(target)
                board.play(packed(move))
    return Samples(*map(np.asarray, (inputs, starts, wanted)))


def views_of_rows() -> np.ndarray:
    """For a piece's row in the mover's view, its row in each of the four views."""
    rows, views = np.reshape(network.piece_rows(), (-1, 4)), np.zeros((PIECE_SQUARES, 4), np.int64)
    views[rows[:, 0]] = rows
    return views


@compiled
def learn(
    samples: Samples, views: np.ndarray, batch: np.ndarray, weights: tuple, gradient: tuple
) -> np.ndarray:
    """The same sums as `Evaluation.value`, in floats, and then their gradient."""
    pieces, relations, output, output_bias = weights
    pieces_gradient, relations_gradient, output_gradient, bias_gradient = gradient
    sums, related = np.zeros((4, WIDTH), np.float32), np.zeros((1, RELATION_WIDTH), np.float32)
    inputs, zero, top, loss = samples.inputs, np.float32(0), np.float32(255 / ONE), 0.0
    for index in batch:
        start, end = samples.starts[index], samples.starts[index + 1]
        phase, middle = inputs[start], start + 3 + inputs[start + 2]
        related[:] = 0
        for place in range(middle, end):
            add_row(related, 0, relations, inputs[place], RELATION_WIDTH)
        value = np.float32(inputs[start + 1] / ONE + output_bias[phase])
        for view in range(4):
            for at in range(WIDTH):
                sums[view, at] = pieces[0, at]
            for place in range(start + 3, middle):
                add_row(sums, view, pieces, views[inputs[place], view], WIDTH)
            for at in range(HALF):
                sums[view, at] += related[0, (view >> 1) * HALF + at]
            for at in range(WIDTH):
                active = sums[view, at] = min(top, max(zero, sums[view, at]))
                value += active * active * output[phase, view >> 1, at]
        score = 1 / (1 + np.exp(-value))
        loss += (score - samples.targets[index]) ** 2
        slope = np.float32((score - samples.targets[index]) * score * (1 - score))

        bias_gradient[phase] += slope
        related[:] = 0
        for view in range(4):  # from here on, `sums` and `related` hold their slopes
            for at in range(WIDTH):
                active, factor = sums[view, at], output[phase, view >> 1, at]
                output_gradient[phase, view >> 1, at] += slope * active * active
                sums[view, at] = (slope + slope) * active * factor if active < top else zero
            for at in range(HALF):
                related[0, (view >> 1) * HALF + at] += sums[view, at]
            add_row(pieces_gradient, 0, sums, view, WIDTH)
            for place in range(start + 3, middle):
                add_row(pieces_gradient, views[inputs[place], view], sums, view, WIDTH)
        for place in range(middle, end):
            add_row(relations_gradient, inputs[place], related, 0, RELATION_WIDTH)
    return np.array([loss / len(batch)])


def main() -> None:
    options = argument_parser(__doc__, hindsight=0.7).parse_args()
    samples = read_samples(options.games, options.hindsight)
    weights, count = Weights(network.WEIGHT_SHAPES, LAYERS, options.start), len(samples.targets)
    print(f"{count} positions")
    fit(weights, count, partial(learn, samples, views_of_rows()), options)
    weights.write(options.output)


if __name__ == "__main__":
    main()
