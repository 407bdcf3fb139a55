"""What is recorded with stored results and models, to say what made them."""

import platform
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from lcos_meka._utils.system import quoted

_PACKAGES = ("lcos-meka", "numpy", "scipy", "scikit-learn", "torch", "python-weka-wrapper3", "jpype1")


@cache
def versions() -> dict[str, str]:
    """lcos-meka's own version fixes those of MEKA and Mulan, and the wrapper's that of Weka."""
    found = {"python": platform.python_version()}
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):  # torch is an extra.
            found[name] = metadata.version(name)
    return found


@cache
def commit() -> str:
    """Of the checkout that is running, with "-dirty" if its code has changed. Otherwise the release."""
    checkout = Path(__file__).parents[2]
    if (checkout / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            git = ["git", "-C", str(checkout)]
            head = subprocess.check_output([*git, "rev-parse", "--short", "HEAD"], text=True).strip()
            changes = subprocess.check_output([*git, "status", "--porcelain", "*.py", "*.java"])
            if changes:
                return f"{head}-dirty"
            return head
    return versions()["lcos-meka"]


def command_line() -> str:
    """The command that started this process."""
    module = getattr(sys.modules["__main__"], "__spec__", None)
    if module:
        program = ["python", "-m", module.name.removesuffix(".__main__")]
    else:
        program = [Path(sys.argv[0]).name]
    return " ".join(map(quoted, [*program, *sys.argv[1:]]))
