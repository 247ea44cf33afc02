"""Carrying a proposal out with TRL, on the machine that runs the command. It needs the `train` extra."""
