"""Lianliankan as plainly as can be, on lists of rows. It shares no code with the product."""

import re
from collections import deque
from functools import cache
from itertools import combinations

from hypothesis import strategies as st

GRAVITIES = ("none", "down", "up", "left", "right", "outward", "inward")
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def fewest_turns(rows, start, end):
    """Walks cell by cell, facing one way, with a wide margin. None if there is no way."""
    height, width = len(rows), len(rows[0])
    queue, seen = deque((start, step, 0) for step in STEPS), set()
    while queue:
        (row, column), step, turns = queue.popleft()
        place = (row + step[0], column + step[1])
        if place == end:
            return turns
        inside = 0 <= place[0] < height and 0 <= place[1] < width
        near = -2 <= place[0] <= height + 1 and -2 <= place[1] <= width + 1
        if near and (place, step) not in seen and not (inside and rows[place[0]][place[1]]):
            seen.add((place, step))
            queue.appendleft((place, step, turns))
            queue.extend((place, other, turns + 1) for other in STEPS if other != step)
    return None


def can_go(rows, a, b):
    face = rows[a[0]][a[1]]
    if a == b or not face or face != rows[b[0]][b[1]]:
        return False
    return fewest_turns(rows, a, b) in (0, 1, 2)


def moves(rows):
    tiles = [(r, c) for r, row in enumerate(rows) for c, face in enumerate(row) if face]
    return [(a, b) for a, b in combinations(tiles, 2) if can_go(rows, a, b)]


def settled(rows, gravity):
    def left(line):
        return sorted(line, key=lambda face: face == 0)

    def right(line):
        return sorted(line, key=lambda face: face != 0)

    half = (len(rows[0]) + 1) // 2
    if gravity in ("up", "down"):
        columns = map(left if gravity == "up" else right, zip(*rows, strict=True))
        return tuple(zip(*columns, strict=True))
    slide = {
        "none": list,
        "left": left,
        "right": right,
        "outward": lambda row: left(row[:half]) + right(row[half:]),
        "inward": lambda row: right(row[:half]) + left(row[half:]),
    }[gravity]
    return tuple(tuple(slide(row)) for row in rows)


def after(rows, gravity, a, b):
    rows = [list(row) for row in rows]
    rows[a[0]][a[1]] = rows[b[0]][b[1]] = 0
    return settled(rows, gravity)


def is_empty(rows):
    return not any(map(any, rows))


@cache
def can_be_cleared(rows, gravity):
    return is_empty(rows) or any(
        can_be_cleared(after(rows, gravity, *move), gravity) for move in moves(rows)
    )


def clears(rows, gravity, texts):
    for text in texts:
        r1, c1, r2, c2 = (int(number) - 1 for number in re.findall(r"\d+", text))
        if not can_go(rows, (r1, c1), (r2, c2)):
            return False
        rows = after(rows, gravity, (r1, c1), (r2, c2))
    return is_empty(rows)


@st.composite
def boards(draw, tallest, widest, most_faces):
    """Rows in which every face has an even count."""
    random = draw(st.randoms(use_true_random=True))
    height, width = random.randint(1, tallest), random.randint(2, widest)
    pairs = max(1, height * width // 2 - random.choice([0, 0, 1, 2, height * width // 4]))
    faces = [random.randint(1, most_faces) for _ in range(pairs)] * 2
    faces += [0] * (height * width - len(faces))
    random.shuffle(faces)
    return tuple(tuple(faces[at : at + width]) for at in range(0, len(faces), width))


def setup(rows, gravity="none"):
    return {"rows": [list(row) for row in rows], "gravity": gravity}


TRAP = ((1, 1, 0, 0), (1, 2, 0, 0), (2, 1, 0, 0))
"""Winnable, unless the top two go together: that leaves two pairs crossed."""
