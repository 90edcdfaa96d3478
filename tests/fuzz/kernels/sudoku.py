"""Drills for the Sudoku kernels, on true positions and on candidates that no puzzle could have."""

from gridhouse.games.sudoku.generator.digging import full_grid
from gridhouse.games.sudoku.generator.seed_puzzles import isomorph, stored
from gridhouse.games.sudoku.grid import ALL_DIGITS, mask_of, to_digits
from gridhouse.games.sudoku.layout import boxes
from gridhouse.games.sudoku.puzzle import Variant
from gridhouse.games.sudoku.solver import solver_kernel
from gridhouse.games.sudoku.techniques.candidates_kernel import Candidates
from gridhouse.games.sudoku.techniques.chains.forcing_kernel import Forcing
from gridhouse.games.sudoku.techniques.chains.implications_kernel import Propagator, Trail
from gridhouse.games.sudoku.techniques.chains.inner_forcing_kernel import InnerForcing
from gridhouse.games.sudoku.techniques.chains.inner_kernel import InnerLoops, InnerSearch
from gridhouse.games.sudoku.techniques.chains.lemmas_kernel import LemmaPropagator
from gridhouse.games.sudoku.techniques.chains.loops_kernel import Loops
from gridhouse.games.sudoku.techniques.chains.nested_kernel import NESTED, InnerChain, NestedForcing
from gridhouse.games.sudoku.techniques.chains.reach_kernel import Reach
from gridhouse.games.sudoku.techniques.chains.units_kernel import Units, length_rating
from gridhouse.games.sudoku.techniques.patterns.exclusion_kernel import ExclusionScan
from gridhouse.games.sudoku.techniques.patterns.strong_links_kernel import joined_links
from gridhouse.games.sudoku.techniques.patterns.uniqueness_kernel import DeadlyPatternScan
from gridhouse.games.sudoku.techniques.patterns.wings_kernel import WingScan
from gridhouse.games.sudoku.variants.constraints.houses import AntiKnight
from gridhouse.games.sudoku.variants.logic.areas import areas_of
from gridhouse.games.sudoku.variants.logic.board_kernel import BoardKernel


def _seed_puzzle(random):
    puzzles = random.choice([one for one in stored().values() if one])
    return isomorph(random, random.choice(puzzles), "none")


def _puzzle(random):
    """From empty to full, and sometimes with digits that clash."""
    if random.random() < 0.3:
        return _seed_puzzle(random)
    share = random.choice((0, 0.1, 0.25, 0.4, 0.8, 1))
    cells = [digit if random.random() < share else ord(".") for digit in full_grid(random)]
    for _ in range(random.choice((0, 0, 1, 5))):
        cells[random.randrange(81)] = random.choice(b"0123456789")
    return bytes(cells)


def _masks(call):
    random = call.random
    kind = random.randrange(4) if call.is_heavy or call.is_hostile else 0
    if kind == 0:
        board = Candidates(to_digits(_seed_puzzle(random).decode()))
        board.place_hidden_singles()
        return list(board.masks)
    if kind == 1:
        return list(Candidates(to_digits(_puzzle(random).decode())).masks)
    # Few candidates a cell make the most links and the longest chains.
    counts = random.choice(((1,), (1, 2), (2,), (1, 1, 2, 3), (0, 1, 2, 8), (3, 4)))
    spare = [mask_of(random.sample(range(1, 10), random.choice(counts))) for _ in range(81)]
    if kind == 2:
        return [
            mask | 1 << digit - 48 for mask, digit in zip(spare, full_grid(random), strict=True)
        ]
    return [random.choice((mask, mask, ALL_DIGITS ^ mask)) for mask in spare]


def solver(call):
    random = call.random
    for _ in range(4):
        puzzle = _puzzle(random)
        call(solver_kernel.search, puzzle, call.cost(20, 20_000))
        call(solver_kernel.has_other_solution, puzzle, random.randrange(81), random.randint(1, 9))
    puzzles = b"".join(_puzzle(random) for _ in range(call.cost(3, 40)))
    counts, lines = solver_kernel.search_all(puzzles, call.coin())
    call.note(
        counts, [line for count, line in zip(counts, lines.split(), strict=True) if count == 1]
    )
    call(solver_kernel.search_all, puzzles[:81] if counts[0] == 1 else b"")


def candidates(call):
    random = call.random
    board = call.make(Candidates, to_digits(_puzzle(random).decode()))
    for _ in range(12):
        call(board.hidden_single)
        call(board.naked_single)
        call(board.locked_candidates, *random.choice(((0, 1), (0, 2), (1, 0), (2, 0))))
        call(random.choice((board.naked_sets, board.hidden_sets)), random.randint(2, 8))
        call(board.fish, random.randint(2, 8), random.randint(1, 2))
        for _ in range(random.randrange(20)):
            edit = board.place if random.random() < 0.1 else board.eliminate
            call(edit, random.randrange(81), random.randint(1, 9))
    call(board.place_hidden_singles)
    call.note(board.digits, board.masks, board.spots, board.empty, board.unsolved)


def variant_board(call):
    random = call.random
    size = random.choice((4, 6, 9, 16) if call.is_heavy or call.is_hostile else (4, 6))
    variant = Variant(size, boxes(size), random.choice(((), (AntiKnight(),))))
    board = call.make(BoardKernel, size, variant.layout.houses, variant.peers)
    areas = [area.members for area in areas_of(variant.layout)]
    for _ in range(3):
        cells, cages = random.sample(range(size**2), size**2), []
        while cells and random.random() < 0.97:
            count = random.choice((1, 2, 2, 3, 4, size))
            cages.append((cells[:count], random.randint(count, count * size)))
            del cells[:count]
        call(board.set_cages, cages, areas)
        call(
            board.reset,
            bytes(random.randint(1, size) * (random.random() < 0.1) for _ in range(size**2)),
        )
        for edit in (board.place, *[board.eliminate] * size**2):
            call(edit, random.randrange(size**2), random.randint(1, size))
        call(board.derived_sums)
        call(board.common_peers)
        call(board.closed_sets, random.randrange(4), random.randint(2, 4))
        call(board.advance, random.randrange(3))
        call.note(board.digits, board.masks, board.unsolved)


def patterns(call):
    random, masks = call.random, _masks(call)
    call(joined_links, masks, random.randint(2, 4), call.coin())
    call(call.make(ExclusionScan, masks, random.randint(2, 3)).exclusions)
    wings, deadly = call.make(WingScan, masks), call.make(DeadlyPatternScan, masks)
    for _ in range(2):
        call(wings.pincers, random.randint(2, 3))
        call(wings.large_wings, random.randint(4, 7))
        call(deadly.bug_extras)
        call(deadly.loops, call.coin())
        for sets in (deadly.naked_sets, deadly.hidden_sets):
            call(sets, random.randrange(27), random.getrandbits(9), random.getrandbits(9) << 1)


def chains(call):
    random, masks = call.random, _masks(call)
    call(length_rating, random.choice((0, 4, 5, 7, 1458, 100_000)))
    loops = call.make(Loops, masks, call.coin())
    for _ in range(2):
        call(loops.search, call.coin(), call.coin(), *random.choices((0, 65, 70, 199), k=2))
    tiers = [(False, False, False), (False, True, False), (True, True, False), (True, False, False)]
    tier = random.choice(tiers + [(True, False, True)] * 2 * (call.is_heavy or call.is_hostile))
    call(Trail)
    call(Units, masks)
    call(Propagator, masks, *tier[:2])
    call(LemmaPropagator, masks, *tier)
    forcing = call.make(Forcing, masks, *tier, call.coin())
    for _ in range(2):
        call(forcing.chains, random.randrange(1458))
        for *_, conclusion in call(forcing.search, random.sample(range(4), 2)) or ():
            call(forcing.chains, conclusion)


def nested_chains(call):
    random = call.random
    if call.is_heavy:
        masks = _masks(call)
    else:
        # The top of a board, since a whole one takes plain Python a minute.
        masks = [mask * (cell < 36) for cell, mask in enumerate(_masks(call))]
    families = [(False, True, 65, 66), (True, False, 65, 0), (True, True, 70, 70)]
    call(Reach)
    call(InnerChain)
    call(InnerSearch, masks)
    call(InnerLoops, masks, families)
    call(InnerForcing, masks, call.coin())
    search = call.make(NestedForcing, masks, random.randrange(3), families, random.random() < 0.7)
    for _ in range(2):
        call(search.chains, random.randrange(1458))
        call(search.inner_proof, NESTED + random.randrange(50))
        findings = call(search.search, random.sample(range(4), 2)) or []
        for *_, conclusion in findings[:1] + findings[-4:]:  # the longest have the inner chains
            for chain in call(search.chains, conclusion) or ():
                for _, reason, _ in chain:
                    call(search.inner_proof, reason)
