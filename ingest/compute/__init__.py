"""What every stage runs on: workers, the cache, progress and array idioms."""
