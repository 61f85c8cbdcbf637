"""The service under load, under faults, and beside one process. docs/operations.md has the figures."""
