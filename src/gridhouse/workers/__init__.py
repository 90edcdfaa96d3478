"""Runs jobs in another process, so that the window never waits."""
