"""Language models: asking one for a study's pairs, and comparing its answers with co-occurrence."""
