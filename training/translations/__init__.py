"""Fit the weights that rank equivalents."""
