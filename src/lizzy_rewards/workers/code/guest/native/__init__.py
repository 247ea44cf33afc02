"""Interpreters as processes of a real CPython."""
