"""Raw text to sentences, tokens, lemmas and classes."""
