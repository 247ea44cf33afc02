"""A self-hosted service to define, test and serve rewards."""
