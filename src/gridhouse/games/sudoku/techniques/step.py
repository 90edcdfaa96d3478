"""One deduction, as the rating, the hint text, the highlights and the command line all use it."""

from typing import NamedTuple

import msgspec

from gridhouse.core.message import Message

Candidate = tuple[int, int]
"""A cell and a digit."""


class Technique(NamedTuple):
    name: Message
    rating: float
    """Its place on Sukaku Explainer's scale."""


class Step(msgspec.Struct, frozen=True, gc=False):
    technique: Technique
    placements: tuple[Candidate, ...] = ()
    base: tuple[int, ...] = ()
    """The houses in which the pattern lies."""
    eliminations: tuple[Candidate, ...] = ()
    cover: tuple[int, ...] = ()
    """The houses in which the pattern takes effect, where these are others."""
    pattern: tuple[Candidate, ...] = ()
    ruled_out: tuple[Candidate, ...] = ()
    """What a direct technique excludes on the way to its placement, without recording it."""
