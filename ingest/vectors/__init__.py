"""Vectors for terms: counted, trained, imported or encoded."""
