"""The lizzy command."""
