"""Downloads from news archives, in which one file holds many articles."""
