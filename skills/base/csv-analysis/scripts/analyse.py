"""Prints a summary of a CSV file as JSON."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
import unicodedata
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

from table import InputError, Row, Table, read_table
from values import DATE_READERS, NUMBER_READERS, UNIT, Ambiguous, is_missing, read_column

# The output goes into a model's context, so long lists are cut.
COMMON_VALUES = 5
MAX_GROUPS = 100


def plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(f"{number:.15g}")


def describe_numbers(numbers: list[Decimal]) -> dict[str, object]:
    return {
        "sum": plain(sum(numbers)),
        "mean": float(f"{sum(numbers) / len(numbers):.10g}"),
        "median": plain(statistics.median(numbers)),
        "min": plain(min(numbers)),
        "max": plain(max(numbers)),
    }


def note_spellings(table: Table, name: str, counts: Counter[str]) -> None:
    first_seen: dict[str, str] = {}
    for cell in counts:
        other = first_seen.setdefault(unicodedata.normalize("NFKC", cell).casefold().rstrip("."), cell)
        if other != cell:
            table.notes.append(f'{name} has both "{other}" and "{cell}". They are counted apart.')
            return


def describe_column(
    table: Table, index: int, options: argparse.Namespace
) -> tuple[dict[str, object], dict[int, Decimal]]:
    """The column's summary and, if it holds numbers, those by line."""
    name = table.columns[index]
    rows = [row for row in table.rows if not is_missing(row.cells[index])]
    cells = [row.cells[index] for row in rows]
    summary: dict[str, object] = {"name": name, "missing": len(table.rows) - len(rows)}

    def place(row: Row) -> str:
        return f'{name}, line {row.line}: "{row.cells[index]}"'

    for kind, readers, chosen, option in (
        ("number", NUMBER_READERS, options.decimal, "--decimal"),
        ("date", DATE_READERS, options.dates, "--dates"),
    ):
        try:
            values = read_column(cells, readers, chosen)
        except Ambiguous as ambiguous:
            choices = " or ".join(f"{option} {style}" for style in readers)
            table.notes.append(f"{place(rows[ambiguous.args[0]])} can be read two ways. Add {choices}.")
            return {**summary, "type": "ambiguous"}, {}
        if values is None:
            continue
        by_line = {row.line: value for row, value in zip(rows, values) if value is not None}
        unread = [row for row in rows if row.line not in by_line]
        if unread:
            table.notes.append(f"{place(unread[0])} is not a {kind}. Cells not counted: {len(unread)}.")
        found = list(by_line.values())
        if kind == "date":
            return {**summary, "type": kind, "first": str(min(found)), "last": str(max(found))}, {}
        if "date" in name.lower().split():
            table.notes.append(f"{name} holds plain numbers. If they are dates, format them so and export again.")
        units = sorted({unit for cell in cells for unit in UNIT.findall(cell)})
        if len(units) > 1:
            table.notes.append(f"{name} mixes {' and '.join(units)}, so its sum means little.")
        unit = {"unit": units[0]} if len(units) == 1 else {}
        return {**summary, "type": kind, **unit, **describe_numbers(found)}, by_line

    counts = Counter(cells)
    note_spellings(table, name, counts)
    common = dict(counts.most_common(COMMON_VALUES))
    return {**summary, "type": "text", "distinct": len(counts), "most_common": common}, {}


def total_by_group(
    table: Table, wanted: str, numbers: dict[str, dict[int, Decimal]]
) -> list[dict[str, object]]:
    names = [name.casefold() for name in table.columns]
    if wanted.casefold() not in names:
        raise InputError(f'There is no column "{wanted}". There are: {", ".join(table.columns)}.')
    index = names.index(wanted.casefold())
    groups: dict[str, list[int]] = defaultdict(list)
    for row in table.rows:
        groups[row.cells[index]].append(row.line)
    if len(groups) > MAX_GROUPS:
        table.notes.append(f"Of {len(groups)} groups, the {MAX_GROUPS} with most rows are shown.")
    largest = sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))[:MAX_GROUPS]
    return [
        {
            "group": group,
            "rows": len(lines),
            "sums": {
                name: plain(sum(values.get(line, Decimal(0)) for line in lines))
                for name, values in numbers.items()
                if values and name != table.columns[index]
            },
        }
        for group, lines in largest
    ]


def analyse(options: argparse.Namespace) -> dict[str, object]:
    path = Path(os.environ.get("WORKSPACE", ".")) / options.file.expanduser()
    table = read_table(path, options.encoding, options.header_line)
    described = [describe_column(table, index, options) for index in range(len(table.columns))]
    result: dict[str, object] = {
        "rows": len(table.rows),
        "duplicate_rows": len(table.rows) - len({tuple(row.cells) for row in table.rows}),
        "columns": [summary for summary, _ in described],
    }
    if options.group_by:
        numbers = {name: values for name, (_, values) in zip(table.columns, described)}
        result["groups"] = total_by_group(table, options.group_by, numbers)
    return {**result, "notes": table.notes}


def main() -> None:
    # Windows would otherwise write a pipe in its legacy code page.
    sys.stdout.reconfigure(encoding="utf-8")
    sys.stderr.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--group-by", metavar="COLUMN")
    parser.add_argument("--decimal", choices=list(NUMBER_READERS))
    parser.add_argument("--dates", choices=list(DATE_READERS))
    parser.add_argument("--encoding")
    parser.add_argument("--header-line", type=int)
    options = parser.parse_args()
    try:
        print(json.dumps(analyse(options), ensure_ascii=False, indent=1))
    except (InputError, OSError) as error:
        sys.exit(f"{options.file}: {error}")


if __name__ == "__main__":
    main()
