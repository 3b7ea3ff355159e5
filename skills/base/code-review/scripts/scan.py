"""Lists lines of source files, folders or unified diffs that a reviewer should look at, as JSON."""

from __future__ import annotations

import argparse
import ast
import json
import os
import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

# Anything larger or longer is generated, and nobody reviews it.
MAX_BYTES = 5 * 1024 * 1024
MAX_LINE = 1000
# The output goes into a model's context.
MAX_FINDINGS = 200
SKIPPED_FOLDERS = {"node_modules", "__pycache__", "venv", "dist", "build", "vendor"}
SEVERITIES = ("high", "medium", "low")
HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+(\d+)(?:,(\d+))? @@")
PATTERNS = [
    ("high", "Unresolved merge conflict", r"^(<{7}|>{7})( |$)"),
    ("high", "Private key", r"-----BEGIN [A-Z ]*PRIVATE KEY-----"),
    ("high", "Possible secret", r"""(?i)(password|secret|token|api_?key)["']?\s*[:=]\s*["'][^"'\s]{8,}["']"""),
    ("high", "Certificate check switched off", r"verify\s*=\s*False|rejectUnauthorized:\s*false"),
    ("medium", "Text is run as code", r"(?<![\w.])(eval|exec)\("),
    ("medium", "Command goes through a shell", r"shell\s*=\s*True|os\.system\("),
    ("medium", "SQL built from text", r"""(execute|query)\(\s*(f["']|`[^`]*\$\{|["'][^"']*["']\s*[+%])"""),
    ("medium", "Text is inserted as HTML", r"\.innerHTML\s*\+?=[^=]|dangerouslySetInnerHTML"),
    ("medium", "Only this test will run", r"\b(it|test|describe)\.only\("),
    ("low", "Debugging leftover", r"\bdebugger;|\bbreakpoint\(\)|pdb\.set_trace|console\.log\("),
    ("low", "Unfinished work", r"\b(TODO|FIXME)\b"),
]


class Finding(NamedTuple):
    """Holds no source text, so that a secret is not passed on."""

    severity: str
    file: str
    line: int
    message: str


def check_line(file: str, number: int, line: str) -> Iterator[Finding]:
    for severity, message, pattern in PATTERNS:
        if re.search(pattern, line[:MAX_LINE]):
            yield Finding(severity, file, number, message)


def check_python(file: str, text: str) -> Iterator[Finding]:
    try:
        tree = ast.parse(text)
    except SyntaxError as error:
        yield Finding("high", file, error.lineno or 1, f"Does not parse: {error.msg}")
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            yield Finding("medium", file, node.lineno, "A bare except also catches Ctrl+C")
        if isinstance(node, ast.arguments):
            for default in [*node.defaults, *node.kw_defaults]:
                if isinstance(default, (ast.List, ast.Dict, ast.Set)):
                    yield Finding("medium", file, default.lineno, "Default is shared between calls")


def check_diff(lines: list[str]) -> Iterator[Finding]:
    file, number, remaining = "", 0, 0
    for line in lines:
        hunk = HUNK.match(line)
        if hunk:
            number, remaining = int(hunk[1]), int(hunk[2] or 1)
        elif remaining == 0:
            if line.startswith("+++ "):
                file = line[4:].split("\t")[0].strip(' "').removeprefix("b/")
        elif not line.startswith(("-", "\\")):
            if line.startswith("+"):
                yield from check_line(file, number, line[1:])
            number, remaining = number + 1, remaining - 1


def check_file(path: Path, name: str) -> list[Finding]:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError("over the limit of 5 MiB")
    data = path.read_bytes()
    # The patterns are ASCII, so a stray byte from another encoding changes no finding.
    text = data.decode(json.detect_encoding(data), errors="replace")
    if "\0" in text:
        raise ValueError("not text")
    lines = re.split(r"\r\n|\r|\n", text)
    if path.suffix.lower() in ("", ".diff", ".patch", ".txt") and any(map(HUNK.match, lines)):
        return list(check_diff(lines))
    findings = [found for item in enumerate(lines, 1) for found in check_line(name, *item)]
    return findings + (list(check_python(name, text)) if path.suffix.lower() == ".py" else [])


def files_under(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, subfolders, files in os.walk(path):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name not in SKIPPED_FOLDERS]
        yield from filter(Path.is_file, (Path(folder, name) for name in files))


def main() -> None:
    # Windows would otherwise write a pipe in its legacy code page.
    sys.stdout.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    workspace = Path(os.environ.get("WORKSPACE", "."))
    findings: list[Finding] = []
    skipped: list[str] = []
    checked = 0
    for given in parser.parse_args().paths:
        root = workspace / given.expanduser()
        if not root.exists():
            sys.exit(f"There is no file or folder at {root}.")
        for path in files_under(root):
            name = (given / path.relative_to(root)).as_posix()
            try:
                findings += check_file(path, name)
                checked += 1
            except (OSError, ValueError) as error:
                skipped.append(f"{name}: {error}")
    findings.sort(key=lambda found: (SEVERITIES.index(found.severity), found.file, found.line))
    report = {
        "files_checked": checked,
        "files_skipped": sorted(skipped)[:MAX_FINDINGS],
        "findings_in_all": len(findings),
        "findings": [found._asdict() for found in findings[:MAX_FINDINGS]],
    }
    print(json.dumps(report, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()
