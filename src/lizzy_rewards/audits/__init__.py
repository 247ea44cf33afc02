"""Whether a reward is fit to train on."""
