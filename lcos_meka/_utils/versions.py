"""The versions that are recorded with stored results and models."""

import platform
from contextlib import suppress
from functools import cache
from importlib import metadata

_PACKAGES = ("lcos-meka", "numpy", "scipy", "scikit-learn", "torch", "python-weka-wrapper3", "jpype1")


@cache
def versions() -> dict[str, str]:
    """lcos-meka's own version fixes those of MEKA and Mulan, and the wrapper's that of Weka."""
    found = {"python": platform.python_version()}
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):  # torch is an extra.
            found[name] = metadata.version(name)
    return found
