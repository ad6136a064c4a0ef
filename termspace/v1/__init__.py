"""Generated from proto/termspace/v1 by `make stubs`."""
