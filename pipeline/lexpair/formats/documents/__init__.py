"""Documents that people write, print and save: a module a format, each giving a file's running text."""
