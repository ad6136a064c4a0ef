"""`python -m ingest`, by which the service starts a worker."""

from ingest.cli import main

if __name__ == "__main__":
    main()
