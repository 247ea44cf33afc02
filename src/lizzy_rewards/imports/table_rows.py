"""Rows from CSV as spreadsheets save it: any separator, a title above the header, blank rows."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TextIO

from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.imports.files import unreadable
from lizzy_rewards.imports.json_rows import Row, bounded_lines

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 50
_LONGEST_HEADER = 100_000


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells]


def table_rows(
    file: TextIO,
    limit: int,
    quotes: bool,
    fit: Callable[[list[str]], int],
    check: Callable[[list[str]], object],
) -> Iterator[Row]:
    """`fit` says how much some names look like the header, and `check` refuses a header that will not do."""
    csv.field_size_limit(limit)
    lines = bounded_lines(file, limit)
    head = list(islice(lines, _LINES_SEARCHED))
    header = max(_possible_headers(head), key=lambda h: (fit(h.names), -h.line, len(h.cells)), default=None)
    if header is None:
        raise unreadable("The file has no header row.")
    named = [name for name in header.names if name]
    if repeated := next((name for index, name in enumerate(named) if name in named[:index]), None):
        raise unreadable(f"Line {header.line}: two columns are named '{shorten(repeated, 60)}'. Rename one.")
    check(named)
    reader = csv.reader(
        chain(head[header.line :], lines),
        delimiter=header.separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        # A cell's leading space is data, unless the header shows that the file pads every separator.
        skipinitialspace=all(cell.startswith(" ") for cell in header.cells[1:] if cell),
        strict=True,
    )
    names = header.names
    needed = names.index(named[-1]) + 1
    while True:
        line = header.line + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # What follows an unbalanced quote would be read as other cells, so no row after it can be trusted.
            message = (
                f'Line {line}: a quoted cell does not end properly ({error}). Double each " inside a quoted '
                "cell, or pass ?quotes=false if the file does not quote its cells."
            )
            raise unreadable(message, "quotes") from None
        bare = [cell.strip().removeprefix("\ufeff") for cell in cells]
        if not any(bare) or bare == names:
            continue
        if len(cells) < needed or any(bare[len(names) :]):
            advice = "Quote cells that hold a separator or a line break."
            yield Row(
                line, InvalidInput(f"The row has {len(cells)} cells and the header {len(names)}. {advice}")
            )
        else:
            pairs = enumerate(zip(names, cells, strict=False), 1)
            yield Row(
                line, {name or f"column_{n}": cell for n, (name, cell) in pairs if name or cell.strip()}
            )


def _possible_headers(lines: list[str]) -> Iterator[Header]:
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS if len(line) < _LONGEST_HEADER else ():
            padded = line.count(separator) == line.count(separator + " ")
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=padded), [])
            if any(cell.strip() for cell in cells):
                yield Header(number, separator, [" " * padded + cell for cell in cells])
