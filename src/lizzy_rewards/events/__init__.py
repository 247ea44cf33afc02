"""Telling people and programs what has happened."""
