"""What another language's corpus calls a term. Start at `matching.py`."""
