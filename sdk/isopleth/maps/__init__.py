"""Maps, atlases and how they are fitted. Using a fitted map needs neither numba nor scikit-learn."""

from isopleth.maps.fit import Choice, MapFit
from isopleth.maps.map import Map
from isopleth.maps.settings import SearchSettings

__all__ = ["Choice", "Map", "MapFit", "SearchSettings"]
