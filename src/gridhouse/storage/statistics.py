"""Figures drawn from the results."""

from collections.abc import Sequence
from typing import NamedTuple

from gridhouse.core.saved import SavedGame
from gridhouse.storage.results import Result


class Summary(NamedTuple):
    played: int
    times: list[float]
    """Of the games won, oldest first."""
    streak: int
    longest_streak: int
    best_score: int
    drawn: int

    @property
    def won(self) -> int:
        return len(self.times)

    @property
    def best(self) -> float | None:
        return min(self.times, default=None)

    @property
    def average(self) -> float | None:
        return sum(self.times) / self.won if self.times else None


def summarise(
    results: Sequence[Result], unfinished: Sequence[SavedGame], level: str, *, assisted: bool
) -> Summary:
    """An unfinished game with a move in it counts as played, but breaks no streak."""
    counted = [one for one in results if one.level == level and bool(one.hints) == assisted]
    under_way = {
        saved.id
        for saved in unfinished
        if saved.level == level and bool(saved.hints) == assisted and saved.record.moves
    } - {one.id for one in results}
    streak = longest = 0
    for result in counted:
        streak = streak + 1 if result.won else 0
        longest = max(longest, streak)
    times = [result.seconds for result in counted if result.won]
    best_score = max((result.score for result in counted), default=0)
    drawn = sum(result.drawn for result in counted)
    return Summary(len(counted) + len(under_way), times, streak, longest, best_score, drawn)
