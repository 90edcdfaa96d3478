"""The position editor."""

from functools import partial

from gridhouse.core.message import Message
from gridhouse.games.gomoku.gui.board import BoardView
from gridhouse.games.gomoku.gui.painting import Scene
from gridhouse.games.gomoku.rules.board import (
    SIZES,
    Rule,
    Stones,
    is_free,
    read_point,
    winning_row,
)
from gridhouse.games.gomoku.rules.position import Position, to_move
from gridhouse.games.gomoku.study.spec import STUDY
from gridhouse.games.gomoku.variants import RULE_NAMES
from gridhouse.gui.pages.navigator import Navigator
from gridhouse.gui.study.editor import EditorPage
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.controls import Dropdown, button_group
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import column, row
from gridhouse.i18n.language import tr, translate

_IN_TURN = -1


class GomokuEditor(EditorPage[Position]):
    spec = STUDY
    instructions = Message("Click a point to put a stone there. Click a stone to remove it.")

    def __init__(self, navigator: Navigator, position: Position | None = None) -> None:
        super().__init__(navigator, position)
        self._colour = _IN_TURN
        self.board = BoardView(Scene(self.position))
        self.board.chosen.connect(self._click)
        names = {_IN_TURN: tr("In turn"), 0: tr("Black stone"), 1: tr("White stone")}
        palette = button_group(names, _IN_TURN, self._hold, role="chip")
        self._rules = Dropdown[str](tr("Rule"), self._set_rule)
        self._sizes = Dropdown[int](tr("Board size"), self._set_size)
        clear = Button(tr("Clear"), partial(self._set_stones, {}, 0))
        options = column(
            row(label(tr("Rule")), self._rules), row(label(tr("Board size")), self._sizes)
        )
        self.build_editor_layout(self.board, palette, [clear], options)

    def show_position(self) -> None:
        position = self.position
        # The preview under the pointer has the colour of the side to move.
        shown = position if self._colour == _IN_TURN else self.with_side(self._colour)
        self.board.show_scene(Scene(shown, marks_last=False), playable=True, confirms=False)
        self._rules.offer({key: translate(name) for key, name in RULE_NAMES.items()}, position.rule)
        self._sizes.offer({size: f"{size}×{size}" for size in SIZES}, position.size)

    def with_side(self, side: int) -> Position:
        return self.position._replace(skipped=(side + len(self.position.stones)) % 2)

    def fault(self) -> Message | None:
        _, rule, stones, *_ = self.position
        if any(winning_row(stones, point, colour, rule) for point, colour in stones.items()):
            return Message("there is five in a row already")
        return None

    def _hold(self, colour: int) -> None:
        self._colour = colour
        self.refresh()

    def _click(self, name: str) -> None:
        """In turn, a new stone passes the move on, and a removed one gives it back to its side."""
        point, stones, side = read_point(name), dict(self.position.stones), to_move(self.position)
        is_in_turn = self._colour == _IN_TURN
        self.navigator.sounds.play("erase" if point in stones else "place")
        if point in stones:
            following = stones.pop(point)
        else:
            stones[point], following = side if is_in_turn else self._colour, 1 - side
        self._set_stones(stones, following if is_in_turn else side)

    def _set_stones(self, stones: Stones, side: int, size: int | None = None) -> None:
        position = self.position
        self.change(
            Position(size or position.size, position.rule, stones, (), (side + len(stones)) % 2)
        )

    def _set_rule(self, rule: str) -> None:
        self.change(self.position._replace(rule=Rule(rule)))

    def _set_size(self, size: int) -> None:
        stones = {
            point: one for point, one in self.position.stones.items() if is_free({}, size, point)
        }
        self._set_stones(stones, to_move(self.position), size)
