"""Other methods, scored on the same folds as Isopleth and budgeted by CPU time."""

from benchmarks.peers.suite import METHODS, PUBLISHED_TABLES, score_peers

__all__ = ["METHODS", "PUBLISHED_TABLES", "score_peers"]
