"""Held-out scores: outer folds, the learners that stand beside the map, and the study's comparisons."""
