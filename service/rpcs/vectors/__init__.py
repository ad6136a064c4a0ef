"""The RPCs on a model's vectors themselves."""
