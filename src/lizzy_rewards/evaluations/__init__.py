"""Scoring a whole dataset version."""
