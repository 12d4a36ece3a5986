"""The workspace on disk: its database and its sealed folders."""
