"""Postgres, which holds everything that the service needs."""
