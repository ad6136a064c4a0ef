"""Term candidates: how they are found, why each is proposed, and what editors' verdicts do to their order."""
