"""From a model to the next melts: spaces, goals, the exact screen, the searches and the melt list."""

from isopleth.design.space import Space

__all__ = ["Space"]
