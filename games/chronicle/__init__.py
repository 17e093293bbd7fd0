"""What a group reads and keeps between moves: its story, lists, setting pages and checklist."""
