"""Wording for two-player games: names, endings, hints and reviews."""

from typing import Any

from gridhouse.core.game_spec import GameSpec
from gridhouse.core.match_info import EndCause, Player
from gridhouse.core.message import Message
from gridhouse.i18n.game_text import move_number
from gridhouse.i18n.language import tr, translate
from gridhouse.play.match import Match
from gridhouse.play.review import TurningPoint


def computer_name(game: GameSpec[Any], player: Player) -> str:
    return player.engine or tr("Computer ({level})", level=game.levels[player.level])


def cannot_move(game: GameSpec[Any], player: Player, reason: Message) -> Message:
    name = computer_name(game, player)
    return Message("{name} cannot move: {reason}. The game is kept.", name=name, reason=reason)


def player_names(game: GameSpec[Any], match: Match[Any]) -> tuple[str, str]:
    """Both players' names, by side. Unnamed people keep their number in a rematch."""
    info = match.info
    swapped = (sum(info.wins) + info.draws) % 2

    def name(side: int) -> str:
        player = info.players[side]
        if any(one.remote for one in info.players):
            return player.name
        if not player.is_person:
            return computer_name(game, player)
        if len(info.human_sides) == 1:
            return player.name or tr("You")
        return player.name or tr("Player {number}", number=1 + (side ^ swapped))

    return name(0), name(1)


def describe_ending(game: GameSpec[Any], match: Match[Any]) -> tuple[str, str]:
    """A headline and a reason."""
    winner = match.outcome.winner if match.outcome else None
    verdict = None if match.rules.outcome(match.state) is match.outcome else match.info.verdict
    cause = verdict.cause if verdict else None
    if winner is None:
        title, loser = tr("A draw"), ""
    else:
        name = player_names(game, match)[winner]
        title = tr("You win!") if match.won else tr("{name} wins", name=name)
        loser = translate(match.side_name(1 - winner))
    if cause is None:
        last = match.number_of(match.history.cursor - 1)
        reason = match.game.end_reason(match.state) if match.game.end_reason else None
        return title, translate(
            reason or Message("The game ended with {move}.", move=move_number(game, last))
        )
    return title, {
        EndCause.RESIGNATION: tr("{side} resigned.", side=loser),
        EndCause.TIME: tr("{side} ran out of time.", side=loser),
        EndCause.AGREEMENT: tr("Both players agreed to it."),
        EndCause.RECORD: tr("The record gives this result."),
    }[cause]


def _opening_sentence(move: str) -> str:
    """A move at the start of a sentence. One in words gets a capital, and notation does not."""
    return move.capitalize() if " " in move else move


def describe_hint(move: str, advantage: float) -> str:
    if advantage >= 1:
        return tr("{move} wins by force.", move=_opening_sentence(move))
    if advantage <= -1:
        return tr(
            "Best play beats every move. {move} holds out longest.", move=_opening_sentence(move)
        )
    if advantage > 1 / 3:
        return tr("Try {move}. You stand better.", move=move)
    if advantage < -1 / 3:
        return tr("Try {move}. You are under pressure.", move=move)
    return tr("Try {move}. The game is about even.", move=move)


def describe_turning_point(match: Match[Any], point: TurningPoint) -> str:
    values = {"side": match.game.sides[point.side], "played": point.played, "move": point.better}
    if point.before >= 1:
        return tr("{side} played {played} and let a win slip: {move} wins by force.", **values)
    values["move"] = _opening_sentence(point.better)
    if point.after <= -1:
        return tr("{side} played {played}, which loses by force. {move} was better.", **values)
    return tr("{side} played {played} and lost ground. {move} was better.", **values)


def describe_advantage(match: Match[Any], advantage: float) -> str:
    side = match.game.sides[advantage < 0]
    if abs(advantage) >= 1:
        return tr("With best play, {side} will win.", side=side)
    if abs(advantage) > 0.3:
        return tr("The advantage is with {side}.", side=side)
    return tr("The game is about even.")
