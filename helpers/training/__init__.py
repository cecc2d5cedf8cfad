"""What the neural models share in training. It has no public names."""

__all__: list[str] = []
