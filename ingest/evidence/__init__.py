"""What the corpus itself says of each term: occurrences, examples, collocates, patterns and variants."""
