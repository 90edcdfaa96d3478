"""One round of analysis, which runs in a worker: the best moves, and any forced win."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from gridhouse.core.engine import Assessment, MoveRequest
from gridhouse.engines.players import candidates
from gridhouse.study.spec import Puzzle, StudySpec


class Analysis(NamedTuple):
    candidates: list[Assessment]
    win: Puzzle | None
    ended_early: bool = False
    """More time would change nothing, as on an empty board."""


def analyse(
    spec: StudySpec[Any],
    assess: Callable[[MoveRequest], Assessment],
    request: MoveRequest,
    count: int,
    to_solve: object,
) -> Analysis:
    """The best `count` moves, and a forced win in the position `to_solve`, if one is given."""
    seconds = request.seconds or 0
    halfway = time.monotonic() + seconds / 2
    win = spec.solve(to_solve, seconds) if to_solve else None
    return Analysis(candidates(assess, request, count), win, time.monotonic() < halfway)
