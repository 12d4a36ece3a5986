"""Readers that turn files of every supported format into the same token batches."""
