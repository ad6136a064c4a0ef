"""Words, matching a typed text to a term, and one data file for each language."""
