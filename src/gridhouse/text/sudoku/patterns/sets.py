"""The lessons on the larger subsets and fish."""

from gridhouse.core.message import Message
from gridhouse.games.sudoku.techniques import fish, subsets
from gridhouse.games.sudoku.techniques.step import Technique

LESSONS: dict[Technique, Message] = {
    subsets.HIDDEN[3]: Message(
        "When three digits fit only in the same three cells of a row, column or box, they fill "
        "those cells, and every other candidate there goes. A digit need not appear in all three. "
        "Look in houses with many empty cells for digits that have only two or three places."
    ),
    subsets.NAKED[4]: Message(
        "When four cells of a row, column or box hold only four digits between them, they use "
        "those digits up, and no other cell of the house can have one. A cell need not hold all "
        "four. Start from the cells with the fewest candidates in a nearly empty house."
    ),
    subsets.HIDDEN[4]: Message(
        "When four digits fit only in the same four cells of a row, column or box, they fill those "
        "cells, and every other candidate there goes. It is worth seeking only in a house with "
        "nine empty cells: elsewhere the remaining cells form a naked set that is easier to see."
    ),
    fish.FISH[4]: Message(
        "When a digit's places in four rows all lie in the same four columns, those rows supply "
        "the digit to all four columns, so it goes from the rest of them. Rows and columns can "
        "change roles. Follow one digit, and compare the lines in which it has two to four places."
    ),
}
