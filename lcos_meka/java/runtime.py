"""Finding a Java runtime, wherever its installer put it. Nothing here starts one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from lcos_meka._utils.errors import JavaError
from lcos_meka._utils.system import ON_WINDOWS

_OLDEST = 11
_HOW = (
    "from adoptium.net, or with conda install -c conda-forge openjdk"
    if ON_WINDOWS
    else "sudo apt-get install default-jre, or brew install openjdk"
)
GET_JAVA = f"Install Java {_OLDEST} or newer ({_HOW}), or point JAVA_HOME at one."
# Homebrew does not link its openjdk, so neither PATH nor macOS's own list has it.
_USUAL_PLACES = (
    "Library/Java/JavaVirtualMachines/*",
    "opt/homebrew/opt/openjdk*",
    "usr/local/opt/openjdk*",
    "home/linuxbrew/.linuxbrew/opt/openjdk*",
    "usr/lib/jvm/*",
    "usr/lib64/jvm/*",
    "usr/java/*",
    "Program Files/*/*",
    "Program Files/Weka-*/jre/*",
)
# Where the home is inside a macOS bundle, a Homebrew prefix and a conda environment.
_HOMES_INSIDE = (
    ".",
    "Contents/Home",
    "libexec/openjdk.jdk/Contents/Home",
    "libexec",
    "lib/jvm",
    "Library/lib/jvm",
)
_ROOT = Path(os.environ.get("SYSTEMDRIVE", "") + "/")
_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")


def jvm_library(root: Path = _ROOT) -> Path:
    """The JVM of JAVA_HOME, else that of the `java` on PATH, else the newest in the usual places."""
    if named := os.environ.get("JAVA_HOME"):
        for library in _libraries(Path(named)):
            return library
        raise JavaError(
            f"JAVA_HOME is {named}, which holds no runtime of Java {_OLDEST} or newer. {GET_JAVA}"
        )
    if on_path := shutil.which("java"):  # On macOS this may be a stub with no Java behind it.
        for library in _libraries(Path(on_path).resolve().parents[1]):
            return library
    folders = [folder for place in _USUAL_PLACES for folder in sorted(root.glob(place))]
    folders += [Path(sys.prefix), Path(sys.base_prefix)]  # conda's Java is not on PATH until it is activated.
    folders += sorted(Path(os.path.expanduser("~")).glob(_USUAL_PLACES[0]))
    if found := [library for folder in folders for library in _libraries(folder)]:
        return max(found, key=_version)
    raise JavaError(f"No Java runtime was found. {GET_JAVA}")


def _libraries(folder: Path) -> Iterator[Path]:
    candidates = (folder / home / library for home in _HOMES_INSIDE for library in _LIBRARIES)
    return (library for library in candidates if os.path.isfile(library) and _version(library) >= _OLDEST)


def _version(library: Path) -> int:
    """The major version in the runtime's `release` file. One that does not say is worth a try."""
    release = library.parents[2] / "release"
    stated = release.is_file() and re.search(rb'JAVA_VERSION="(\d+)', release.read_bytes())
    if stated:
        return int(stated[1])
    return _OLDEST
