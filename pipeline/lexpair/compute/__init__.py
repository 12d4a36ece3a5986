"""From an index, a lexicon and settings to results: a study, a live pair, groups, and the authors' counts."""
