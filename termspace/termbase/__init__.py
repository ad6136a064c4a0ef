"""The termbase: its model, its operations and its file formats."""
