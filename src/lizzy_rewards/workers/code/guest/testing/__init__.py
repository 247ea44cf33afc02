"""The tests' interpreter: reading a suite, finding its cases and running them."""
