"""Answers to editors. Internal: use the `termspace` command or the RPCs."""
