"""`isopleth describe`: one alloy's composition and descriptors."""

from typing import Annotated, Any

import typer

from isopleth.cli import table_options as table
from isopleth.cli.options import Json, given
from isopleth.cli.output import show, show_json, show_table


def describe(
    alloy: Annotated[str, typer.Argument(metavar="ALLOY", help="A name such as Al0.5CoCrFeNi or Ti-6Al-4V.")],
    basis: table.Basis = None,
    elements: table.Elements = None,
    everything: Annotated[bool, typer.Option("--all", help="Every descriptor, as with --json.")] = False,
    as_json: Json = False,
) -> None:
    """Show an alloy in at.% and wt.%, with its descriptors."""
    from isopleth.alloys import builtin_table
    from isopleth.alloys.description import describe_alloy
    from isopleth.stored import validating
    from isopleth.tables import TableOptions, open_sheet, read_elements

    with validating("Option"):
        options = TableOptions(**given(basis=basis), descriptors="all" if everything or as_json else "classic")
    element_table = builtin_table().extended(read_elements(open_sheet(elements)) if elements else ())
    (show_json if as_json else _show)(describe_alloy(alloy, options.basis, element_table, options.descriptors))


def _show(description: dict[str, Any]) -> None:
    contents = [
        (element, f"{at:.3f}", f"{description['wt'][element]:.3f}") for element, at in description["at"].items()
    ]
    show_table(("Element", "at.%", "wt.%"), contents)
    show()
    rows = [
        (
            name,
            "unknown" if value is None else f"{value:.5g}",
            *(description["about"][name][key] for key in ("unit", "label", "source")),
        )
        for name, value in description["descriptors"].items()
    ]
    show_table(("Descriptor", "Value", "Unit", "Meaning", "Source"), rows)
    for note in description["notes"]:
        show(f"\n{note}")
