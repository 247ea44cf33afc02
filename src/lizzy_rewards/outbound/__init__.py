"""Requests to other people's servers: the address guard, limits, retries and signing."""
