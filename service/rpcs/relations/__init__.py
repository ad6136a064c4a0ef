"""The RPCs for neighbours and related terms."""
