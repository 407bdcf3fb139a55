"""The cells of a CSV, Excel, Parquet or JSON file, with what it takes to write them in the same way."""

from dataclasses import dataclass, field

from lcos_meka.schema.cells import Frame


@dataclass(frozen=True, eq=False)
class Sheet(Frame):
    header: dict[str, str] | None = field(default_factory=dict)
    """How each name was typed; None for a file without a header."""
    separator: str = ","
    line_end: str = "\r\n"
    encoding: str | None = None
    """None unless the cells came from a CSV file."""
