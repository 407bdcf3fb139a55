"""The JVM and the Java learners, as seen from Python."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from lcos_meka._utils.system import for_java


def _load_jpype_for_java() -> None:
    """Java opens JPype's library by the name that Python loaded it by, which must be one that it can read."""
    library = None if "_jpype" in sys.modules else find_spec("_jpype")
    if library and library.origin and (readable := for_java(library.origin)) != library.origin:
        sys.path.insert(0, str(Path(readable).parent))
        import_module("_jpype")
        del sys.path[0]


_load_jpype_for_java()
