"""The words that a term typically occurs with."""
