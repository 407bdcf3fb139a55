"""The bytes of plain, gzip, bzip2 and zip files, up to a stated size and to what fits in memory."""

import bz2
import codecs
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lcos_meka._utils.atomic import replacing
from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.resources import check_fits

# Also for what a compressed file expands to. Reading takes several times as much memory.
MAX_BYTES = 512 * 2**20
_BLOCK_BYTES = 2**24
_OPENERS: dict[str, Callable[..., IO]] = {".gz": gzip.open, ".bz2": bz2.open}
_NO_TABLE = re.compile(r"__MACOSX/.*|(.*/)?(\.[^/]*|.*\.(md|pdf|xml))?", re.IGNORECASE)
_ABOUT_A_TABLE = re.compile(r"(.*/)?(readme|licen[cs]e)[^/]*", re.IGNORECASE)
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def plain_name(path: Path) -> Path:
    if path.suffix.lower() in (*_OPENERS, ".zip"):
        return path.with_suffix("")
    return path


def zipped_name(path: Path) -> str | None:
    """That of the one table in a zip; None for another file."""
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        return None
    with _refusing_damage(path), zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not _NO_TABLE.fullmatch(name)]
    if len(names) > 1:
        names = [name for name in names if not _ABOUT_A_TABLE.fullmatch(name)]
    if len(names) != 1:
        raise DataError(
            f"{path} must hold one table, but holds {listing(names) or 'none'}. Unpack it, and name one."
        )
    return names[0]


def _opener(path: Path) -> Callable[..., IO]:
    return _OPENERS.get(path.suffix.lower(), open)


@contextmanager
def writing(path: Path, encoding: str | None = None) -> Iterator[IO]:
    """A stream of bytes, or with an encoding of text, that becomes `path` if the block succeeds."""
    if encoding:
        options = {"mode": "wt", "encoding": encoding, "newline": ""}
    else:
        options = {"mode": "wb"}
    with replacing(path) as temporary, _opener(path)(temporary, **options) as stream:
        yield stream


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{path} holds more than the limit of {MAX_BYTES >> 20} MiB. Split it, or use arrays."
        )


def read_bytes(path: Path) -> bytes:
    check_size(path, size := path.stat().st_size)
    check_fits(path, size)
    name = zipped_name(path)
    blocks = []
    total = 0
    with (
        _refusing_damage(path),
        zipfile.ZipFile(path).open(name) if name else _opener(path)(path, "rb") as stream,
    ):
        while total <= MAX_BYTES and (block := stream.read(max(size, _BLOCK_BYTES))):
            blocks.append(block)
            total += len(block)
    check_size(path, total)
    return b"".join(blocks)


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise DataError(
            f"{path} cannot be read: {error}. Check that it is whole and what its name says."
        ) from None


def is_utf8(content: bytes) -> bool:
    return b"\0" not in content[:4] and content.decode(errors="ignore").encode() == content


def as_utf8(content: bytes, path: Path, encoding: str | None) -> bytes:
    """The text in UTF-8, without a byte-order mark."""
    if b"\0" in content[:4] and encoding is None:
        raise not_utf8(path)
    if encoding is None and content.isascii():
        return content
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if encoding is None:
            raise not_utf8(path, f" (line {line})") from None
        raise DataError(f"{path} is not {encoding} text (line {line}). Name another --encoding.") from None
    return (text.encode() if encoding else content).removeprefix(codecs.BOM_UTF8)


def not_utf8(path: Path, place: str = "") -> DataError:
    return DataError(
        f"{path} is not UTF-8 text{place}. Save it as UTF-8, or name its encoding, as in --encoding cp1252."
    )
