"""Opposites from the corpus alone: counting features, scoring them, and the ranked lists."""
