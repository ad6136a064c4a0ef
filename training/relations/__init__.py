"""Fit the weights that ship with Termspace. No build runs this; start at ../defaults.py."""
