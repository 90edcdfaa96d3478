"""The rules page: each picture is a real position, and its marks come from the rules."""

from functools import partial, reduce

from gridhouse.core.message import Message
from gridhouse.games.gomoku.gui.painting import Scene, example, paint_picture
from gridhouse.games.gomoku.rules.board import BLACK, Rule, read_point
from gridhouse.games.gomoku.rules.opening_rules import Opening, OpeningRule
from gridhouse.games.gomoku.rules.position import GomokuRules, Position
from gridhouse.games.gomoku.rules.threats import threats_by
from gridhouse.gui.pages.game_ui import RulesSection


def _opening(rule: OpeningRule, moves: str) -> Position:
    start = Position(9, Rule.RENJU, {}, opening=Opening.under(rule))
    return reduce(GomokuRules().apply, moves.split(), start)


def lessons() -> list[RulesSection]:
    three = example("e5 e4 d5 f4 f5")
    renju = example("d5 b2 e5 h2 f6 b8 f7 h8", Rule.RENJU)
    sections = (
        (
            Message("Five in a row"),
            Message(
                "Black begins, and you take turns to put a stone on an empty point. Five in a row "
                "win: across, down or diagonally. In freestyle a longer row wins too; under the "
                "standard rule it must be exactly five."
            ),
            Scene(example("e5 e4 d4 f4 f6 d5 c3 f3 g7")),
        ),
        (
            Message("Answer threes and fours"),
            Message(
                "A four wins next move unless it is blocked. An open three becomes a four with "
                "both ends free, which cannot be stopped, so block it at once. A gap in the "
                "row makes it no less dangerous."
            ),
            Scene(three, threatening=threats_by(three, BLACK)[0].stones),
        ),
        (
            Message("Win with two threats"),
            Message(
                "Make a four and an open three with one stone. While your opponent blocks the "
                "four, the three wins."
            ),
            Scene(example("c5 b5 d5 c4 e5 d3 f6 h8 f7 d7"), suggested=read_point("f5")),
        ),
        (
            Message("Renju's forbidden points"),
            Message(
                "To make up for moving first, Black may not make two open threes, two fours, or "
                "six in a row, unless the same stone makes exactly five. Such points are marked "
                "with a cross. White has no limits."
            ),
            Scene(renju, renju.forbidden),
        ),
        (
            Message("Opening rules"),
            Message(
                "Moving first is a great advantage, so in tournaments one player sets up the first "
                "stones and the other may swap colours. In Swap2 the second player takes a colour "
                "after three stones, or adds two and lets the first choose."
            ),
            Scene(_opening(OpeningRule.SWAP2, "c6 e5 g7 add d3 f3"), numbered=True),
        ),
        (
            Message("Offering the fifth stone"),
            Message(
                "In renju's opening rules Black offers several fifth stones, and White keeps one. "
                "Under Soosyrv-8 White names up to eight with the fourth stone. Under Chinese "
                "rules Black names two to five with the third. Taraguchi-10 allows a swap after "
                "every stone, unless Black offers ten."
            ),
            Scene(_opening(OpeningRule.SOOSYRV, "e5 e6 g7 white f5 3 black d7 g5 f7")),
        ),
    )
    return [
        RulesSection(title, text, partial(paint_picture, scene)) for title, text, scene in sections
    ]
