"""Train a Gomoku network on files from gomoku_games.py, by backpropagation on one core.

The loss is the cross-entropy of the expected score, plus a share of that of the move played.
Replies to a four are left out, since the search never evaluates there. Freestyle games are also
shown with the colours exchanged.
"""

from array import array
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitting import Layer, Weights, add_row, argument_parser, compiled, fit, targets

from gridhouse.games.gomoku.engine import network, shapes
from gridhouse.games.gomoku.engine.network import HIDDEN, ONE, POLICY_ONE, WIDTH
from gridhouse.games.gomoku.rules.board import point_name

LAYERS = {
    "lines": Layer(0.1, ONE, 8),
    "threshold": Layer(0, ONE, 8),
    "first": Layer(0.12, ONE, 8),
    "first_bias": Layer(0, ONE, 8),
    "second": Layer(0.17, ONE, 8),
    "second_bias": Layer(0, ONE, 8),
    "policy": Layer(0.03, ONE, 8),
    "policy_bias": Layer(0.3, ONE, 8),
    "value": Layer(0.1, ONE, 8),
    "nearness": Layer(0, POLICY_ONE, 8),
}
POLICY_SHARE = np.float32(0.15)
MAX_FEATURE, POOL_SCALE = np.float32(network.MAX_FEATURE / ONE), np.float32(0.5**network.POOL_SHIFT)
NEIGHBOURS, KEY_BITS = np.array(shapes.NEIGHBOURS[:32]), np.array(shapes.KEY_BITS)
SIZE = 15
POINTS = {point_name((x, y)): (y + 5) * 32 + x + 5 for y, x in product(range(SIZE), repeat=2)}
BOARD = np.array(list(POINTS.values()))


class Samples(NamedTuple):
    moves: np.ndarray
    """Every game's points, one game after another."""
    spans: np.ndarray
    """For each sample: where its game starts, where its move is, and whether colours may swap."""
    targets: np.ndarray


def read_samples(paths: list[Path], hindsight: float) -> Samples:
    moves, spans, wanted = array("h"), array("i"), array("f")
    for path in paths:
        for line in path.read_text("ascii").splitlines():
            rule, score, *words = line.split()
            parts, start = [word.partition(":") for word in words], len(moves)
            moves.extend(POINTS[name] for name, _, _ in parts)
            searched = [value for _, _, value in parts if value]
            first = len(parts) - len(searched)
            values = [int(value.rstrip("!")) for value in searched]
            expected = targets(values, abs(first % 2 - float(score)), ONE, hindsight)
            for ply, (value, target) in enumerate(zip(searched, expected, strict=True), first):
                if not value.endswith("!"):
                    spans.extend((start, start + ply, rule != "renju"))
                    wanted.append(target)
    return Samples(np.asarray(moves), np.reshape(spans, (-1, 3)), np.asarray(wanted))


def empty_board() -> np.ndarray:
    """The keys of the lines, which hold only walls."""
    keys = np.zeros(4096, np.uint16)
    for point, (index, offset) in product(BOARD, enumerate(NEIGHBOURS)):
        if point - (offset >> 2) not in BOARD:
            keys[point * 4 + index % 4] |= KEY_BITS[index] | KEY_BITS[40 + index]
    return keys


def rows_by_key() -> np.ndarray:
    """Each colour's row of weights, by a line's key."""
    black, white = np.arange(65536) & 255, np.arange(65536) >> 8
    before, after = np.array(network.SIDE_BEFORE), np.array(network.SIDE_AFTER)
    sides = [
        before[(other & 15) << 4 | own & 15] * 31 + after[other & 240 | own >> 4]
        for own, other in ((black, white), (white, black))
    ]
    return np.array(network.LINE_ROWS, np.int16)[np.stack(sides, 1)]


@compiled
def distance(point: int, other: int) -> int:
    across, up = min(5, abs((point & 31) - (other & 31))), min(5, abs((point >> 5) - (other >> 5)))
    return max(across, up) * 6 + min(across, up)


@compiled
def dense(matrix: np.ndarray, bias: np.ndarray, inputs: np.ndarray, outputs: np.ndarray) -> None:
    for row in range(len(outputs)):
        total = bias[row]
        for at in range(len(inputs)):
            total += matrix[row, at] * inputs[at]
        outputs[row] = total


@compiled
def dense_backward(
    matrix: np.ndarray,
    inputs: np.ndarray,
    slopes: np.ndarray,
    gradients: tuple[np.ndarray, np.ndarray],
    input_slopes: np.ndarray,
) -> None:
    """Add to the gradients of a layer's matrix and bias, and to the slopes of its inputs."""
    matrix_gradient, bias_gradient = gradients
    for row, slope in enumerate(slopes):
        if slope != 0:
            bias_gradient[row] += slope
            for at in range(len(inputs)):
                matrix_gradient[row, at] += slope * inputs[at]
                input_slopes[at] += slope * matrix[row, at]


@compiled
def list_rows(
    moves: np.ndarray, swapped: int, walls: np.ndarray, table: np.ndarray, found: np.ndarray
) -> int:
    """Write each empty point that has any rows, as the point, their number and the rows."""
    keys, is_empty, count = walls.copy(), np.ones(1024, np.bool_), 0
    for ply, point in enumerate(moves):
        is_empty[point], bits = False, KEY_BITS[(ply & 1 ^ swapped) * 40 :]
        for index in range(32):
            keys[point * 4 + NEIGHBOURS[index]] ^= bits[index]
    for point in BOARD:
        rows = 0
        for line in range(4):
            for colour in range(2):
                row = table[keys[point * 4 + line], colour]
                found[count, 2 + rows] = colour * network.ROWS + row
                rows += row != 0
        found[count, 0], found[count, 1] = point, rows
        count += is_empty[point] & (rows > 0)
    return count


@compiled
def learn(
    samples: Samples,
    walls: np.ndarray,
    table: np.ndarray,
    batch: np.ndarray,
    weights: tuple,
    gradient: tuple,
) -> np.ndarray:
    """The same sums as network_kernel.py's, in floats, and then their gradient."""
    lines, threshold, first, first_bias, second, second_bias, policy, policy_bias, last, near = (
        weights
    )
    lines, lines_gradient = lines.reshape(-1, WIDTH), gradient[0].reshape(-1, WIDTH)
    threshold_gradient, near_gradient = gradient[1], gradient[9]
    threshold[:] = np.maximum(0, threshold)  # so that a point with no rows has no features
    found, features = (
        np.zeros((len(BOARD) + 1, 11), np.uint32),
        np.zeros((len(BOARD), WIDTH), np.float32),
    )
    pooled, factors, pooled_slopes, factor_slopes = np.zeros((4, WIDTH), np.float32)
    one, two, one_slopes, two_slopes = np.zeros((4, HIDDEN), np.float32)
    odds, zero, losses = np.zeros(len(BOARD), np.float32), np.float32(0), np.zeros(2)
    width = len(threshold)  # as a constant, it would have loops unrolled instead of vectorised
    for index in batch:
        start, now, may_swap = samples.spans[index]
        swapped = np.random.randint(2) & may_swap
        me, best = (now - start) & 1 ^ swapped, samples.moves[now]
        recent = samples.moves[now - 1], samples.moves[now - 2] * (now - start > 1)
        count = list_rows(samples.moves[start:now], swapped, walls, table, found)

        pooled[:] = 0
        for point in range(count):
            for at in range(width):
                features[point, at] = -threshold[at]
            for place in range(found[point, 1]):
                add_row(features, point, lines, found[point, 2 + place], width)
            for at in range(width):
                features[point, at] = min(MAX_FEATURE, max(zero, features[point, at]))
                pooled[at] += features[point, at] * POOL_SCALE
        dense(first[me], first_bias[me], pooled, one)
        np.maximum(one, zero, one)
        dense(second[me], second_bias[me], one, two)
        np.maximum(two, zero, two)
        dense(policy[me], policy_bias[me], one, factors)
        score, target = 1 / (1 + np.exp(-(two * last[me]).sum())), samples.targets[index]
        for point in range(count):
            total = near[0, distance(found[point, 0], recent[0])]
            total += near[1, distance(found[point, 0], recent[1])]
            for at in range(width):
                total += features[point, at] * factors[at]
            odds[point] = total
        odds[:count] = np.exp(np.maximum(odds[:count] - odds[:count].max(), np.float32(-30)))
        odds[:count] /= odds[:count].sum()
        losses[0] += (score - target) ** 2

        factor_slopes[:], one_slopes[:], pooled_slopes[:] = 0, 0, 0
        for point in range(count):  # from here on, `odds` holds the slopes of the policy's scores
            is_best = found[point, 0] == best
            if is_best:
                losses[1] -= np.log(odds[point])
            odds[point] = slope = POLICY_SHARE * (odds[point] - np.float32(is_best))
            near_gradient[0, distance(found[point, 0], recent[0])] += slope
            near_gradient[1, distance(found[point, 0], recent[1])] += slope
            for at in range(width):
                factor_slopes[at] += slope * features[point, at]
        for at in range(HIDDEN):
            gradient[8][me, at] += (score - target) * two[at]
            two_slopes[at] = (score - target) * last[me, at] * (two[at] > 0)
        dense_backward(
            policy[me], one, factor_slopes, (gradient[6][me], gradient[7][me]), one_slopes
        )
        dense_backward(second[me], one, two_slopes, (gradient[4][me], gradient[5][me]), one_slopes)
        one_slopes *= one > 0
        dense_backward(
            first[me], pooled, one_slopes, (gradient[2][me], gradient[3][me]), pooled_slopes
        )
        pooled_slopes *= POOL_SCALE
        for point in range(count):  # from here on, `features` holds their slopes
            odd = odds[point]
            for at in range(width):
                is_active = (features[point, at] > 0) & (features[point, at] < MAX_FEATURE)
                features[point, at] = pooled_slopes[at] + odd * factors[at] if is_active else zero
        for point in range(count):
            for at in range(width):
                threshold_gradient[at] -= features[point, at]
            for place in range(found[point, 1]):
                add_row(lines_gradient, found[point, 2 + place], features, point, width)
    return losses / len(batch)


def main() -> None:
    options = argument_parser(__doc__, hindsight=0.6).parse_args()
    samples = read_samples(options.games, options.hindsight)
    weights, count = Weights(network.WEIGHT_SHAPES, LAYERS, options.start), len(samples.targets)
    weights.parts(weights.vector)[0][:, 0] = 0
    print(f"{count} positions")
    batches = partial(learn, samples, empty_board(), rows_by_key())
    fit(weights, count, batches, options)
    weights.write(options.output)


if __name__ == "__main__":
    main()
