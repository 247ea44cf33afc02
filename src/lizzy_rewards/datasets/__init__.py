"""Frozen sets of calls."""
