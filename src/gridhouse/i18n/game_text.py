"""Wording that holds for every game."""

from collections.abc import Sequence
from typing import Any

from gridhouse.core.game_spec import (
    DAILY_POSITION,
    OWN_POSITION,
    Category,
    GameSpec,
    TwoPlayerSpec,
)
from gridhouse.core.match_info import COMPUTERS_LEVEL, ENGINE_LEVEL, NETWORK_LEVEL, PEOPLE_LEVEL
from gridhouse.core.message import Message
from gridhouse.core.saved_game import OWN_LEVEL, SavedGame
from gridhouse.i18n.language import clock_text, tr, translate
from gridhouse.play.match import Match
from gridhouse.play.session import Session
from gridhouse.storage.results import Result


def level_name(game: GameSpec[Any], level: str) -> str:
    others = {
        PEOPLE_LEVEL: Message("Two people"),
        COMPUTERS_LEVEL: Message("Two computers"),
        NETWORK_LEVEL: Message("Network"),
        ENGINE_LEVEL: Message("Outside engine"),
    }
    return translate(game.levels.get(level) or others.get(level) or Message("Own puzzle"))


def category_name(game: GameSpec[Any], category: Category) -> str:
    """A category in words, such as "9×9 · Renju"."""
    names = {
        **game.variants.names,
        OWN_POSITION: Message("Own position"),
        DAILY_POSITION: Message("Daily"),
    }
    return " · ".join(
        translate(names[key]) if key in names else key.replace("x", "×") for key in category
    )


def level_and_category(game: GameSpec[Any], level: str, category: Category) -> str:
    return " · ".join(filter(None, (level_name(game, level), category_name(game, category))))


def describe_deal(game: GameSpec[Any], saved: SavedGame) -> list[str]:
    """Its level, what the game says of its setup, and its rating."""
    said = (
        one if isinstance(one, str) else translate(one) for one in game.describe(saved.record.setup)
    )
    return [
        level_name(game, saved.level),
        *said,
        *([f"{saved.rating:.1f}"] if saved.rating else []),
    ]


def describe_game(game: GameSpec[Any], saved: SavedGame) -> str:
    """A game's level and options in a line, such as "Medium · daily 2026-01-31"."""
    parts = describe_deal(game, saved)
    if isinstance(game, TwoPlayerSpec) and len(game.variants.names) > 1:
        names = game.variants.names
        parts[1:1] = [translate(names[key]) for key in names if key in saved.record.setup.values()]
    if saved.daily:
        parts.append(tr("daily {date}", date=saved.daily.isoformat()))
    if saved.imported:
        parts.append(tr("from a record"))
    if saved.time_limit:
        parts.append(tr("timed"))
    return " · ".join(parts)


def move_number(game: GameSpec[Any], number: int) -> str:
    """A move by its number. Chinese has another word where a move and its reply share one."""
    if isinstance(game, TwoPlayerSpec) and game.counts_in_pairs:
        return tr("move {pair}", pair=number)
    return tr("move {number}", number=number)


def describe_progress(game: GameSpec[Any], session: Session[Any]) -> str:
    if isinstance(session, Match):
        progress = move_number(game, session.number_of(session.history.cursor))
    else:
        progress = tr("{percent}% done", percent=int(100 * game.rules.progress(session.state)))
    return " · ".join(
        (describe_game(game, session.saved), progress, clock_text(session.clock.elapsed))
    )


def describe_cell(name: str, content: Message | str | None, *marks: Message | str | None) -> str:
    """A cell for a screen reader, such as "h8, empty, forbidden"."""
    for part in filter(None, (content or Message("empty"), *marks)):
        name = tr("{cell}, {content}", cell=name, content=part)
    return name


def describe_win(saved: SavedGame, results: Sequence[Result]) -> str:
    """A sentence on a win, compared with earlier unassisted games of the same kind."""
    time = clock_text(saved.elapsed)
    if saved.imported:
        return tr("This game came from a record, so it is not in your statistics.")
    if saved.hints:
        return tr("You took {time}, with some help.", time=time)
    recorded = next((one for one in results if one.id == saved.id), None)
    if not (recorded and recorded.won and recorded.seconds == saved.elapsed):
        return tr("You took {time}, all on your own.", time=time)  # no record: it is not counted
    others = [
        one
        for one in results
        if (one.level, one.category) == (recorded.level, recorded.category)
        and not (one.hints or one is recorded)
    ]
    if saved.score and not others:
        return tr("{score} points in {time}.", score=saved.score, time=time)
    if saved.score:
        best = max(result.score for result in others)
        if saved.score > best:
            return tr("{score} points in {time}: a new record!", score=saved.score, time=time)
        return tr(
            "{score} points in {time}. Your record is {best}.",
            score=saved.score,
            time=time,
            best=best,
        )
    times = [result.seconds for result in others if result.won]
    if not times or saved.level == OWN_LEVEL:
        return tr("You took {time}, all on your own.", time=time)
    if saved.elapsed < min(times):
        return tr("You took {time}: your best at this level!", time=time)
    return tr("You took {time}. Your best is {best}.", time=time, best=clock_text(min(times)))
