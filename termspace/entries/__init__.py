"""Whole entries, drafted from the documents for an editor to correct and accept."""
