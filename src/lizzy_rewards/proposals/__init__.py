"""Recipes, with their estimated cost."""
