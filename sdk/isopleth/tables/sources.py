"""Where the first sheet's compositions come from, and in which basis."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from isopleth.alloys import Basis, Compositions
from isopleth.alloys.elements import symbol
from isopleth.alloys.notation import needs_basis, subscript_basis
from isopleth.errors import InputError
from isopleth.tables.columns import Column
from isopleth.tables.contents import Contents, find_contents
from isopleth.tables.layout import Layout
from isopleth.tables.mixtures import (
    basis_of_names,
    disagreements,
    find_names,
    from_contents,
    from_names,
    unread_names,
)
from isopleth.tables.options import TableOptions
from isopleth.tables.sheets import Sheet
from isopleth.tables.symbols import is_lumped

_SAY_BASIS = "Say which basis, with --basis at or --basis wt."


@dataclass(frozen=True)
class Source:
    contents: Contents
    names: Column | None
    layout: Layout = field(default_factory=Layout)
    compositions: Compositions | None = None
    notes: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()

    @property
    def columns(self) -> list[Column]:
        """Those that give the composition."""
        if self.layout.elements:
            return [one.column for one in self.contents.columns]
        return [self.names] if self.names and self.layout.alloy else []


def find_source(sheet: Sheet, options: TableOptions, taken: Collection[str]) -> Source:
    """Element columns come before names, unless --formula asks for the names. `taken` are targets and text."""
    balance = symbol(options.balance) if options.balance else None
    ignored = [sheet.column(name).header for name in options.ignore]
    contents = find_contents(sheet, basis=options.basis, balance=balance, excluded=taken, ignored=ignored)
    free = [column for column in sheet.columns if column.header not in (*taken, *ignored)]
    names = sheet.column(options.formula) if options.formula else find_names(free)
    if contents.complete and not options.formula:
        source = _from_contents(contents, names, options.basis, balance)
        return replace(source, notes=(*source.notes, *_outside_contents(contents, free, sheet)))
    if names:
        return _from_names(contents, names, options.basis, basis_of_names(names, sheet))
    if balance:
        raise InputError(f"--balance {balance} needs columns of elements, and {sheet.name} has none.")
    if not contents.columns:
        return Source(contents, None, notes=tuple(unread_names(free)))
    short = f"The element columns ({', '.join(one.element for one in contents.columns)}) do not sum to 100"
    if options.basis:
        question = f"{short}. Name the rest with --balance or, if they are ratios, head them as in 'Ni (molar ratio)'."
        return Source(contents, None, questions=(question,))
    return Source(
        contents, None, notes=(f"{short}, so they are plain numbers. For descriptors, give --balance and --basis.",)
    )


def _from_contents(contents: Contents, names: Column | None, asked: Basis | None, balance: str | None) -> Source:
    questions = _contradiction(asked, contents.basis)
    basis = contents.basis or asked
    if basis is None and contents.scale != "ratio":
        questions.append(f"Are the element columns in at.% or in wt.%? {_SAY_BASIS}")
    compositions, notes = from_contents(contents, basis or "at", balance)
    if contents.scale == "fraction":
        notes.append(
            f"The element columns sum to 1, and are read as {'weight' if basis == 'wt' else 'atomic'} fractions."
        )
    elif contents.basis:
        notes.append(f"The element columns are in {contents.basis}.%, as the sheet says.")
    if names and not questions:
        notes += disagreements(names, compositions, basis or "at")
    always_balance = [one.element for one in contents.columns if one.numbers.balance.all()]
    layout = Layout(
        alloy=True,
        formula=names.header if names else None,
        elements=tuple(sorted(one.element for one in contents.columns)),
        basis=basis or "at",
        ratios=contents.scale == "ratio",
        balance=always_balance[0] if always_balance else balance,
    )
    return Source(contents, names, layout, compositions, tuple(notes), tuple(questions))


def _outside_contents(contents: Contents, free: list[Column], sheet: Sheet) -> Iterator[str]:
    """What a reader of the sheet might expect in the composition, and is not there."""
    if contents.spare:
        yield f"{contents.spare[0].header!r} and its like give the elements a second time, and are not read."
    for column in free:
        if column in contents.doubted:
            yield f"{column.header!r} is not taken for an element. If it is one, head it as in 'Ni (wt.%)'."
        elif is_lumped(column, sheet):
            yield f"{column.header!r} names no single element, so the composition and its descriptors leave it out."


def _from_names(contents: Contents, names: Column, asked: Basis | None, stated: Basis | None) -> Source:
    questions = _contradiction(asked, stated)
    basis = stated or asked
    if basis is None and (name := next(filter(needs_basis, dict.fromkeys(names.texts)), None)):
        questions.append(f"Is a name such as {name!r} in at.% or in wt.%? {_SAY_BASIS}")
    subscripts = subscript_basis(list(set(names.texts)), basis)
    compositions, notes = from_names(names, basis or "at", subscripts)
    if basis == "wt":
        notes.append(
            f"A name such as Ti-6Al-4V is in wt.%, Fe70Cr30 in {subscripts}.%, and Al0.5CoCrFeNi in molar ratios."
        )
    layout = Layout(
        alloy=True, formula=names.header, basis=basis or "at", subscripts=subscripts, basis_settled=bool(basis)
    )
    return Source(contents, names, layout, compositions, tuple(notes), tuple(questions))


def _contradiction(asked: Basis | None, stated: Basis | None) -> list[str]:
    if asked and stated and asked != stated:
        return [f"The sheet says {stated}.%, but --basis says {asked}. Correct the sheet, or leave the option out."]
    return []
