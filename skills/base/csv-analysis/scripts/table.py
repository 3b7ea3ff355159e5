"""Reads a delimited file as spreadsheets really export it."""

from __future__ import annotations

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

SEPARATORS = "\t;|,"
SAMPLE_ROWS = 200
# The whole table is held in memory.
MAX_BYTES = 100 * 1024 * 1024
TOTAL_LABEL = re.compile(r"(grand )?totals?:?|sum(me)?|gesamt|合计|总计", re.IGNORECASE)
UNIT_LABEL = re.compile(r"[\[(]\D*[\])]|[$€£¥%-]|k?[gm]|USD|EUR|GBP")


class InputError(Exception):
    """A fault in the file, worded for the person who made it."""


@dataclass
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell)


@dataclass
class Table:
    columns: list[str]
    rows: list[Row]
    notes: list[str]


def read_text(path: Path, encoding: str | None) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InputError("The file is over the limit of 100 MiB. Split it first.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError('This is a workbook, not a CSV file. Save the sheet as "CSV UTF-8".')
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except (UnicodeDecodeError, LookupError) as error:
        raise InputError(
            f'The text cannot be read ({error}). Save it as "CSV UTF-8", or name its '
            "encoding, such as --encoding cp1252."
        ) from error


def split_rows(text: str, separator: str, limit: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    try:
        return list(islice((row for row in rows if row.filled), limit))
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num}: {error}. Look for an unclosed quote.") from error


def find_separator(text: str) -> str:
    """The one that splits most rows into the same number of cells."""

    def agreeing_rows(separator: str) -> int:
        widths = Counter(len(row.cells) for row in split_rows(text, separator, SAMPLE_ROWS))
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=agreeing_rows)
    first = split_rows(text, best, 1)
    # Decimal commas in a single column split its values, but not its header.
    if first and len(first[0].cells) == 1 and best == ",":
        if all(re.fullmatch(r"[-\d.]+", row.cells[0]) for row in split_rows(text, best, 20)[1:]):
            return ";"
    return best


def find_header(rows: list[Row]) -> int:
    """The first row that is about as full as the data. Titles above it fill a cell or two."""
    usual = Counter(row.filled for row in rows[:SAMPLE_ROWS]).most_common()
    width = max(usual, key=lambda pair: (pair[1], pair[0]))[0]
    needed = width if width <= 2 else max(width - 1, 3) if width > 3 else 2
    return next(index for index, row in enumerate(rows) if row.filled >= needed)


def name_columns(header: Row, used: list[int]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for index in used:
        name = " ".join(header.cells[index].split()) or f"column {index + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def read_table(path: Path, encoding: str | None, header_line: int | None) -> Table:
    text = unicodedata.normalize("NFC", read_text(path, encoding))
    # A table copied from a chat comes in a code fence.
    text = re.sub(r"(?m)^```\w*\r?$", "", text)
    declared = re.match(r'"?sep=(.)"?(?=[\r\n])', text)
    if declared:
        text = text[declared.end() :]
    rows = split_rows(text, declared[1] if declared else find_separator(text))
    rows = [row for row in rows if row.line >= (header_line or 0)]
    if not rows:
        raise InputError("The file holds no rows.")

    start = 0 if header_line else find_header(rows)
    header, body = rows[start], rows[start + 1 :]
    notes = [f"Skipped the lines above the header on line {header.line}."] if start else []
    width = len(header.cells)
    for row in body:
        if any(row.cells[width:]):
            raise InputError(
                f"Line {row.line} has more cells than the header on line {header.line}. Put quotes "
                "around values that hold the separator, or name the header with --header-line."
            )
        row.cells = (row.cells + [""] * width)[:width]

    body = drop_non_data(header, body, notes)
    used = [i for i in range(width) if header.cells[i] or any(row.cells[i] for row in body)]
    kept = [Row(row.line, [row.cells[index] for index in used]) for row in body]
    return Table(name_columns(header, used), kept, notes)


def drop_non_data(header: Row, body: list[Row], notes: list[str]) -> list[Row]:
    rows = [row for row in body if row.cells != header.cells]
    if len(rows) < len(body):
        notes.append("Skipped repeats of the header.")
    if len(rows) > 1 and all(UNIT_LABEL.fullmatch(cell) for cell in rows[0].cells if cell):
        notes.append(f"Skipped line {rows.pop(0).line}: it holds units.")
    while len(rows) > 1:
        last = rows[-1]
        label = next(cell for cell in last.cells if cell)
        is_remark = last.filled == 1 and header.filled > 2 and last.line > rows[-2].line + 1
        if not (TOTAL_LABEL.fullmatch(label) or is_remark):
            break
        notes.append(f"Skipped line {last.line} ({label}): it is a total or a remark.")
        rows.pop()
    return rows
