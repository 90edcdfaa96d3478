"""Play the Xiangqi engine against itself, and append the games to a file for training.

OPENINGS has a game from the usual start on each line, as `gridhouse xiangqi convert --to iccs`
writes them. A game starts part of the way through one of those. Random moves and missing pieces
then vary it, so that the network also learns lopsided and composed positions.

A line of GAMES holds the board, the side to move, Red's score, and then each move with the
search's value for the mover, such as `h2e2:25`.
"""

import argparse
import math
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from self_play import deepen_past

from gridhouse.engines.scores import WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH, packed, unpacked
from gridhouse.games.xiangqi.engine.search_kernel import Search
from gridhouse.games.xiangqi.rules.board import EMPTY, after, move_name, read_move
from gridhouse.games.xiangqi.rules.fen import START, read_fen

DECISIVE = 1200  # a game ends once the value stays beyond this for four plies
PLAYED_OUT = 0.15  # the share of games that go on to the mate instead
LEVEL, LEVEL_PLIES = 25, 20  # a long game is drawn once the value stays this near 0 for so long
QUIET_PLIES = 50
WINDOW = 60


def random_start(search: Search, openings: list[str], random: Random) -> tuple[str, int]:
    """A board and its side to move. Raises `ValueError` or `IndexError` if it is unplayable."""
    moves, board = random.choice(openings).split(), read_fen(START).board
    plies = random.randrange(len(moves) if random.random() < 0.3 else min(30, len(moves)))
    for name in moves[:plies]:
        board = after(board, read_move(name))
    if random.random() < 0.15:
        share = random.random() ** 2 * 0.6
        board = "".join(
            EMPTY if piece not in "Kk" and random.random() < share else piece for piece in board
        )
    for _ in range(random.choice((0, 1, 2, 2, 3, 4, 6, 8))):
        search.board.set_up(board, plies % 2, 0)
        board, plies = after(board, unpacked(random.choice(search.board.legal_moves()))), plies + 1
    search.board.set_up(board, plies % 2, 0)
    return board, plies % 2


def think(search: Search, moves: list[int], nodes: int) -> tuple[int, int]:
    """The best move and its value."""
    search.begin(dict.fromkeys(moves, 0), math.inf, 100 * nodes)
    value, line = deepen_past(search, nodes, WINDOW, MAX_DEPTH)
    return line[0] if line else moves[0], value


def play(search: Search, board: str, side: int, nodes: int, decisive: int) -> str:
    """One game from the position on the search's board, as a line of the file."""
    start, words, seen = f"{board} {side}", [], Counter([(board, side)])
    lead_plies = level_plies = value = 0
    while (moves := search.board.legal_moves()) and lead_plies < 4:
        if seen[board, side] > 2 or seen.total() > QUIET_PLIES or level_plies > LEVEL_PLIES:
            score = 0.5 if abs(value) < WIN // 10 else (value > 0) == side
            break
        best, value = think(search, moves, nodes)
        move = unpacked(best)
        words.append(f"{move_name(move)}:{value}")
        lead_plies = lead_plies + 1 if abs(value) > decisive else 0
        level_plies = level_plies + 1 if abs(value) < LEVEL and len(words) > 40 else 0
        is_capture, board, side = board[move[1]] != EMPTY, after(board, move), 1 - side
        if is_capture:
            seen.clear()
            search.board.set_up(board, side, 0)
        else:
            search.board.play(packed(move))
        seen[board, side] += 1
    else:
        score = (value > 0 or not moves) == side
    return f"{start} {float(score)} {' '.join(words)}"


def main(openings: Path, games: Path, minutes: float, nodes: int, seed: int) -> None:
    lines, random = re.findall("(?m)^[a-i0-9 ]+$", openings.read_text("ascii")), Random(seed)
    search, deadline = Search(TranspositionTable(1)), time.monotonic() + 60 * minutes
    with games.open("a", encoding="ascii", buffering=1) as file:
        while time.monotonic() < deadline:
            start = None
            with suppress(ValueError, IndexError):
                start = random_start(search, lines, random)
            if start:
                decisive = WIN if random.random() < PLAYED_OUT else DECISIVE
                print(play(search, *start, nodes, decisive), file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("games", type=Path)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--nodes", type=int, default=500, help="the least for each move")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
