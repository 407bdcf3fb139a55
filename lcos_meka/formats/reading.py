"""All that a user can say about how a file is to be read, and what they are told of it."""

import codecs
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lcos_meka._utils.errors import DataError, ParameterError, unknown
from lcos_meka.formats.compression import plain_name, zipped_name

if TYPE_CHECKING:
    from lcos_meka.data.labels import LabelOption

FORMATS = ("arff", "csv", "tsv", "excel", "parquet", "json", "libsvm", "matlab")
SHEET_FORMATS = ("csv", "excel", "parquet", "json")
_FORMAT_OF = {
    **{".arff": "arff", ".parquet": "parquet", ".pq": "parquet", ".mat": "matlab"},
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".txt"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "excel"),
    **dict.fromkeys((".svm", ".libsvm", ".svmlight"), "libsvm"),
}
_OTHER_SPELLINGS = {
    "decimal": {"point": ".", "comma": ","},
    "separator": {"tab": "\t", "\\t": "\t", "space": " "},
    "tag_separator": {"tab": "\t", "\\t": "\t", "space": " ", "newline": "\n", "\\n": "\n"},
}
_CHOICES = {
    "format": FORMATS,
    "decimal": (".", ","),
    "empty_label": ("absent", "unknown"),
    "minus_one_label": ("absent", "unknown", "present"),
}
_ONLY_FOR = {
    "sheet": ("excel", "matlab"),
    "separator": ("csv", "tsv"),
    "no_header": ("csv", "tsv", "excel", "libsvm"),
    "encoding": ("arff", "csv", "tsv", "json", "libsvm"),
}


def format_named(path: Path) -> str | None:
    """The format that a file's name says. A .tsv file counts as CSV, whose separator is found."""
    return _FORMAT_OF.get(plain_name(path).suffix.lower())


def as_flags(options: Mapping[str, Any]) -> list[str]:
    words = {name: ",".join(value) if isinstance(value, list) else value for name, value in options.items()}
    flags = {f"--{name.replace('_', '-')}": value for name, value in words.items()}
    return [flag if value is True else f"{flag}={shlex.quote(str(value))}" for flag, value in flags.items()]


@dataclass(frozen=True)
class Reading:
    """The keywords of `load`, which documents them. Each is a flag of every command that reads a file."""

    labels: "LabelOption" = None
    tags: str | Sequence[str] | None = None
    ignore: str | Sequence[str] = ()
    tag_separator: str | None = None
    nominal: str | Sequence[str] = ()
    numeric: str | Sequence[str] = ()
    text: str | Sequence[str] = ()
    no_header: bool = False
    empty_label: str | None = None
    minus_one_label: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    format: str | None = None
    separator: str | None = None
    decimal: str | None = None
    encoder: str | Path | None = None
    independent_rows: bool = False
    min_label_rows: int = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if hasattr(value, "tolist"):  # Such as some of a frame's columns.
                object.__setattr__(self, name, value.tolist())
        for name in _OTHER_SPELLINGS.keys() | _CHOICES.keys():
            if (value := getattr(self, name)) is None:
                continue
            value = str(value).lower() if name in _CHOICES else value
            value = _OTHER_SPELLINGS.get(name, {}).get(value, value)
            if name in _CHOICES and value not in _CHOICES[name]:
                raise ParameterError(unknown(f"--{name.replace('_', '-')}", value, _CHOICES[name]))
            object.__setattr__(self, name, value)
        if not isinstance(self.min_label_rows, int) or self.min_label_rows < 0:
            raise ParameterError(f"--min-label-rows takes a count, such as 5; got {self.min_label_rows!r}.")
        if self.labels is not None and self.tags is not None and not self.labels_file:
            raise ParameterError("--labels and --tags both say where the labels are. Give one of them.")
        if self.tag_separator is not None and not (self.tag_separator and self.tags):
            raise ParameterError(
                "--tag-separator takes what stands between the tags of the column in --tags."
            )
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
        self.check_suits(kind, path)
        return "csv" if kind == "tsv" else kind

    def check_suits(self, kind: str, path: Path) -> None:
        for option, kinds in _ONLY_FOR.items():
            if option in self.stated and kind not in kinds:
                flag = option.replace("_", "-")
                raise ParameterError(
                    f"--{flag} is not for {path.name}, which is read as {kind}. Leave it out."
                )

    @property
    def labels_xml(self) -> Path | None:
        return Path(str(self.labels)) if str(self.labels).lower().endswith(".xml") else None

    @property
    def kinds(self) -> dict[str, str | Sequence[str]]:
        """The columns whose kinds are stated, by option."""
        return {"ignore": self.ignore, "nominal": self.nominal, "numeric": self.numeric, "text": self.text}

    @property
    def labels_file(self) -> Path | None:
        """The second table, if `labels` names one."""
        path = Path(self.labels) if isinstance(self.labels, str | Path) else None
        return path if path and (format_named(path) or path.suffix.lower() == ".zip") else None

    @property
    def stated(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: value for name, value in vars(self).items() if value not in (None, False, ())}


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
