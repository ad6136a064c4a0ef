"""Termbases as tables: `opening` gives the sheets, `planning` decides how each is read, and `reading` does so."""
