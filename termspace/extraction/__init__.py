"""Term candidates as a build stores them, and what editors' verdicts do to their order."""
