"""A fitted model: how to read a sheet, a map for each target, and how well each did held out."""

from isopleth.models.model import Model, load
from isopleth.models.target import TargetModel

__all__ = ["Model", "TargetModel", "load"]
