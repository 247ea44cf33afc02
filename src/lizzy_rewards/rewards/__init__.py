"""Rewards: defining, testing and scoring."""
