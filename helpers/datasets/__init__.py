"""Outside data, downloaded on first use."""

from helpers.datasets.downloads import available, fetch

__all__ = ["available", "fetch"]
