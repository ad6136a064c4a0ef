"""The HTTP adapters, and the workbench."""
