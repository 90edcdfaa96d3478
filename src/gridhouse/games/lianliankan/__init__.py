"""Lianliankan: rules, link paths, gravity, dealer and solver."""
