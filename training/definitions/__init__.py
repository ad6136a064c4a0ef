"""Fit the model that ranks definitions, and score it."""
