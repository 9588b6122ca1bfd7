"""Alembic migrations, installed as `leian_migrations`."""
