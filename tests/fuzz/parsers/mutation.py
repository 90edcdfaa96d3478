"""Spoil a sound input: by bytes, by words known to trip parsers, and by values within its JSON."""

import json
from contextlib import suppress

TRAPS = [
    *(text.encode() for text in "²①٣１İßKﬃ½\u0301\u200b\u202e\u2028\ufeff\x85\xa0\U0001f600炮进"),
    *(
        bytes([byte])
        for byte in b"\0\t\n\r\x0c\x1a\x1b\x1c \"'#%&()*+,-./01:;<=>?[\\]^_{|}a\x80\xff"
    ),
    *(b"\r\n", b"\n\n", b"\xed\xa0\x80", b"\xff\xfe", b"\\ud800", b"&#55296;", b"&#0;", b"{0}"),
    *("\u0301\u0316".encode(), b"<a ", b"<a\n", b"<!--", b"b\n"),
    *(b"NaN", b"-1", b"1e999", b"2147483648", b"9" * 19, b"9" * 400, b"9" * 5000),
    *(b"[" * 990, b"[" * 3000, b"(" * 3000),
]

_VALUES = {
    int: [-1, 0, 1, 2, 3, 37, 999, 10**9 - 99, 2**31, 2**53, 2**63 - 1, -(2**63), 2**64, 10**400],
    float: [-1.0, -0.0, 0.5, 1e-320, 9e9, 1e18, 1e308, -1e308, float("nan"), float("inf")],
    str: ["", " ", "²", "\ud800", "\0", "\x1b[2J", "{x}", "../x", "x" * 70, "9" * 5000],
    list: [[], [[]], [None], [0] * 3000, json.loads("[" * 300 + "]" * 300)],
    dict: [{}, {"": None}, {"\ud800": 0}],
    bool: [True, False],
}
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252")


def mutated(random, data, others):
    """`others` are inputs of the same kind, to borrow from."""
    for _ in range(random.choice((1, 1, 2, 4))):
        in_json = data.lstrip().startswith((b"{", b"[{")) and random.random() < 0.8
        data = (in_json and _in_json(random, data)) or _in_bytes(random, data, others)
    return data


def swept(data):
    """The data with each value of its JSON in turn replaced by each hostile one of its type."""
    with suppress(ValueError):
        values = [json.loads(line) for line in data.splitlines()]
        for _, parent, key in list(_places(values)):
            sound = parent[key]
            for parent[key] in _VALUES.get(type(sound), _VALUES[int] + _VALUES[float]):
                yield _as_lines(values)
            parent[key] = sound


def repeater(random, data):
    """A function from a size to the data with one part of it, or a trap, repeated to that size."""
    start = random.choice((0, len(data), *random.choices(range(len(data) + 1), k=6)))
    piece = data[start : start + random.choice((1, 2, 3, 5, 8, 20, 100))]
    trap = random.choice(TRAPS)[:8]
    unit = random.choice((piece, piece, trap, trap, piece + trap)) or trap
    tail = random.choice((data[start:], data[start:], b"", b"!"))
    return lambda size: data[:start] + unit * (size // len(unit)) + tail


def _in_bytes(random, data, others):
    start = random.randint(0, len(data))
    end = start + random.choice((0, 0, 1, 1, 2, 5, 40))
    match random.randrange(10):
        case 0:
            return data[:start]
        case 1:
            return data.decode(errors="ignore").encode(random.choice(_ENCODINGS), "replace")
        case 2:
            lines = data.splitlines(keepends=True) or [b""]
            line = random.choice(lines) if random.random() < 0.5 else lines.pop(start % len(lines))
            lines.insert(random.randint(0, len(lines)), line)
            return b"".join(lines)
        case 3:
            new = data[start:end] * random.choice((0, 2, 30))
        case 4 | 5:
            other = random.choice(others)
            new = other[(at := random.randint(0, len(other))) : at + random.choice((1, 4, 30, 300))]
        case 6:
            new = random.randbytes(1)
        case _:
            new = random.choice(TRAPS)
    return data[:start] + new + data[end:]


def _in_json(random, data):
    """Mostly a value of the right type, which gets past the decoder. None if it is not JSON."""
    with suppress(ValueError, RecursionError):
        values = [json.loads(line) for line in data.splitlines()]
        places = list(_places(values))
        depth = random.choice(list({depth for depth, _, _ in places}))
        _, parent, key = random.choice([place for place in places if place[0] == depth])
        kind = type(parent[key])
        if kind not in _VALUES or random.random() < 0.2:
            kind = random.choice(list(_VALUES))
        kin = [other[at] for _, other, at in places if type(other[at]) is kind]
        value = random.choice(random.choice((_VALUES[kind], _VALUES[kind], kin or [None])))
        if random.random() < 0.1:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(value))
        return _as_lines(values)
    return None


def _as_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def _places(parent, depth=0):
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        yield depth, parent, key
        if isinstance(parent[key], dict | list) and depth < 8:
            yield from _places(parent[key], depth + 1)
