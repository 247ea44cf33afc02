"""Evaluations that score calls as they come."""
