"""Local, deterministic checks."""
