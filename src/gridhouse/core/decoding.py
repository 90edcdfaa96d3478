"""Turns bytes into text and lines, whatever encoding and line ending they were saved with."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from itertools import chain

from gridhouse.core.errors import UnreadableError
from gridhouse.core.message import Message

MAX_LINE_LENGTH = 100_000  # characters
LINE_TOO_LONG = Message("the line is longer than {limit:,} characters", limit=MAX_LINE_LENGTH)
MAX_TEXT_BYTES = 8_000_000

_CHUNK_BYTES = 1 << 15
_SAMPLE_BYTES = 200_000
_SLICE_LENGTH = 256  # characters
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("gb18030", "big5hkscs", "cp932", "cp1252", "cp1251"),
)
# Programs name a standard charset, and write the larger one that Windows has for it.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
}
_CHARSET = re.compile("utf-8|ascii|gb|big5|cp|iso8859|shift_jis|euc|koi8")
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")
_NOT_ASCII_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff][0-9@-~]?[A-Za-z]*+)++")
_WIDE = re.compile(rb"\0|\A(?:\xff\xfe|\xfe\xff)")  # UTF-16, UTF-32 or no text at all


class NotTextError(UnreadableError):
    """The bytes are a picture, an archive or the like."""


class Fragment(str):
    """Part of a line longer than `MAX_LINE_LENGTH`. The line's last part comes as a plain `str`."""

    __slots__ = ()


def chunks_of(stream: BufferedIOBase) -> Iterator[bytes]:
    """The stream's bytes as they arrive, so that a pipe's lines are answered one by one."""
    while chunk := stream.read1(_CHUNK_BYTES):
        yield chunk


def encoding_of(data: bytes) -> str:
    """The encoding of a text, as chardet finds it. Raises `NotTextError`."""
    first = _NOT_ASCII.search(data)
    if first is None:
        return "utf-8"
    import chardet  # it takes 0.15 s to load, which ASCII need not wait for

    # A long ASCII start says nothing, so the sample begins near the first other byte.
    start = max(0, first.start() - 1000)
    sample = data[start : start + _SAMPLE_BYTES]
    if not _WIDE.search(sample):
        # Among many moves or digits, a name or two would count for too little, and a word that is
        # repeated for too much. The quotes keep a word from passing for a byte order mark.
        words = b'"\n"'.join(dict.fromkeys(_NOT_ASCII_WORD.findall(sample)))
        is_cut = not sample[-1:].isascii()  # chardet allows half a character only at the end
        sample = b'"' + words + (b"" if is_cut else b'"\n')
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise NotTextError(Message("this is not a text file; save it as text or CSV first"))
    return encoding


def encoding_of_fields(fields: Iterable[bytes]) -> str:
    """The encoding of the texts inside a binary file."""
    return encoding_of(b"\n".join(fields).replace(b"\0", b""))


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with plain line endings. Without an `encoding` it is detected."""
    return _plain(data.decode(encoding or encoding_of(data), "replace"))


def decode_as(data: bytes, charset: str) -> str | None:
    """The text in the charset that it names, or None if it is not written in that charset."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset.strip()).name
        if _CHARSET.match(name):
            return _plain(data.decode(_SUPERSETS.get(name, name)))
    return None


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\0")


def read_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Lines without their endings, in bounded memory. Raises `NotTextError`."""
    return chain.from_iterable(read_blocks(chunks))


def read_blocks(chunks: Iterable[bytes]) -> Iterator[list[str]]:
    """Like `read_lines`, with the lines that arrived together in one list."""
    rest, after_return = "", False
    for text in _decoded(iter(chunks)):
        if not text:
            continue
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        text = rest + text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
        *lines, rest = text.split("\n")
        if len(text) > MAX_LINE_LENGTH:
            lines = [
                part
                for line in lines
                for part in ((Fragment(line), "") if len(line) > MAX_LINE_LENGTH else (line,))
            ]
        if len(rest) > MAX_LINE_LENGTH:
            lines.append(Fragment(rest))
            rest = ""
        yield lines
    if rest:
        yield [rest]


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """The text of a stream, whose encoding is that of its first chunk that is not ASCII."""
    for chunk in chunks:
        if not _NOT_ASCII.search(chunk):
            yield chunk.decode()
            continue
        # A pipe may deliver a few bytes at a time, so wait for a whole line.
        while b"\n" not in chunk and len(chunk) < _CHUNK_BYTES and (more := next(chunks, b"")):
            chunk += more
        yield from codecs.iterdecode(chain([chunk], chunks), encoding_of(chunk), "replace")


def numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, from 1. All the parts of an overlong line share one number."""
    number = 1
    for line in lines:
        yield number, line
        number += not isinstance(line, Fragment)


def normalise_forms(text: str) -> str:
    """Replace full-width and other compatibility characters with plain ones, by NFKC.

    It goes a slice at a time, since a long run of accents takes quadratic time to put in order.
    """
    slices = (text[at : at + _SLICE_LENGTH] for at in range(0, len(text), _SLICE_LENGTH))
    return "".join(unicodedata.normalize("NFKC", part) for part in slices)


def escaped(text: str, unsafe: re.Pattern[str]) -> str:
    """Write the characters that a format cannot hold as HTML's numeric character references."""
    return unsafe.sub(lambda char: f"&#{ord(char[0])};", text)


def unescaped(text: str) -> str:
    """Read the references that `escaped` writes."""
    if "&#" not in text:
        return text
    text = re.sub("&#([0-9]{1,5});", lambda entity: chr(int(entity[1])), text)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)  # half a surrogate pair could not be saved


def too_long(limit: int) -> Message:
    return Message("it is longer than {limit:,} characters", limit=limit)


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(Message("it is larger than {limit:,} bytes", limit=limit))


def read_bytes(chunks: Iterable[bytes], limit: int) -> bytes:
    """Join the chunks. Raises `UnreadableError` as soon as they pass `limit` bytes."""
    whole = BytesIO()
    for chunk in chunks:
        whole.write(chunk)
        if whole.tell() > limit:
            raise too_large(limit)
    return whole.getvalue()


def read_text(chunks: Iterable[bytes]) -> str:
    """Decode a whole text of at most `MAX_TEXT_BYTES`."""
    return decode(read_bytes(chunks, MAX_TEXT_BYTES))
