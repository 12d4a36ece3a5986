"""Files at addresses: finding them, and reading them through broken connections. Needs the extra `remote`."""
