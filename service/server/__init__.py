"""The running process: its servers, workers, logs and start-up."""
