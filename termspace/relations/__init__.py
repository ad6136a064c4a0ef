"""Score the candidates for a relation. The pipeline and the service run the same code."""
