"""Aligned text, and what another language's corpus calls a term. Start at `alignment/` and at `ranking.py`."""
