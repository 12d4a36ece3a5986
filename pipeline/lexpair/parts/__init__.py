"""Parts of a corpus compared: key pairs, trends, and the findings of each group."""
