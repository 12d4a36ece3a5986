"""A study: planning, running and storing it, and its tables, sentences, figures and exports."""
