"""What every feature shows its results with: the declaration of a table, answers, files and figures."""
