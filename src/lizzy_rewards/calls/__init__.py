"""Captured model calls."""
