"""The release. Corpora and studies record the one that made them."""

__version__ = "0.3.0"
