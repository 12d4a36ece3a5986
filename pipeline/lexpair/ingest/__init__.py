"""From paths to an index: recognising the files, reading them on every core, the report and the preview."""
