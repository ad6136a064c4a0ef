"""Builds and their corpora: written once, read, activated and pruned."""
