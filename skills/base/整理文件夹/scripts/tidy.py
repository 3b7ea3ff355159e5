"""Sorts a folder's files into subfolders by type. Without --apply, it only prints the plan."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import sys
from collections import defaultdict
from pathlib import Path

CATEGORIES = {
    "文档": "pdf doc docx odt rtf txt md pages epub ppt pptx key",
    "表格": "csv tsv xls xlsx ods numbers",
    "图片": "jpg jpeg png gif webp heic svg bmp tif tiff",
    "音视频": "mp3 m4a wav flac mp4 mov mkv avi webm",
    "压缩包": "zip rar 7z tar gz bz2 xz",
    "安装包": "dmg pkg exe msi deb rpm apk",
}
CATEGORY_OF = {f".{ending}": name for name, endings in CATEGORIES.items() for ending in endings.split()}
TEMPORARY = (".tmp", ".crdownload", ".part", "thumbs.db")
UNDO_FILE = ".tidy-undo.json"


def find_duplicates(files: list[Path]) -> list[list[str]]:
    by_size: dict[int, list[Path]] = defaultdict(list)
    for file in files:
        by_size[file.stat().st_size].append(file)
    by_content: dict[bytes, list[str]] = defaultdict(list)
    for size, group in by_size.items():
        for file in group if size > 0 and len(group) > 1 else []:
            digest = hashlib.sha256()
            with file.open("rb") as stream:
                while block := stream.read(1024 * 1024):
                    digest.update(block)
            by_content[digest.digest()].append(file.name)
    return [names for names in by_content.values() if len(names) > 1]


def plan_moves(folder: Path, files: list[Path]) -> dict[str, str]:
    moves: dict[str, str] = {}
    taken: set[str] = set()
    for file in files:
        category = CATEGORY_OF.get(file.suffix.lower())
        if category is None:
            continue
        target, number = f"{category}/{file.name}", 1
        while target.casefold() in taken or os.path.lexists(folder / target):
            number += 1
            target = f"{category}/{file.stem} ({number}){file.suffix}"
        taken.add(target.casefold())
        moves[file.name] = target
    return moves


def tidy(folder: Path, apply: bool) -> dict[str, object]:
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.is_symlink() and not path.name.startswith((".", "~$"))
    ]
    moves = plan_moves(folder, files)
    report = {
        "applied": apply,
        "moves": moves,
        "duplicates": find_duplicates(files),
        "temporary": [file.name for file in files if file.name.lower().endswith(TEMPORARY)],
    }
    if apply and moves:
        # Written first, so that a run that stops halfway can be undone too.
        (folder / UNDO_FILE).write_text(json.dumps(moves), encoding="utf-8")
        for source, target in moves.items():
            (folder / target).parent.mkdir(exist_ok=True)
            (folder / source).rename(folder / target)
    return report


def undo(folder: Path) -> dict[str, object]:
    record = folder / UNDO_FILE
    if not record.exists():
        sys.exit("这个文件夹没有可以撤销的整理记录。")
    restored, blocked = [], []
    for source, target in json.loads(record.read_text(encoding="utf-8")).items():
        original, moved = folder / Path(source).name, folder / target
        if moved.parent.parent != folder or moved.parent.name not in CATEGORIES or not moved.exists():
            continue
        if os.path.lexists(original):
            blocked.append(target)
            continue
        moved.rename(original)
        restored.append(source)
        if not any(moved.parent.iterdir()):
            moved.parent.rmdir()
    if not blocked:
        record.unlink()
    return {"restored": restored, "not_restored_because_name_is_taken": blocked}


def main() -> None:
    # Windows would otherwise write a pipe in its legacy code page.
    sys.stdout.reconfigure(encoding="utf-8")
    sys.stderr.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--apply", action="store_true")
    action.add_argument("--undo", action="store_true")
    options = parser.parse_args()
    workspace = os.environ.get("WORKSPACE")
    # Scripts start in the skill's own folder, which must never be the one that is tidied.
    if not workspace and not options.folder:
        sys.exit("请在命令后面写上要整理的文件夹。")
    folder = Path(workspace or ".") / (options.folder or Path()).expanduser()
    try:
        report = undo(folder) if options.undo else tidy(folder, options.apply)
    except OSError as error:
        sys.exit(f"无法整理 {folder}：{error}")
    print(json.dumps(report, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()
