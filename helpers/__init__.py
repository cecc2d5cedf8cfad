"""What the Wordspace notebooks import. A folder's public names are those in its `__all__`."""
