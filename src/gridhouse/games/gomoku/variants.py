"""Gomoku's variants: a rule, perhaps an opening rule, and under renju perhaps tournament mode."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from gridhouse.core.message import Message
from gridhouse.core.rules import Setup
from gridhouse.games.gomoku.rules.board import Rule
from gridhouse.games.gomoku.rules.opening_rules import OpeningRule
from gridhouse.games.gomoku.rules.position import make_setup

RULE_NAMES = {
    Rule.FREESTYLE.value: Message("Freestyle"),
    Rule.STANDARD.value: Message("Standard"),
    Rule.RENJU.value: Message("Renju"),
}
OPENING_NAMES = {
    OpeningRule.SWAP2.value: Message("Swap2"),
    OpeningRule.SOOSYRV.value: Message("Soosyrv-8"),
    OpeningRule.TARAGUCHI.value: Message("Taraguchi-10"),
    OpeningRule.CHINESE.value: Message("Chinese rules"),
}
TOURNAMENT = Message("Tournament mode")


class Variant(NamedTuple):
    rule: str
    opening: str = ""
    is_tournament: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Variant":
        return cls(setup["rule"], setup.get("opening", ""), setup.get("tournament") is True)

    @property
    def key(self) -> str:
        """As it is stored and typed, such as `renju+soosyrv8+tournament`."""
        return "+".join(filter(None, (self.rule, self.opening, "tournament" * self.is_tournament)))

    @property
    def extras(self) -> Sequence[Message]:
        """The names of what it adds to its rule."""
        opening = [OPENING_NAMES[self.opening]] if self.opening in OPENING_NAMES else []
        return opening + [TOURNAMENT] * self.is_tournament

    @property
    def name(self) -> Message:
        return reduce(
            lambda first, second: Message("{first} · {second}", first=first, second=second),
            self.extras,
            RULE_NAMES[self.rule],
        )

    def allowed(self) -> "Variant":
        """The variant, without what is for renju alone if its rule is another."""
        if self.rule == Rule.RENJU:
            return self
        return Variant(self.rule, self.opening if self.opening == OpeningRule.SWAP2 else "")

    def setup(self, size: int) -> Setup:
        extras = {"opening": self.opening, "tournament": self.is_tournament}
        return make_setup(size, Rule(self.rule)) | {key: one for key, one in extras.items() if one}


_EVERY = (Variant(*one) for one in product(RULE_NAMES, ("", *OPENING_NAMES), (False, True)))
VARIANTS = {variant.key: variant for variant in map(Variant.allowed, _EVERY)}
