"""Fit the shipped model on ACTER, and measure it on domains that it has not seen."""
