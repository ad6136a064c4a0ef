"""A build and its termbase, as a process holds them."""
