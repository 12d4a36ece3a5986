"""Questions that are counted live: a pair, a word, a concordance and a scored list."""
