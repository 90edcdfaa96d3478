"""What every game in the catalog promises."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhouse import catalog
from gridhouse.core.errors import GridhouseError
from gridhouse.core.rules import Order

pytestmark = pytest.mark.parametrize(
    "game", list(map(catalog.game, catalog.GAME_IDS)), ids=lambda g: g.id
)

json_values = st.recursive(
    st.none() | st.integers(-2, 40) | st.text(max_size=4), lambda inner: st.lists(inner, max_size=4)
)


def first_deal(game):
    return game.deal(Order(game.usual_level, game.variants.usual), 1).setup


def test_each_level_and_variant_deals_a_fresh_game_that_json_can_hold(game):
    for level in game.levels:
        for variant in game.variants.names:
            setup = game.deal(Order(level, variant), 7).setup
            state = game.rules.start(json.loads(json.dumps(setup)))
            assert state == game.rules.start(game.deal(Order(level, variant), 7).setup)
            assert (game.rules.outcome(state), game.rules.progress(state)) == (None, 0)


def test_any_text_is_a_move_or_is_refused_and_changes_no_state(game):
    setup = first_deal(game)
    state = game.rules.start(setup)

    @given(st.text("rc0123456789=+-, ", max_size=12) | st.text())
    def attempt(move):
        try:
            game.rules.apply(state, move)
        except GridhouseError as error:
            assert str(error).isprintable()
        assert state == game.rules.start(setup)

    attempt()


def test_a_damaged_setup_starts_or_is_refused(game):
    setup = first_deal(game)

    @given(st.sampled_from(sorted(setup)), json_values)
    def attempt(key, value):
        try:
            state = game.rules.start(setup | {key: value})
        except GridhouseError as error:
            assert str(error)
        else:
            assert 0 <= game.rules.progress(state) <= 1

    attempt()
