"""What makes the shipped weights, with its labels. It is not installed."""
