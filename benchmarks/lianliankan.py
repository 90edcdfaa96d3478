"""Listing moves beside plain Python; the time of a deal and a hint; how often play dead-ends."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, pairwise
from random import Random

from measuring import report

from gridhouse.core.game_spec import Deal, DealOptions
from gridhouse.games.lianliankan.board import Board, Pair, read_board
from gridhouse.games.lianliankan.generator import deal, deal_board, deal_stage
from gridhouse.games.lianliankan.gravity import GRAVITIES
from gridhouse.games.lianliankan.hints import QUICK_SECONDS
from gridhouse.games.lianliankan.levels import childrens_board
from gridhouse.games.lianliankan.solver import Solvability, legal_moves, solve
from gridhouse.games.lianliankan.stages import REGIONS, STAGES

LEVELS = ("basic", "medium", "hard", "shisen")
SIZES = ((8, 10), (15, 20), (20, 30), (30, 40))
DEALS = 100  # of each level and gravity


def every_pair(board: Board) -> list[Pair]:
    """The peer: for each pair of equal tiles, try each row and column as the middle segment."""
    height, width = board.height, board.width
    filled = {divmod(cell, width) for cell in board.occupied}

    def is_open(*corners: tuple[int, int]) -> bool:
        for (r1, c1), (r2, c2) in pairwise(corners):
            for row in range(min(r1, r2), max(r1, r2) + 1):
                for column in range(min(c1, c2), max(c1, c2) + 1):
                    if (row, column) in filled and (row, column) not in (corners[0], corners[-1]):
                        return False
        return True

    def links(a: tuple[int, int], b: tuple[int, int]) -> bool:
        return any(is_open(a, (r, a[1]), (r, b[1]), b) for r in range(-1, height + 1)) or any(
            is_open(a, (a[0], c), (b[0], c), b) for c in range(-1, width + 1)
        )

    return [
        (a, b)
        for a, b in combinations(board.occupied, 2)
        if board.tiles[a] == board.tiles[b] and links(divmod(a, width), divmod(b, width))
    ]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def listing(board: Board) -> tuple[float, float]:
    if sorted(legal_moves(board)) != every_pair(board):
        raise SystemExit("the two lists of moves differ")
    ours = min(milliseconds(legal_moves, board) for _ in range(50))
    return ours, min(milliseconds(every_pair, board) for _ in range(3))


def random_play(board: Board, random: Random) -> Iterator[Board]:
    yield board
    while moves := legal_moves(board):
        board = board.without(random.choice(moves))
        yield board


def equal_neighbours(board: Board) -> tuple[int, float]:
    """How many there are, and how many a plain shuffle of the same tiles has on average."""
    rows = board.to_setup()["rows"]
    lines = [*rows, *zip(*rows, strict=True)]
    touching = [a == b for line in lines for a, b in pairwise(line) if a and b]
    alike = sum(count * (count - 1) for count in Counter(filter(None, board.tiles)).values())
    return sum(touching), len(touching) * alike / (board.count * (board.count - 1))


def spread(times: list[float]) -> str:
    slow = statistics.quantiles(times, n=100, method="inclusive")[98]
    return (
        f"median {statistics.median(times):.1f}, 99th percentile {slow:.1f}, most {max(times):.1f}"
    )


def survey(name: str, orders: list[DealOptions], random: Random) -> None:
    dealing, hinting, neighbours, unsure = [], [], [], 0
    for order in orders:
        start = time.perf_counter()
        board = read_board(deal(order, random).setup)
        dealing.append(1000 * (time.perf_counter() - start))
        neighbours.append(equal_neighbours(board))
        played = list(random_play(board, random))
        start = time.perf_counter()
        unsure += solve(random.choice(played), QUICK_SECONDS).solvability is Solvability.UNKNOWN
        hinting.append(1000 * (time.perf_counter() - start))
    ratio = sum(seen for seen, _ in neighbours) / sum(chance for _, chance in neighbours)
    print(name)
    report("  deal, ms, under 50", spread(dealing), max(dealing) < 50)
    report("  hint, ms, under 50", spread(hinting), max(hinting) < 50)
    report("  hints that were unsure", f"{unsure / len(orders):.1%}")
    report("  equal neighbours over chance, at most 1.3", f"{ratio:.2f}", ratio <= 1.3)


def dead_ends(make: Callable[[Random], Deal], games: int, random: Random) -> float:
    """The share of deals in which joining any pair at random leaves tiles and no move."""
    boards = (read_board(make(random).setup) for _ in range(games))
    return sum(bool(list(random_play(board, random))[-1].count) for board in boards) / games


def survey_dead_ends(random: Random) -> None:
    print("Careless play dead-ends")
    for level in LEVELS:
        games = 10 * DEALS if level == "basic" else DEALS
        shares = {
            gravity: dead_ends(partial(deal, DealOptions(level, gravity)), games, random)
            for gravity in GRAVITIES
        }
        listed = ", ".join(f"{gravity} {share:.1%}" for gravity, share in shares.items())
        if level == "basic":
            report("  basic, under 5%", listed, max(shares.values()) < 0.05)
        else:
            report(f"  {level}", listed)
    for size in ((4, 4), (6, 6)):
        share = dead_ends(partial(deal_board, childrens_board(*size), "none"), 10 * DEALS, random)
        report(f"  for children, {size[0]}x{size[1]}", f"{share:.1%}")
    stages = [dead_ends(partial(deal_stage, at + 1), DEALS, random) for at in range(len(STAGES))]
    each = len(STAGES) // len(REGIONS)
    for index, region in enumerate(REGIONS):
        shares = stages[index * each : (index + 1) * each]
        report(f"  {region}", f"mean {statistics.mean(shares):.1%}, most {max(shares):.0%}")


if __name__ == "__main__":
    random = Random(1)
    ours, plain = listing(read_board(deal(DealOptions("hard", "none"), random).setup))
    report(
        "List the moves of a full hard board, ms", f"{ours:.3f} against plain Python's {plain:.0f}"
    )
    report("  ratio, at least 50", f"{plain / ours:.0f}", plain >= 50 * ours)
    survey_dead_ends(random)
    for level in LEVELS:
        survey(level, [DealOptions(level, gravity) for gravity in GRAVITIES] * DEALS, random)
    for size in SIZES:
        orders = [DealOptions("custom", gravity, size) for gravity in GRAVITIES] * 30
        survey(f"{size[0]}x{size[1]}", orders, random)
        ours, plain = listing(read_board(deal(orders[0], random).setup))
        report("  list moves, ms", f"{ours:.3f} against plain Python's {plain:.0f}")
