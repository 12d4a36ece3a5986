"""Results as people read them: tables, sentences, figures and exports."""
