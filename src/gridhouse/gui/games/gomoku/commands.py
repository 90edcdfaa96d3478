"""Gomoku's own commands and gestures."""

from gridhouse.core.message import Message
from gridhouse.gui.common.commands import Command
from gridhouse.gui.match.commands import PLACING

NUMBERS = Command(Message("Number the moves"), ("N",))
WARNINGS = Command(Message("Warn of threes and fours"), ("W",), helps=True)

ALL = (NUMBERS, WARNINGS)
GESTURES = PLACING
