"""Vectors for phrases that are no terms, made from their sentences on request."""
