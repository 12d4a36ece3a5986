"""Where the pairs come from: a wordnet and its rules, or a list."""
