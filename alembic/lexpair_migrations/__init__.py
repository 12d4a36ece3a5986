"""The history of the database schema. A workspace is brought up to date when it opens."""
