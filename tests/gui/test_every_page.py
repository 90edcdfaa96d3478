"""Each page, in the smallest window: named for a screen reader, translated, whole, and in reach."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gridhouse.gui.study.analysis import AnalysisPanel
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.worker import Worker
from tests.gui.inspection import (
    ambiguous_shortcuts,
    clipped_widgets,
    unnamed_controls,
    unreachable_buttons,
    untranslated_texts,
)
from tests.gui.pages import FAMILY_PAGES, PAGES


def inspect_settled(player, *inspections):
    """What each inspection finds, once no answer from a worker can change the page."""
    workers = player.page.findChildren(Worker)
    for panel in player.visible(AnalysisPanel):  # its rounds go on without end
        player.wait_for(lambda panel=panel: panel.found.candidates or not panel._worker.busy)
        panel.stop()
    player.wait_for(lambda: not any(worker.busy for worker in workers))
    QTest.qWait(10)
    return [found for inspect in inspections for found in inspect(player)]


@pytest.mark.parametrize("page", PAGES | FAMILY_PAGES)
def test_page(player, page):
    window = player.window
    window.resize(window.minimumSize())
    # The high-contrast theme has borders, and so the least room.
    window.change_general(language="en", theme="contrast")
    (PAGES | FAMILY_PAGES)[page](player)
    inspections = (unnamed_controls, clipped_widgets, unreachable_buttons)
    assert inspect_settled(player, *inspections, ambiguous_shortcuts) == []
    window.change_general(language="zh_CN")
    assert inspect_settled(player, *inspections, untranslated_texts) == []


def test_the_inspection_finds_what_it_looks_for(player):
    player.window.change_general(language="zh_CN")
    for widget in (Button("", print, icon="plus"), label("Left in English")):
        widget.setParent(player.page)
        widget.setGeometry(0, 0, 40, 40)
        widget.show()
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    found = [
        len(find(player))
        for find in (unnamed_controls, clipped_widgets, untranslated_texts, unreachable_buttons)
    ]
    assert found == [1, 1, 1, 1]
