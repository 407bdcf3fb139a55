"""All that a user can say about how a file is to be read, and what they are told of it."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka.formats.compression import plain_name, zipped_name
from lcos_meka.schema.flags import Flags

FORMATS = ("arff", "csv", "tsv", "excel", "parquet", "json", "libsvm", "matlab")
SHEET_FORMATS = ("csv", "excel", "parquet", "json")
ONLY_FOR = {
    "sheet": ("excel", "matlab"),
    "separator": ("csv",),
    "header": ("csv", "excel"),
    "header_rows": ("csv", "excel"),
    "no_header": ("csv", "excel", "libsvm"),
    "encoding": ("arff", "csv", "json", "libsvm"),
}
_FORMAT_OF = {
    **{".arff": "arff", ".parquet": "parquet", ".pq": "parquet", ".mat": "matlab"},
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".txt"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "excel"),
    **dict.fromkeys((".svm", ".libsvm", ".svmlight"), "libsvm"),
}


def format_named(path: Path) -> str | None:
    """The format that a file's name says. A .tsv file counts as CSV, whose separator is found."""
    return _FORMAT_OF.get(plain_name(path).suffix.lower())


@dataclass(frozen=True)
class Reading(Flags):
    """The keywords of `load`, which documents them. Each is a flag of every command that reads a file."""

    header: bool = False
    header_rows: int = 0
    no_header: bool = False
    encoding: str | None = None
    sheet: str | int | None = None
    format: str | None = None
    separator: str | None = None
    encoder: str | Path | None = None
    independent_rows: bool = False

    _choices: ClassVar[Mapping[str, Sequence[str]]] = {**Flags._choices, "format": FORMATS}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.labels is not None and self.tags is not None and not self.labels_file:
            raise ParameterError("--labels and --tags both say where the labels are. Give one of them.")
        if self.no_header and (self.header or self.header_rows):
            raise ParameterError("--no-header and --header say opposite things. Give one of them.")
        if self.separator is not None and (len(self.separator.encode()) != 1 or self.separator in '"\r\n\0'):
            raise ParameterError(f"--separator takes one ASCII character, or tab; got {self.separator!r}.")
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            raise ParameterError(
                f"There is no --encoding {self.encoding!r}. Common ones are cp1252, latin-1 and utf-16."
            ) from None

    def format_of(self, path: Path) -> str:
        """TSV counts as CSV. Options that are for other formats are refused."""
        if path.is_dir() or not path.exists():
            raise DataError(
                f"{path} {'is a folder' if path.is_dir() else 'does not exist'}. Name a data file."
            )
        kind = self.format or format_named(Path(zipped_name(path) or path))
        if kind is None:
            raise DataError(
                f"{path.name} is not in a supported format. Convert it, or if it is one of "
                f"{', '.join(FORMATS)}, say which with --format. Excel's must be .xlsx."
            )
        kind = kind.replace("tsv", "csv")
        self.check_suits(kind, path.name)
        return kind

    def check_suits(self, kind: str, name: str) -> None:
        for option, kinds in ONLY_FOR.items():
            if option in self.stated and kind not in kinds:
                flag = option.replace("_", "-")
                raise ParameterError(f"--{flag} is not for {name}, which is read as {kind}. Leave it out.")

    @property
    def labels_xml(self) -> Path | None:
        if str(self.labels).lower().endswith(".xml"):
            return Path(str(self.labels))
        return None

    @property
    def labels_file(self) -> Path | None:
        """The second table, if `labels` names one."""
        path = Path(self.labels) if isinstance(self.labels, str | Path) else None
        if path and (format_named(path) or path.suffix.lower() == ".zip"):
            return path
        return None


@dataclass
class Remarks:
    """What was decided about a file. As a context, it adds its doubts to an error that they may explain."""

    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, DataError) and self.doubts:
            error.args = (" ".join([str(error), *self.doubts]),)
