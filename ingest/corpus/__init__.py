"""From files to arrays of token ids: read, drop repeats, tokenise, and join into blocks."""
