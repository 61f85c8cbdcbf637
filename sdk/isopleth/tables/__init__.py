"""From a sheet as the lab keeps it to a matrix of inputs."""

from isopleth.tables.inputs import Input
from isopleth.tables.options import TableOptions
from isopleth.tables.own_elements import read_elements
from isopleth.tables.reading import Reading, read_table
from isopleth.tables.roles import Role
from isopleth.tables.rules import TableRules
from isopleth.tables.samples import Samples
from isopleth.tables.sheets import Sheet, open_sheet
from isopleth.tables.targets import Target

__all__ = [
    "Input",
    "Reading",
    "Role",
    "Samples",
    "Sheet",
    "TableOptions",
    "TableRules",
    "Target",
    "open_sheet",
    "read_elements",
    "read_table",
]
