"""Count Sudoku solutions on bitboards, a band at a time.

A band is three rows: 27 cells, one bit each. A digit's possible places are three such words.
Within a band a digit takes one triad (three cells where a row meets a box) in each row and each
box, so its nine triads must hold a 3x3 permutation. One table look-up drops every triad that is
part of none, which covers hidden singles, pointing and claiming at once. The same holds for the
columns of a stack. The search guesses only when that and naked singles find nothing more.
"""

import cython

ROW = 0o777
BAND = 0o777_777_777
EVERY_ROW = 0o001_001_001  # multiplying by it copies nine columns into all three rows

# A state is one flat array. It starts with where each digit may stand, by digit * 3 + band.
FIXED = 27  # from here, where it does stand
OPEN = 54  # from here, by band, the cells with no digit yet
STATE_SIZE = 57

if not cython.compiled:
    from gridhouse.core.native import avx2_only, has_avx2, lowest_bit

    solve_all_avx2 = avx2_only  # compiled, it comes from lanes.h

    TRIADS = [0] * 512  # a row's cells -> which of its three triads hold any
    ALONE = [0] * 512  # a row's cells -> the same if there is just one, else none
    BAND_FIT = [0] * 512  # a band's triads -> the cells of those in some permutation
    STACK_FIT = [0] * 512  # a stack's triads -> likewise, as three columns for each band
    PEERS = [0] * 243  # cell * 3 + band -> the cell's peers in that band


def _build_tables() -> None:
    for bits in range(512):
        TRIADS[bits] = (bits & 0o7 != 0) | (bits & 0o70 != 0) << 1 | (bits & 0o700 != 0) << 2
        ALONE[bits] = 0 if bits & (bits - 1) else bits
        fitting = 0
        for permutation in (0o124, 0o142, 0o214, 0o241, 0o412, 0o421):
            if bits & permutation == permutation:
                fitting |= permutation
        for triad in range(9):
            if fitting >> triad & 1:
                BAND_FIT[bits] |= 7 << 3 * triad
                STACK_FIT[bits] |= 1 << triad // 3 * 9 + triad % 3
    for cell in range(81):
        for band in range(3):
            PEERS[cell * 3 + band] = EVERY_ROW << cell % 9
        PEERS[cell * 3 + cell // 27] |= ROW << cell % 27 // 9 * 9
        PEERS[cell * 3 + cell // 27] |= 7 * EVERY_ROW << cell % 9 // 3 * 3
        PEERS[cell * 3 + cell // 27] ^= 1 << cell % 27


_build_tables()


def _fit_band(cells: int) -> int:
    triads = TRIADS[cells & ROW] | TRIADS[cells >> 9 & ROW] << 3 | TRIADS[cells >> 18] << 6
    return cells & BAND_FIT[triads]


def _columns(cells: int) -> int:
    return (cells | cells >> 9 | cells >> 18) & ROW


def _fit_stack(columns: int) -> int:
    return STACK_FIT[columns & 0o7 | columns >> 6 & 0o70 | columns >> 12 & 0o700]


def _alone_in_row(cells: int) -> int:
    return ALONE[cells & ROW] | ALONE[cells >> 9 & ROW] << 9 | ALONE[cells >> 18] << 18


def _count_bits(bits: int) -> int:
    """Population count, by the usual SWAR method."""
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101) >> 24 & 0xFF


def _place(state: list[int], digit: int, cell: int) -> None:
    for band in range(3):
        state[digit * 3 + band] &= ~PEERS[cell * 3 + band]
    state[FIXED + digit * 3 + cell // 27] |= 1 << cell % 27
    state[OPEN + cell // 27] &= ~(1 << cell % 27)


def _narrow(state: list[int], digit: int) -> bool:
    """Fit one digit to its bands and stacks, and fix it where it is alone. False if it cannot."""
    at = digit * 3
    top = state[at] & (state[OPEN] | state[FIXED + at])
    middle = state[at + 1] & (state[OPEN + 1] | state[FIXED + at + 1])
    bottom = state[at + 2] & (state[OPEN + 2] | state[FIXED + at + 2])
    while True:
        top = _fit_band(top)
        middle = _fit_band(middle)
        bottom = _fit_band(bottom)
        columns = _columns(top) | _columns(middle) << 9 | _columns(bottom) << 18
        kept = _fit_stack(columns) | _fit_stack(columns >> 3) << 3 | _fit_stack(columns >> 6) << 6
        if kept == columns:
            break
        top &= (kept & ROW) * EVERY_ROW
        middle &= (kept >> 9 & ROW) * EVERY_ROW
        bottom &= (kept >> 18) * EVERY_ROW
    _store(state, at, 0, top)
    _store(state, at, 1, middle)
    _store(state, at, 2, bottom)
    return kept != 0


def _store(state: list[int], at: int, band: int, cells: int) -> None:
    fixed = _alone_in_row(cells)
    state[at + band] = cells
    state[FIXED + at + band] = fixed
    state[OPEN + band] &= ~fixed


def _stale_digits(state: list[int]) -> int:
    """The digits that still list a cell which another digit has taken."""
    digits = 0
    for digit in range(9):
        lost = 0
        for band in range(3):
            lost |= state[digit * 3 + band] & ~(
                state[OPEN + band] | state[FIXED + digit * 3 + band]
            )
        digits |= (lost != 0) << digit
    return digits


def _propagate(state: list[int], changed: int, pairs: list[int]) -> bool:
    """Constraint propagation from the `changed` digits. Returns False on a contradiction.

    It leaves the cells with exactly two candidates in `pairs`.
    """
    while changed:
        while changed:
            while changed:
                if not _narrow(state, lowest_bit(changed)):
                    return False
                changed &= changed - 1
            changed = _stale_digits(state)
        for band in range(3):
            once = twice = thrice = 0
            for digit in range(9):
                cells = state[digit * 3 + band]
                thrice |= twice & cells
                twice |= once & cells
                once |= cells
            if once != BAND:
                return False
            pairs[band] = twice & ~thrice
            singles = state[OPEN + band] & ~twice
            while singles:
                spot = lowest_bit(singles)
                singles &= singles - 1
                digits = _candidates(state, band, spot)
                if not digits:
                    return False
                _place(state, lowest_bit(digits), band * 27 + spot)
                changed |= digits
    return True


def _candidates(state: list[int], band: int, spot: int) -> int:
    digits = 0
    for digit in range(9):
        digits |= (state[digit * 3 + band] >> spot & 1) << digit
    return digits


def _choose_cell(state: list[int], pairs: list[int]) -> int:
    """The cell to guess in: of those with two candidates, the one with the most open peers."""
    best = 0
    best_score = -1000
    any_pair = pairs[0] | pairs[1] | pairs[2]
    for band in range(3):
        cells = pairs[band] if any_pair else state[OPEN + band]
        while cells:
            spot = lowest_bit(cells)
            cells &= cells - 1
            cell = band * 27 + spot
            score = 0 if any_pair else -32 * _count_bits(_candidates(state, band, spot))
            for other in range(3):
                score += _count_bits(PEERS[cell * 3 + other] & state[OPEN + other])
            if score > best_score:
                best = cell
                best_score = score
    return best


class _Search:
    """A backtracking search that counts solutions, with a stack of states."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.found = 0
        if not cython.compiled:
            self.stack = [[0] * STATE_SIZE for _ in range(82)]
            self.pairs = [0] * 3
            self.first = [0] * 27

    def load(self, puzzle: bytes) -> bool:
        """Place the givens. False if two of them clash."""
        state = self.stack[0]
        for index in range(STATE_SIZE):
            state[index] = 0 if FIXED <= index < OPEN else BAND
        for cell in range(81):
            digit = puzzle[cell] - 49  # "1"
            if 0 <= digit < 9:
                if not state[digit * 3 + cell // 27] >> cell % 27 & 1:
                    return False
                _place(state, digit, cell)
        return True

    def run(self, depth: int, changed: int) -> None:
        state = self.stack[depth]
        while _propagate(state, changed, self.pairs):
            if not state[OPEN] | state[OPEN + 1] | state[OPEN + 2]:
                if not self.found:
                    for index in range(27):
                        self.first[index] = state[index]
                self.found += 1
                return
            cell = _choose_cell(state, self.pairs)
            digit = lowest_bit(_candidates(state, cell // 27, cell % 27))
            changed = 1 << digit
            guess = self.stack[depth + 1]
            for index in range(STATE_SIZE):
                guess[index] = state[index]
            _place(guess, digit, cell)
            self.run(depth + 1, changed)
            if self.found >= self.limit:
                return
            state[digit * 3 + cell // 27] ^= 1 << cell % 27

    def solution(self) -> str:
        text = bytearray(81)
        for index in range(27):
            cells = self.first[index]
            while cells:
                text[index % 3 * 27 + lowest_bit(cells)] = 49 + index // 3
                cells &= cells - 1
        return text.decode("ascii")


def _check(puzzle: bytes) -> None:
    if len(puzzle) != 81 or puzzle.translate(None, b".0123456789"):
        raise ValueError("a puzzle is 81 characters, each a digit or a dot")


def search(puzzle: bytes, limit: int) -> tuple[int, str]:
    """How many solutions there are, up to `limit`, and the first one ("" if there is none)."""
    _check(puzzle)
    if limit < 1:
        raise ValueError("the limit must be at least 1")
    searcher = _Search(limit)
    if searcher.load(puzzle):
        with cython.nogil:
            searcher.run(0, 0o777)
    return searcher.found, searcher.solution() if searcher.found else ""


def search_all(puzzles: bytes, vectorised: bool = True) -> tuple[bytes, str]:
    """For puzzles joined together: a byte each with its solutions up to 2, and a line each.

    The line of a puzzle with one solution is that solution. `vectorised` allows AVX2 where the
    processor has it, which solves eight puzzles at once.
    """
    if len(puzzles) % 81 or puzzles.translate(None, b".0123456789"):
        raise ValueError("a puzzle is 81 characters, each a digit or a dot")
    total = len(puzzles) // 81
    counts, lines = bytearray(total), bytearray((b"." * 81 + b"\n") * total)
    if vectorised and has_avx2():
        if not solve_all_avx2(puzzles, total, counts, lines):
            raise MemoryError
    else:
        for index in range(total):
            counts[index], solution = search(puzzles[81 * index : 81 * index + 81], 2)
            lines[82 * index : 82 * index + len(solution)] = solution.encode()
    return bytes(counts), lines.decode("ascii")


def has_other_solution(puzzle: bytes, cell: int, digit: int) -> bool:
    """Whether some solution has another digit than `digit` in the empty `cell`."""
    _check(puzzle)
    if not (0 <= cell < 81 and 1 <= digit <= 9):
        raise ValueError("no such cell or digit")
    searcher = _Search(1)
    if searcher.load(puzzle):
        searcher.stack[0][(digit - 1) * 3 + cell // 27] &= ~(1 << cell % 27)
        with cython.nogil:
            searcher.run(0, 0o777)
    return searcher.found > 0
