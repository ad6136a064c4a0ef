"""Migrations and named queries, installed as `termspace.sql`."""
