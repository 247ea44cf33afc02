"""Rewriting a judge's rubric so that it agrees with people."""
