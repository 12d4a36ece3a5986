"""What every reader takes and yields: pieces of input, and batches of tokens."""
