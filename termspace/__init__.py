"""Related terms from a specialised corpus. Only the names in `__all__` are public."""
