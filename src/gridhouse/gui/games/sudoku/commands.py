"""Sudoku's own commands and gestures."""

from gridhouse.core.message import Message
from gridhouse.gui.common.commands import Command

NOTES = Command(Message("Write notes"), ("N",))
DIGIT_FIRST = Command(Message("Choose the digit first"), ("D",))
FILL_NOTES = Command(Message("Fill in all notes"), ("F",))
ERASE = Command(Message("Erase"), ("E",))
CLEAR = Command(Message("Clear my entries"), ("Ctrl+L",))
CHECK = Command(Message("Check"), ("C",))
REVEAL = Command(Message("Reveal this cell"), ("Ctrl+R",))
FIRST_MISTAKE = Command(Message("Go back to my first mistake"), ("Ctrl+B",))
SOLUTION = Command(Message("Show the solution"), ("Ctrl+Shift+R",))
COPY = Command(Message("Copy the puzzle"), ("Ctrl+C",))

ALL = (NOTES, DIGIT_FIRST, FILL_NOTES, ERASE, CLEAR, CHECK, REVEAL, FIRST_MISTAKE, SOLUTION, COPY)

GESTURES = (
    (Message("Move"), Message("Arrows")),
    (Message("Select several cells"), Message("Shift+Arrows, drag, or Ctrl+click")),
    (Message("Enter a digit"), Message("1 to 9")),
    (Message("Write or remove a note"), Message("Shift or Ctrl with 1 to 9")),
    (Message("Erase"), Message("Backspace, Delete or 0")),
    (Message("Place the chosen digit"), Message("Click, Space or Enter")),
    (Message("Note the chosen digit"), Message("Right-click or Shift+Space")),
)
