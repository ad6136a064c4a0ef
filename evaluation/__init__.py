"""Scores against gold datasets. Internal: use the `termspace-eval` command."""
