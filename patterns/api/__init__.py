from patterns.api import catalogue, library, play, prices

__all__ = ["catalogue", "library", "play", "prices"]
