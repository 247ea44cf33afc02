"""Erasing many calls: on request, or when they pass their retention."""
