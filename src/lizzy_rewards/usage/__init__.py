"""What judges cost, and the caps on that."""
