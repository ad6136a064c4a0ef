"""An import is a three-way merge: of what its source said last time, what it says now, and what editors did between."""
