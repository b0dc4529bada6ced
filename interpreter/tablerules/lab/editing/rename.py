"""Renames one thing wherever a ruleset's files name it, and changes nothing else in them.

1. The symbol index gives each place. Namesakes are left alone, unless one written word stands for both.
2. Each place gets the new name in the form that it needs there, with quotes if need be.
3. Items whose names are made from others, as `2 of clubs` is from `clubs`, are followed in their turn.
4. The changed files are indexed afresh. The rename is refused unless they have no error, and every word in them still
   names what it did. That catches a new name that hides another, or is hidden by one.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import zip_longest

from tablerules.lab.editing.project import Project
from tablerules.lab.editing.stored_games import records_of
from tablerules.language.check.context import RESERVED
from tablerules.language.check.names import BUILT_IN
from tablerules.language.hints.symbols import Reference, Symbol
from tablerules.language.syntax import NAME, STEP_FORMS
from tablerules.language.words import capital
from tablerules.source.decoding import tidied
from tablerules.source.editing.draft import Edit, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.splicing import Splice, copied_entry, offset_of, quoted_for_csv, quoted_for_yaml, spliced
from tablerules.source.file_names import is_yaml
from tablerules.source.tree import Position

_FREE_TEXT = ("item", "step", "invariant")  # Their names need not be single words.
_IN_RECORDS = ("item", "value", "resource", "action", "setting", "zone or variable", "field", "local", "kind")
_QUOTE_BEFORE = re.compile(r"""(?:''|\\"|""|['"])$""")
_QUOTE_AFTER = re.compile(r"""''|\\"|""|['"]""")
_MOST_LISTED = 5


@dataclass(frozen=True)
class Renaming:
    """`splices` are by file name, and count in the edition's text of that file. `notes` must be shown to the user."""

    edition: Edition
    splices: dict[str, list[Splice]]
    notes: list[str]

    @property
    def edit(self) -> Edit:
        """The new text of each file that changes."""
        return {name: spliced(self.edition.text(name), splices) for name, splices in self.splices.items()}

    @property
    def edited(self) -> Edition:
        changed = {name: text.encode() for name, text in self.edit.items() if isinstance(text, str)}
        return replace(self.edition, files={**self.edition.files, **changed})


def renameable_at(project: Project, at: Position) -> Reference:
    """The name that is written at a place. Raises Declined if there is none that the ruleset declares."""
    found = [one for one in project.index.at(at.file, at.line, at.column) if one.form != "alias"]
    if not found:
        _refuse_errors(project)
        raise Declined("Put the cursor on a name that this ruleset declares.")
    return found[0]


def rename(project: Project, symbol: Symbol, new: str) -> Renaming:
    """Raises Declined, with the reason, if the rename can't be made safely."""
    _refuse_errors(project)
    new, symbols = tidied(new).strip(), project.index.linked(symbol)
    if new == symbol.name:
        return Renaming(project.edition, {}, [])
    for each in symbols:
        _check_name(project, each, new)
    names = dict.fromkeys(symbols, new)
    if in_workbooks := _left_in_workbooks(project, symbols, new):
        # The files can't be checked until the workbook has been changed too, so any namesake is refused.
        _refuse_namesakes(project, [other for other in project.index.symbols if other.name == new])
        renaming = _renaming(project, names)
    else:
        renaming = checked_renaming(project, names)
    return replace(renaming, notes=[*_also_renamed(symbols), *in_workbooks, *_left_in_records(project, symbol)])


def checked_renaming(project: Project, names: dict[Symbol, str]) -> Renaming:
    """Gives each symbol its new name. Raises Declined unless the files mean the same afterwards."""
    renaming = _renaming(project, names)
    after = Project(renaming.edited)
    if made := _made_from_it(project, after, names):
        renaming = _renaming(project, names | made)
        after = Project(renaming.edited)
    _check_meaning(project, after, next(iter(names.values())))
    return renaming


# What may be renamed


def _refuse_errors(project: Project) -> None:
    if project.errors:
        first = project.edition.shortened(project.errors[0])
        where = f"{first.position.file}:{first.position.line}"
        raise Declined(f"Mend the errors first, so that every use of the name can be found. {where}: {first.message}.")


def _check_name(project: Project, symbol: Symbol, new: str) -> None:
    index = project.index
    if not index.declarations(symbol):
        why = "is made from other names, so rename those" if symbol.sort == "item" else "is built in"
        raise Declined(f"`{symbol.name}` {why}.")
    if not new or any(unicodedata.category(character) in ("Cc", "Cs") for character in new):
        raise Declined("Give a name of one line.")
    if symbol.sort not in _FREE_TEXT and not NAME.fullmatch(new):
        raise Declined(f"`{new}` can't be used as a name. Start with a letter, and use letters, digits and `_`.")
    if new in RESERVED or (symbol.sort == "procedure" and new in STEP_FORMS):
        raise Declined(f"`{new}` is a word of the language. Pick another name.")
    _refuse_namesakes(project, [symbol._replace(name=new)])


def _refuse_namesakes(project: Project, symbols: list[Symbol]) -> None:
    for twin in (declaration for symbol in symbols for declaration in project.index.declarations(symbol)):
        raise Declined(f"There is already {twin.symbol.phrase}, at {_place(project.edition, twin.position)}.")


def _check_meaning(before: Project, after: Project, new: str) -> None:
    edition = before.edition
    if after.errors:
        first = edition.shortened(after.errors[0])
        raise Declined(f"`{new}` would cause an error at {_place(edition, first.position)}: {first.message}.")
    if lost := before.cells() - after.cells():
        raise Declined(
            f"A column of {edition.name_of(next(iter(lost)))} would no longer be read under the name `{new}`."
        )
    for old, now in zip_longest(before.index.pattern(), after.index.pattern()):
        if old is None or now is None or old[1] != now[1]:
            at = min(place for place, _ in filter(None, (old, now)))
            raise Declined(f"`{new}` would be taken for something else at {_place(edition, at)}. Pick another name.")


def _place(edition: Edition, at: Position) -> str:
    return f"{edition.name_of(at.file)}:{at.line}"


# The edits


def _made_from_it(before: Project, after: Project, names: dict[Symbol, str]) -> dict[Symbol, str]:
    """The names and labels of items that have changed along with `names`, where a file uses them."""
    now = after.items()
    changed = {
        Symbol("item", old, item.kind): new
        for key, item in before.items().items()
        if key in now
        for old, new in ((item.label, now[key].label), (item.name, now[key].name))
        if old != new
    }
    return {symbol: new for symbol, new in changed.items() if symbol not in names and before.index.references([symbol])}


def _renaming(project: Project, names: dict[Symbol, str]) -> Renaming:
    edition = project.edition
    by_file: dict[str, dict[Position, Reference]] = defaultdict(dict)
    for reference in project.index.references(names):
        if reference.form != "alias" and not reference.position.sheet:
            by_file[reference.position.file][reference.position] = reference
    splices = {}
    for file, references in by_file.items():
        name = edition.name_of(file)
        text = edition.text(name)
        words, copies = [], []
        for at, reference in references.items():
            start, new = offset_of(text, at.line, at.column), names[reference.symbol]
            sharing = project.index.at(file, at.line, at.column) if reference.form == "shared" else []
            if any(other.symbol not in names for other in sharing):
                copies.append(copied_entry(text, start, new))  # A namesake keeps its label or colour.
            else:
                words.append(_splice(text, start, reference, new))
        if is_yaml(name):
            splices[name] = quoted_for_yaml(text, words) + copies
        else:
            splices[name] = quoted_for_csv(text, project.delimiters[file], words)
    return Renaming(edition, splices, [])


def _splice(text: str, start: int, reference: Reference, new: str) -> Splice:
    end, form = start + reference.position.length, reference.form
    is_quoted = text[start - 1 : start] in ("'", '"')
    if form == "spoken":
        words = new if reference.symbol.sort == "item" else new.replace("_", " ")
        is_capitalised = text[start].isupper() and not reference.symbol.name[0].isupper()
        return Splice(start, end, capital(words) if is_capitalised else words)
    if form == "code" and (not NAME.fullmatch(new) or new in BUILT_IN):
        return Splice(start, end, _in_quotes(new))
    if form == "path" and not is_quoted and "." in new:
        return Splice(start, end, _in_quotes(new))
    if form == "quoted" and ("'" in new or '"' in new):
        before, after = _QUOTE_BEFORE.search(text, max(start - 2, 0), start), _QUOTE_AFTER.match(text, end)
        if before and after:
            width = min(len(before[0]), len(after[0]))
            return Splice(start - width, end + width, _in_quotes(new))
    return Splice(start, end, new)


def _in_quotes(name: str) -> str:
    return f'"{name}"' if "'" in name else f"'{name}'"


# What the user must be told


def _also_renamed(symbols: list[Symbol]) -> list[str]:
    others = [symbol.phrase for symbol in symbols[1:]]
    return [f"Renamed with it, since one word in the files stands for both: {_listed(others)}."] if others else []


def _left_in_workbooks(project: Project, symbols: list[Symbol], new: str) -> list[str]:
    cells = defaultdict(list)
    for reference in project.index.references(symbols):
        if (at := reference.position).sheet and reference.form != "alias":
            is_title = reference.symbol.sort == "field" and reference.form == "text"
            where = f"the title of column {at.cell.rstrip('0123456789')}" if is_title else f"cell {at.cell}"
            cells[project.edition.name_of(at.file)].append(f"{where} of sheet `{at.sheet}`")
    return [
        f"The workbook {file} will not follow. In your spreadsheet program, change `{symbols[0].name}` to `{new}` in "
        f"{_listed(list(dict.fromkeys(places)))}."
        for file, places in cells.items()
    ]


def _left_in_records(project: Project, symbol: Symbol) -> list[str]:
    records = records_of(project.edition.game) if symbol.sort in _IN_RECORDS else []
    if not records:
        return []
    return [
        f"Stored records will not follow: {_listed([path.name for path in records])}. Moves are stored by name, and "
        "shuffles and rolls depend on names, so these games may no longer replay."
    ]


def _listed(things: list[str]) -> str:
    more = len(things) - _MOST_LISTED
    return ", ".join(things[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
