"""A file's groups and times, in a small file beside it, so that its own rows stay as they were typed."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.data.kinship.marks import checksum
from lcos_meka.schema.flags import flag


def path_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.folds.json")


def write_relatives(data: Dataset, path: Path) -> list[str]:
    """It names their column; or, if the file has none, lists each row's value. Returns a note."""
    schema = data.read_by
    names = {column.name for column in data.columns}
    stated: Record = {}
    if data.times is not None:
        stated = {"time": schema.time} | ({} if schema.time in names else {"times": data.times.tolist()})
    elif schema.groups in names:
        stated = {"groups": schema.groups}
    elif data.groups is not None and not (schema.grouped_by and names.issuperset(schema.grouped_by)):
        stated = {"grouped_by": schema.grouped_by, "numbers": group_numbers(data.groups, len(data)).tolist()}
    if not stated:
        path_beside(path).unlink(missing_ok=True)
        return []
    write_atomically(path_beside(path), json.dumps(stated | {"labels": checksum(data.Y)}))
    return [f"{path_beside(path).name} says which rows of {path.name} are related. Keep the two together."]


@dataclass(frozen=True)
class Relatives:
    """What such a file states."""

    path: Path
    stated: Record

    @classmethod
    def beside(cls, path: Path) -> "Relatives | None":
        path = path_beside(path)
        try:
            if path.is_file():
                return cls(path, dict(json.loads(path.read_bytes())))
            return None
        except (ValueError, TypeError):
            raise DataError(f"{path} is damaged. Delete it, and give --groups or --time.") from None

    @property
    def flags(self) -> Record:
        is_listed = "times" in self.stated
        return {
            name: self.stated[name] for name in ("groups", "time") if name in self.stated and not is_listed
        }

    def given_to(self, data: Dataset) -> Dataset:
        """`data` was read with its `flags`."""
        if self.flags:
            return replace(
                data, notes=(*data.notes, f"Read with {flag(**self.flags)}, as {self.path.name} says.")
            )
        values = np.array(self.stated.get("times", self.stated.get("numbers", ())), dtype=float)
        if len(values) != len(data) or self.stated.get("labels") != checksum(data.Y):
            raise DataError(
                f"{self.path} says which rows are related, but the rows or labels have changed since it was "
                "written. Write both files again from the original one, or delete it."
            )
        if "times" in self.stated:
            return replace(data, times=values, read_by=replace(data.read_by, time=self.stated["time"]))
        schema = replace(data.read_by, grouped_by=tuple(self.stated.get("grouped_by", ())))
        return replace(data, groups=values, read_by=schema)
