"""What players are told at each step of an opening rule, and the record that it leaves."""

from msgspec.structs import replace

from gridhouse.core.game_spec import PlayedGame, Prompt
from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome
from gridhouse.games.gomoku.rules.board import point_name
from gridhouse.games.gomoku.rules.opening_rules import (
    ADD_TWO,
    COLOURS,
    OFFER_TEN,
    Action,
    Opening,
    Step,
)
from gridhouse.games.gomoku.rules.position import GomokuRules, Position, to_move

SIDES = (Message("Black"), Message("White"))
WORDS = {
    COLOURS[0]: Message("Take Black"),
    COLOURS[1]: Message("Take White"),
    ADD_TWO: Message("Add two stones"),
    OFFER_TEN: Message("Offer ten"),
}


def prompt(position: Position) -> Prompt | None:
    """What the player to move must do. After the opening, each is told their colour once."""
    opening = position.opening
    if opening.steps:
        choices = {word: WORDS.get(word) or Message("{text}", text=word) for word in opening.words}
        return Prompt(_instruction(position), choices)
    if opening.stones and len(position.stones) < opening.stones + 2:
        side = SIDES[to_move(position)]
        return Prompt(Message("The opening is over. You play {side}.", side=side), {})
    return None


def _instruction(position: Position) -> Message:
    opening = position.opening
    match opening.steps[0].action:
        case Action.PLACE:
            return _placing(position)
        case Action.CHOOSE:
            return _choosing(opening)
        case Action.DECLARE:
            return Message(
                "Say how many fifth stones Black must offer. The more there are, the better for "
                "White. Your opponent then chooses a colour."
            )
        case Action.OFFER:
            return Message(
                "Offer fifth stone {number} of {count}. No two may be mirror images. White keeps "
                "the one that suits White best.",
                number=len(opening.offers) + 1,
                count=opening.offers_due,
            )
        case Action.SELECT:
            return Message("Choose which of the numbered stones stays as Black's fifth.")


def _placing(position: Position) -> Message:
    steps, number = position.opening.steps, len(position.stones) + 1
    stone = (Message("a black one"), Message("a white one"))[to_move(position)]
    if steps[0].reach is None:
        text = Message("Place stone {number}, {stone}, anywhere.", number=number, stone=stone)
    elif steps[0].reach:
        text = Message(
            "Place stone {number}, {stone}, in the marked square.", number=number, stone=stone
        )
    else:
        return Message("Place the first stone in the centre.")
    if not any(step.action is Action.CHOOSE for step in steps):
        return text
    return Message("{text} Keep the game even: your opponent may take either colour.", text=text)


def _choosing(opening: Opening) -> Message:
    if opening.steps[0].instead == ADD_TWO:
        return Message(
            "Choose your colour, or add two stones and leave the choice to your opponent."
        )
    if opening.steps[0].instead == OFFER_TEN:
        return Message("Choose your colour, or stay Black and offer ten fifth stones.")
    if count := opening.offers_due:
        return Message("Choose your colour. Fifth stones for Black to offer: {count}.", count=count)
    return Message("Choose your colour.")


def name_of_move(step: Step, move: str) -> Message:
    """A move of the opening, as the list of moves and a hint give it."""
    if step.action is Action.DECLARE:
        return Message("{count} to offer", count=move)
    if step.action is Action.OFFER:
        return Message("Offer {cell}", cell=move)
    return WORDS.get(move) or Message("{text}", text=move)


def as_record(game: PlayedGame) -> PlayedGame:
    """The stones alone, with the names and the result by colour. A comment keeps the opening."""
    if "opening" not in game.setup:
        return game
    rules = GomokuRules()
    position, opening = rules.start(game.setup), []
    for move in game.moves:
        opening += [move] * bool(position.opening.steps)
        position = rules.apply(position, move)
    (first, second), outcome = game.names, game.outcome
    if position.opening.is_swapped:
        first, second = second, first
        if outcome and outcome.winner is not None:
            outcome = Outcome.win_for(1 - outcome.winner)
    return replace(
        game,
        setup={key: value for key, value in game.setup.items() if key != "opening"},
        moves=tuple(map(point_name, position.stones)),
        names=(first, second),
        outcome=outcome,
        comment=f"{game.setup['opening']}: {' '.join(opening)}",
    )
