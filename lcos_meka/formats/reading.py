"""All that a user can say about how a file is to be read."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka.formats.compression import plain_name

if TYPE_CHECKING:
    from lcos_meka.data.labels import LabelOption

FORMATS = ("arff", "csv", "tsv", "excel", "parquet", "libsvm")
_FORMAT_OF = {
    **{".arff": "arff", ".parquet": "parquet", ".pq": "parquet"},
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


def format_named(path: Path) -> str | None:
    """The format that a file's name says. A .tsv file counts as CSV, whose separator is found."""
    return _FORMAT_OF.get(plain_name(path).suffix.lower())


@dataclass(frozen=True)
class Reading:
    """The keywords of `load`, which documents them. Each is a flag of every command that reads a file."""

    labels: "LabelOption" = None
    tags: str | None = None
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

    def __post_init__(self) -> None:
        for name in _OTHER_SPELLINGS.keys() | _CHOICES.keys():
            if (value := getattr(self, name)) is None:
                continue
            value = str(value).lower() if name in _CHOICES else value
            value = _OTHER_SPELLINGS.get(name, {}).get(value, value)
            if name in _CHOICES and value not in _CHOICES[name]:
                raise ParameterError(unknown(f"--{name.replace('_', '-')}", value, _CHOICES[name]))
            object.__setattr__(self, name, value)
        if self.labels is not None and self.tags is not None:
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

    @property
    def kinds(self) -> dict[str, str | Sequence[str]]:
        """The columns whose kinds are stated, by option."""
        return {"ignore": self.ignore, "nominal": self.nominal, "numeric": self.numeric, "text": self.text}
