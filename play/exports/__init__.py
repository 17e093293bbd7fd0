"""Books and archives, built by a worker and kept for a week.

A game says how to make its own in its `tasks` module, so that the worker knows it too:

    Source(kind="journal", book=book_of, archive=archive_of)     # each takes (user, log_id)

Its API calls `services.start`, and its page in the console shows `console.panel(request, log_id)`.
"""
