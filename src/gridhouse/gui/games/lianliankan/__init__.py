"""Lianliankan in the window."""
