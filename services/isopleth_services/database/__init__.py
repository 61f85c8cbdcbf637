"""Jobs, their events and their queue, in SQLite or PostgreSQL."""
