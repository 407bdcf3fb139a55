"""A study folder: study.json lists the cells, and cells/ holds one JSON file for each that has run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Fields, Record
from lcos_meka.study.keys import plain

VERSION = 2
"""Version 1 is laid out alike, but its keys hold only the settings that were typed; see `version1`."""
MANIFEST = "study.json"
FOLDS = "folds.csv"
DAMAGED = "damaged"
_NUMBER = (int, float)
_MANIFEST_TYPES = {
    "title": str,
    "metrics": list,
    **dict.fromkeys(("folds", "repeats", "seed", "hide_labels"), _NUMBER),
    **dict.fromkeys(("datasets", "samplers", "learners"), dict),
    "cells": list,
}
_CELL_TYPES: dict[str, Record] = {
    "done": {
        **dict.fromkeys(("macro_f1", "micro_f1", "hamming_loss", "ranking_loss"), _NUMBER),
        **dict.fromkeys(("resample_seconds", "fit_seconds", "predict_seconds"), _NUMBER),
        **dict.fromkeys(("training_rows", "rows_added", "labels_without_auc"), _NUMBER),
        **dict.fromkeys(("label_f1", "notes"), list),
        **dict.fromkeys(("tuned", "versions", "inputs"), dict),
        "macro_auc": (*_NUMBER, type(None)),
    },
    "failed": {"error": str},
    "timed out": {"error": str, "timeout": _NUMBER},
}


class Store:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if self.folder.exists() and not self.folder.is_dir():
            raise DataError(f"{folder} is a file. Name a folder for the results.")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep any other run out. The system frees the lock when its process ends, however that is."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise DataError(
                f"{self.folder} is in use by another run. Wait for that to end, or name another folder."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def manifest(self) -> Record | None:
        """None if it is absent or damaged."""
        manifest = self._read(self.folder / MANIFEST)
        if not _has_types(manifest, _MANIFEST_TYPES):
            return None
        is_whole = all(isinstance(cell, list) and len(cell) == 6 for cell in manifest["cells"])
        if is_whole:
            return manifest
        return None

    def cell(self, key: str) -> Record | None:
        """None for a cell that has not run."""
        path = self._path(key)
        if not path.exists():
            return None
        cell = self._read(path)
        types = _CELL_TYPES.get(str(cell.get("status")))
        if types and _has_types(cell, types):
            return cell
        return {"status": DAMAGED, "error": f"cells/{path.name} is damaged. Run the study again to mend it."}

    def cells(self) -> Iterator[tuple[str, Record]]:
        """All that the folder holds, with their keys, whether or not the manifest lists them."""
        for path in sorted(self.folder.glob("cells/*.json")):
            if cell := self.cell(path.stem):
                yield path.stem, cell

    def write_manifest(self, manifest: Fields) -> None:
        self._write(self.folder / MANIFEST, manifest)

    def write_cell(self, key: str, cell: Fields) -> None:
        self._write(self._path(key), cell)

    def predictions_path(self, key: str) -> Path:
        return self.folder / "predictions" / f"{key}.npz"

    def _path(self, key: str) -> Path:
        return self.folder / "cells" / f"{key}.json"

    def _write(self, path: Path, content: Fields) -> None:
        write_atomically(path, json.dumps({"version": VERSION, **content}, default=plain))

    def _read(self, path: Path) -> Record:
        """Empty if it is absent or damaged."""
        try:
            content = json.loads(path.read_bytes())
            is_newer = content["version"] > VERSION
        except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
            return {}
        if is_newer:
            raise DataError(
                f"{path} is of format version {content['version']}, and this lcos-meka reads up to "
                f"{VERSION}. Upgrade it."
            )
        return content


def _has_types(content: Fields, types: Fields) -> bool:
    return all(name in content and isinstance(content[name], kind) for name, kind in types.items())
