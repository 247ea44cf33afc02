"""People's ratings and preferences."""
