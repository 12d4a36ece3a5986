"""Transcripts in any raw format: what is said, without labels, time stamps and sound notes."""
