"""What the corpus itself says of each term: its sentences, collocates, patterns and variants."""
