"""Similarity, weighting, and vectors made on request."""
