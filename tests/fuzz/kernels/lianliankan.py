"""A target for the Lianliankan kernel, up to the largest board with the fewest or most faces."""

from gridhouse.games.lianliankan.board import MAX_COLUMNS, MAX_ROWS
from gridhouse.games.lianliankan.gravity import GRAVITIES, lanes, settle
from gridhouse.games.lianliankan.solver_kernel import Solver
from tests.fuzz.kernels.caller import Seed


def field(call):
    random = call.random
    height, width = call.cost(8, MAX_ROWS), call.cost(8, MAX_COLUMNS)
    if (call.is_heavy or call.is_hostile) and call.coin():
        height, width = random.choice((1, MAX_ROWS, MAX_ROWS)), MAX_COLUMNS
    cells = height * width
    pairs, faces = (
        random.choice((cells // 2, random.randint(0, cells // 2))),
        random.choice((1, 4, 36, 600)),
    )
    tiles = [1 + at // 2 % faces for at in range(2 * pairs)] + [0] * (cells - 2 * pairs)
    random.shuffle(tiles)
    slides = lanes(height, width, random.choice(list(GRAVITIES)))
    if not (call.is_hostile and call.coin()):
        settle(tiles, slides)
    board = call.make(Solver, int(width), tuple(tiles), slides, Seed(random.getrandbits(32)))
    for step in random.sample(range(8), 8):
        if step < 4:
            kept = random.randint(0, call(board.longest_length) or 0)
            call(board.search, call.cost(60, 3000), call.coin(), kept)
        call(
            (board.moves, board.has_blocked_tile, board.longest_line, board.longest_line)[step % 4]
        )
