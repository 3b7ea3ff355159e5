"""Reads a column's cells as numbers or dates, and refuses to guess where two readings differ."""

from __future__ import annotations

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from typing import Callable, Optional, TypeVar

Value = TypeVar("Value")
Reader = Callable[[str], Optional[Value]]

MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "null", "nan"}
UNIT = re.compile(r"[$€£¥₹%]|\b(?:USD|EUR|GBP|CHF|CNY|JPY)\b")
NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")


class Ambiguous(Exception):
    """Holds the position of a cell that has two readings."""


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def number_reader(point: str, group: str) -> Reader[Decimal]:
    mark = f"[{group} '’]"
    # Groups of two are the Indian way. A leading zero marks a code, such as a postcode.
    whole = rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:{mark}\d\d)*(?:{mark}\d{{3}})+)"
    pattern = re.compile(rf"[-+]?(?:{whole}(?:[{point}]\d+)?|[{point}]\d+)(?:[eE][-+]?\d\d?)?")

    def read(cell: str) -> Decimal | None:
        text = UNIT.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").strip(" '")
        text = re.sub(r"^(?:\((.*)\)|(.*)-|- +(.*))$", lambda m: "-" + m[m.lastindex].strip(), text)
        if not pattern.fullmatch(text):
            return None
        return Decimal(re.sub(mark, "", text).replace(point, "."))

    return read


def date_reader(*patterns: str) -> Reader[date]:
    def read(cell: str) -> date | None:
        day = re.sub(r"[T ]\d\d?:\d\d.*$", "", cell)
        text = " ".join(re.sub(r"[-/.,年月日]", " ", day).split())
        if text.count(" ") != 2:
            return None
        for pattern in ("%Y %m %d", *NAMED_MONTHS, *patterns):
            try:
                return datetime.strptime(text, pattern).date()
            except ValueError:
                continue
        return None

    return read


NUMBER_READERS = {"point": number_reader(".", ","), "comma": number_reader(",", ".")}
DATE_READERS = {
    "day-first": date_reader("%d %m %Y", "%d %m %y"),
    "month-first": date_reader("%m %d %Y", "%m %d %y"),
}


def read_column(
    cells: list[str], readers: dict[str, Reader[Value]], chosen: str | None
) -> list[Value | None] | None:
    """The reading that fits most cells, or None if no reading fits more than half."""
    readings = [[readers[style](cell) for cell in cells] for style in ([chosen] if chosen else readers)]
    fits = [sum(value is not None for value in reading) for reading in readings]
    if max(fits) * 2 <= len(cells):
        return None
    best, *rivals = [reading for reading, fit in zip(readings, fits) if fit == max(fits)]
    for rival in rivals:
        for position, (one, other) in enumerate(zip(best, rival)):
            if one != other:
                raise Ambiguous(position)
    return best
