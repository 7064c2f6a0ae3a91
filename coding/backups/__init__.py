"""Backing a site up, restoring it, and upgrading its database behind a backup.

Rows travel as PostgreSQL's COPY text, and the schema as a list of migrations. So a backup needs no `pg_dump` to match
the server, opens on another version of PostgreSQL, and holds no SQL for a restore to run.
"""
