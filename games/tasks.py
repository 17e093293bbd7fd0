"""These jobs make moves and moves enqueue them, so they live beside the table's other writes."""

from games.services.deadlines import check_deadline
from games.services.table import draw_seating, play_stand_ins

__all__ = ["check_deadline", "draw_seating", "play_stand_ins"]
