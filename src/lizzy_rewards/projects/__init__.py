"""What a project sets for itself, in each mode."""
