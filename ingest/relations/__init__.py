"""Set up and train the ranker of each relation."""
