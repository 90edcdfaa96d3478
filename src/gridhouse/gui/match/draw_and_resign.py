"""Resigning and offering a draw, each confirmed in the page's notice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gridhouse.core.engine import Assessment
from gridhouse.gui.match.analyser import Analyser
from gridhouse.gui.widgets.notice import Notice, NoticeAction
from gridhouse.i18n.language import tr
from gridhouse.play.match import Match


class DrawAndResign:
    def __init__(
        self, match: Match[Any], notice: Notice, analyser: Analyser, dismiss: Callable[[], object]
    ) -> None:
        self._match = match
        self._notice = notice
        self._analyser = analyser
        self._dismiss = dismiss

    def ask_to_resign(self) -> None:
        match, side = self._match, self._match.acting_side
        actions: list[NoticeAction] = [
            (tr("Keep playing"), self._dismiss),
            (tr("Resign"), partial(match.resign, side)),
        ]
        self._notice.show_text(
            tr("Resign for {side}?", side=match.side_name(side)), actions=actions
        )
        self._notice.focus_action()

    def offer_draw(self) -> None:
        match = self._match
        if match.sends_offers:
            match.agree_draw()
        elif len(match.info.human_sides) == 1:
            self._notice.show_text(tr("The computer is considering your offer…"))
            self._analyser.assess(self._answer)
        else:
            actions = [(tr("Decline"), self._dismiss), (tr("Accept"), match.agree_draw)]
            text = tr("A draw is offered by {side}.", side=match.side_name(match.acting_side))
            self._notice.show_text(text, actions=actions)
            self._notice.focus_action()

    def _answer(self, assessment: Assessment) -> None:
        if self._match.computer_accepts_draw(assessment.advantage):
            self._match.agree_draw()
        else:
            self._notice.show_text(tr("The computer wants to play on."))
