"""Ways to make a deduction, one family a file. Each finder yields the steps that it sees."""
