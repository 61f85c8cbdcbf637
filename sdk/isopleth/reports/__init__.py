"""Figures, tables and the offline pages that hold them."""
