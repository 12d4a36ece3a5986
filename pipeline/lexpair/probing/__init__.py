"""Asking a language model for related words. Only `loading` and `models` need PyTorch."""
