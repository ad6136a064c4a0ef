"""What migrations do in Python. Each module's SQL is for the schema of its migration, and stays so."""
