"""The spaCy pipelines, and tagging with one."""
