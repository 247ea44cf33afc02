"""Engines, tables and scoped queries."""
