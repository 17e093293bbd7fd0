"""A book that belongs to no game, and its four writers. Nothing here knows of Django."""
