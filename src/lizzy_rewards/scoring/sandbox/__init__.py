"""Worker processes for checks whose cost has no bound."""
