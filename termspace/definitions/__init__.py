"""Find and rank the sentences that define a phrase, and its good examples. Start at `quoting.py`."""
