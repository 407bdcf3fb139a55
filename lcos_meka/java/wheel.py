"""This installation as a wheel again, for the Weka package to carry."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from lcos_meka import __version__

WHEEL_NAME = f"lcos_meka-{__version__}-py3-none-any.whl"
_ABOUT = f"lcos_meka-{__version__}.dist-info"
_PACKAGE = Path(__file__).parents[1]


def wheel() -> bytes:
    files = {**_package_files(), **_metadata_files()}
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{_ABOUT}/RECORD"] = "\n".join([*record, f"{_ABOUT}/RECORD,,", ""]).encode()
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _package_files() -> dict[str, bytes]:
    paths = (path for path in sorted(_PACKAGE.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _metadata_files() -> dict[str, bytes]:
    """Those of the wheel that it came from, and none that an installer added."""
    return {
        path.as_posix(): path.read_binary()
        for path in distribution("lcos-meka").files or ()
        if path.parts[0] == _ABOUT and path.parts[1] in ("METADATA", "WHEEL", "entry_points.txt", "licenses")
    }


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
