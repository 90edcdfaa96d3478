"""The wording of the patterns from 4.0 up. Larger subsets and fish are worded with the basics."""

from gridhouse.text.sudoku.patterns import sets, strong_links, uniqueness, wings

WORDING = strong_links.WORDING | wings.WORDING | uniqueness.WORDING
LESSONS = sets.LESSONS | strong_links.LESSONS | wings.LESSONS | uniqueness.LESSONS
