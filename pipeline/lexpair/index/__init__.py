"""The shards on disk: writing them, counting in them, and finding sentences."""
