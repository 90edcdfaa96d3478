"""Gomoku's position keys, and the names of renju's 26 openings."""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from gridhouse.core.rules import Setup
from gridhouse.games.gomoku.formats.rules import RULES
from gridhouse.games.gomoku.rules.board import PASS, Point, images_of, point_name, read_point
from gridhouse.games.gomoku.rules.position import Position, to_move
from gridhouse.records.openings import OpeningName, OpeningSpec, packed_keys

# Black's first stone is in the centre, h8. White's is on h9 in a direct opening (D), and on i9 in
# an indirect one (I). Each has its third stone, and its Chinese and Japanese names.
_OPENINGS = {
    "D1": ("h10", "寒星", "Kansei"),
    "D2": ("i10", "溪月", "Keigetsu"),
    "D3": ("j10", "疏星", "Sosei"),
    "D4": ("i9", "花月", "Kagetsu"),
    "D5": ("j9", "残月", "Zangetsu"),
    "D6": ("i8", "雨月", "Ugetsu"),
    "D7": ("j8", "金星", "Kinsei"),
    "D8": ("h7", "松月", "Shogetsu"),
    "D9": ("i7", "丘月", "Kyugetsu"),
    "D10": ("j7", "新月", "Shingetsu"),
    "D11": ("h6", "瑞星", "Zuisei"),
    "D12": ("i6", "山月", "Sangetsu"),
    "D13": ("j6", "游星", "Yusei"),
    "I1": ("j10", "长星", "Chosei"),
    "I2": ("j9", "峡月", "Kyogetsu"),
    "I3": ("j8", "恒星", "Kosei"),
    "I4": ("j7", "水月", "Suigetsu"),
    "I5": ("j6", "流星", "Ryusei"),
    "I6": ("i8", "云月", "Ungetsu"),
    "I7": ("i7", "浦月", "Hogetsu"),
    "I8": ("i6", "岚月", "Rangetsu"),
    "I9": ("h7", "银月", "Gingetsu"),
    "I10": ("h6", "明星", "Myojo"),
    "I11": ("g7", "斜月", "Shagetsu"),
    "I12": ("g6", "名月", "Meigetsu"),
    "I13": ("f6", "彗星", "Suisei"),
}
_KEYS = struct.Struct("<8Q")


@cache
def _stone_keys(point: Point, colour: int, size: int) -> int:
    return packed_keys(f"{size} {colour} {x} {y}" for x, y in images_of(point, size))


def _hashes(position: Position) -> int:
    hashes = packed_keys([f"size {position.size}"] * 8)
    for point, colour in position.stones.items():
        hashes ^= _stone_keys(point, colour, position.size)
    return hashes


def _least(hashes: int) -> int:
    key: int = min(_KEYS.unpack(hashes.to_bytes(_KEYS.size, "little")))
    return key


def _keys(setup: Setup, moves: Sequence[str]) -> list[int]:
    """A key depends on the size and the stones, but not on the rule."""
    position = RULES.start(setup)
    hashes = [_hashes(position)]
    for move in moves:
        before, position = position, RULES.play(position, move)[1]
        if " " in move or move == PASS:
            hashes.append(_hashes(position))
        else:
            stone = _stone_keys(read_point(move), to_move(before), position.size)
            hashes.append(hashes[-1] ^ stone)
    return list(map(_least, hashes))


def _next_keys(setup: Setup, moves: Sequence[str]) -> dict[str, int]:
    position = RULES.start(setup)
    for move in moves:
        position = RULES.play(position, move)[1]
    hashes, colour, size = _hashes(position), to_move(position), position.size
    # From the top right, where the openings are usually shown.
    points = ((x, y) for y, x in product(reversed(range(size)), repeat=2))
    return {
        point_name(point): _least(hashes ^ _stone_keys(point, colour, size))
        for point in points
        if point not in position.stones
    }


@cache
def _codes() -> dict[tuple[Point, ...], str]:
    """Each opening in every orientation, as the offsets of its stones from the centre."""
    codes = {}
    for code, (third, *_) in _OPENINGS.items():
        stones = map(read_point, ("h8", "h9" if code[0] == "D" else "i9", third))
        for image in zip(*(images_of(stone, 15) for stone in stones), strict=True):
            codes[tuple((x - 7, y - 7) for x, y in image)] = code
    return codes


def _code_of(setup: Setup, moves: Sequence[str]) -> str:
    start = RULES.start(setup)
    if start.stones or start.size % 2 == 0 or any(" " in one or one == PASS for one in moves[:3]):
        return ""
    centre = start.size // 2
    return _codes().get(tuple((x - centre, y - centre) for x, y in map(read_point, moves[:3])), "")


@cache
def _names() -> Mapping[str, OpeningName]:
    return {code: OpeningName(*names) for code, (_, *names) in _OPENINGS.items()}


OPENINGS = OpeningSpec(_keys, _next_keys, _code_of, _names)
