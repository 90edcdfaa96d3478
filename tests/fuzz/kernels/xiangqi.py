"""Drills for the Xiangqi kernels: the most moves, the longest past, and pieces out of place."""

import math

from gridhouse.engines.scores import WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH
from gridhouse.games.xiangqi.engine.evaluation_kernel import Evaluation
from gridhouse.games.xiangqi.engine.move_order_kernel import MoveOrder
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.engine.search_kernel import Search
from gridhouse.games.xiangqi.rules.board import SQUARES, in_palace, side_of
from gridhouse.games.xiangqi.rules.fen import START, placement_error, read_any_fen
from gridhouse.games.xiangqi.rules.legality_kernel import board_after
from gridhouse.games.xiangqi.study.mates_kernel import Prover

_ARMY = "AABBNNRRCCPPPPP"
_MAX_MOVES = "5k3/R8/2P1P1P2/1C7/2N1P1N2/7C1/8R/B3B4/4A4/3KA4 w"


def _diagram(call):
    random = call.random
    if random.random() < 0.2:
        return read_any_fen(random.choice((START, _MAX_MOVES))).board
    board, anywhere = ["."] * 90, random.random() < 0.3
    red, black = (random.sample(_ARMY, random.choice((0, 2, 7, 15))) for _ in range(2))
    for piece in ["K", "k", *red, *map(str.lower, black)]:
        for square in random.sample(SQUARES, 90):
            if piece in "Kk" and not (anywhere and call.is_hostile):
                fits = in_palace(square, side_of(piece))
            else:
                fits = anywhere or not placement_error(piece.rjust(square + 1, "."), square)
            if fits and board[square] == ".":
                board[square] = piece
                break
    return "".join(board)


def _set_up(call, board):
    """A refusal is not the end: the board is used all the same."""
    random = call.random
    call(board.set_up, _diagram(call), random.randrange(2), random.choice((0, 0, 100, 119, 99_999)))
    for _ in range(random.choice((0, 0, 3, 130))):
        if moves := call(board.legal_moves):
            call(board.play, random.choice(moves))


def moves(call):
    board = call.make(Board)
    evaluation = call.make(Evaluation, board, call.coin())
    call(call.make(MoveOrder, board).new_search)
    call(call.make(TranspositionTable, call.random.randint(1, 3)).new_search)
    for _ in range(4):
        _set_up(call, board)
        call(board.perft, call.cost(1, 3))
        call(evaluation.evaluate)
        call(evaluation.inputs)


def legality(call):
    random = call.random
    for _ in range(call.cost(20, 2000)):
        board = "".join(random.choices("kabnrcpKABNRCP" + "." * random.choice((1, 60)), k=90))
        call(board_after, board, random.randrange(2), random.randrange(90), random.randrange(90))


def search(call):
    random = call.random
    searcher = call.make(Search, TranspositionTable(1))
    for _ in range(3):
        call(searcher.deepen, 1, -WIN, WIN)
        _set_up(call, searcher.board)
        choices = {move: random.choice((0, 150)) for move in searcher.board.legal_moves()}
        call(searcher.begin, choices, math.inf, call.cost(80, 60_000))
        if random.random() < 0.15:
            _set_up(call, searcher.board)
        for depth in random.choice((range(1, MAX_DEPTH + 1), [MAX_DEPTH])):
            alpha = random.choice((-WIN, -WIN, random.randrange(-WIN, WIN)))
            if (
                not call(
                    searcher.deepen,
                    depth,
                    alpha,
                    random.choice((WIN, WIN, alpha + 1)),
                    random.choice((0, 0, 2)),
                )
                or searcher.stopped
            ):
                break
        call.note(searcher.nodes)


def mates(call):
    prover = call.make(Prover)
    for _ in range(3):
        _set_up(call, prover.board)
        call(prover.mating_move, call.cost(1, 3))
        call.note(prover.nodes)
    if call.is_heavy:
        call(prover.board.set_up, read_any_fen("3k5/9/9/9/9/9/9/9/4A4/4K4").board, 0, 0)
        call(prover.mating_move, 15)
