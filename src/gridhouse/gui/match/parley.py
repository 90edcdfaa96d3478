"""Resigning and offering a draw, each settled in the page's notice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gridhouse.core.duel import Assessment
from gridhouse.gui.common.notice import Notice, Offer
from gridhouse.gui.match.analyst import Analyst
from gridhouse.play.match import Match
from gridhouse.text.language import tr


class Parley:
    def __init__(
        self, match: Match[Any], notice: Notice, analyst: Analyst, dismiss: Callable[[], object]
    ) -> None:
        self._match = match
        self._notice = notice
        self._analyst = analyst
        self._dismiss = dismiss

    def ask_to_resign(self) -> None:
        match, side = self._match, self._match.speaker
        offers: list[Offer] = [
            (tr("Play on"), self._dismiss),
            (tr("Give up"), partial(match.resign, side)),
        ]
        self._notice.say(tr("Resign for {side}?", side=match.duel.sides[side]), offers=offers)
        self._notice.focus_offer()

    def offer_draw(self) -> None:
        match = self._match
        if match.remote:
            match.agree_draw()
        elif len(match.terms.people) == 1:
            self._notice.say(tr("The computer is considering your offer…"))
            self._analyst.assess(self._answer)
        else:
            offers = [(tr("Decline"), self._dismiss), (tr("Accept"), match.agree_draw)]
            text = tr("A draw is offered by {side}.", side=match.duel.sides[match.speaker])
            self._notice.say(text, offers=offers)
            self._notice.focus_offer()

    def _answer(self, assessment: Assessment) -> None:
        if self._match.tempts_computer(assessment.prospects):
            self._match.agree_draw()
        else:
            self._notice.say(tr("The computer wants to play on."))
