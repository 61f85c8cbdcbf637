"""The report of a study: a module for each of its sections, with that section's figures and its sentences."""

from isopleth.reports.study.dimensions import rival_maps
from isopleth.reports.study.report import study_report

__all__ = ["rival_maps", "study_report"]
