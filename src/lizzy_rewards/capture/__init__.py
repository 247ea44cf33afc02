"""Calls that arrive from an application's tracing, or from its gateway."""
