"""Bytes in and out: archives, encodings, typed tables and sealed folders."""
