"""Search a build's corpus for any words, and quote it."""
