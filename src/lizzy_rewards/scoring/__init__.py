"""Scorers: a batch of samples in, a result for each out."""
