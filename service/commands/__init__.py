"""The subcommands of `termspace`. Most are clients of a running service."""
