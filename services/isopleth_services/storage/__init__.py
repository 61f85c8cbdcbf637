"""Uploads, checkpoints and results, in a directory or in S3."""
