"""The subcommands of `termspace`. All but those of `running` are clients of a running service."""
