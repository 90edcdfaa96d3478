"""Gomoku's rows of the options page: the players, and the parts of a variant."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from gridhouse.games.gomoku.rules.board import Rule
from gridhouse.games.gomoku.rules.opening_rules import OpeningRule
from gridhouse.games.gomoku.spec import SPEC
from gridhouse.games.gomoku.variants import OPENING_NAMES, RULE_NAMES, TOURNAMENT, VARIANTS
from gridhouse.gui.match.options import change_options, players_form
from gridhouse.gui.theme import GAP
from gridhouse.gui.widgets.controls import Dropdown, Switch, button_group, setting_row
from gridhouse.gui.widgets.labels import separator
from gridhouse.gui.widgets.layouts import column, framed
from gridhouse.i18n.language import tr, translate
from gridhouse.storage.settings import Settings


class OptionsForm(QWidget):
    """It shows only what the chosen rule allows."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._variant = settings, VARIANTS[settings.last_options(SPEC).variant]
        names = {key: translate(name) for key, name in RULE_NAMES.items()}
        rules = button_group(names, self._variant.rule, lambda rule: self._change(rule=rule))
        self._openings = Dropdown[str](tr("Opening rule"), lambda key: self._change(opening=key))
        self._openings.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._openings.setSizeAdjustPolicy(self._openings.SizeAdjustPolicy.AdjustToContents)
        self._switch = Switch(
            self._variant.is_tournament, lambda on: self._change(is_tournament=on)
        )
        tournament = setting_row(
            translate(TOURNAMENT),
            self._switch,
            tr("Forbidden points are not shown, and a foul loses."),
        )
        self._tournament = framed(column(separator(), tournament, gap=GAP - 4))
        rule_detail = tr("Five or more; exactly five; or with points that are forbidden to Black.")
        opening_detail = tr("Black sets up the first stones, and the colours may then be swapped.")
        self.setLayout(
            column(
                players_form(settings, SPEC),
                separator(),
                setting_row(tr("Rule"), rules, rule_detail),
                separator(),
                setting_row(tr("Opening rule"), self._openings, opening_detail),
                self._tournament,
                gap=GAP - 4,
            )
        )
        self._arrange()

    def _change(self, **values: Any) -> None:  # noqa: ANN401
        self._variant = self._variant._replace(**values).allowed()
        change_options(self._settings, SPEC, variant=self._variant.key)
        self._arrange()

    def _arrange(self) -> None:
        is_renju = self._variant.rule == Rule.RENJU
        keys = OPENING_NAMES if is_renju else [OpeningRule.SWAP2.value]
        names = {"": tr("None")} | {key: translate(OPENING_NAMES[key]) for key in keys}
        self._openings.offer(names, self._variant.opening)
        self._switch.setChecked(self._variant.is_tournament)
        self._tournament.setVisible(is_renju)
