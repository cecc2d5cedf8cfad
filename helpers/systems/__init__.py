"""The systems of the course's tables: their stored vectors, models and answers."""

from helpers.systems.catalog import counterparts
from helpers.systems.store import load_model, load_vectors, pilots, stored, stored_names

__all__ = ["counterparts", "load_model", "load_vectors", "pilots", "stored", "stored_names"]
