"""Counts and settings in; scores, tables, tests and findings out."""
