"""Where the jars are, and the flags that Java needs. Nothing here starts a JVM."""

import hashlib
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import JavaError, ParameterError
from lcos_meka._utils.system import ON_WINDOWS, for_java
from lcos_meka.java.runtime import jvm_library

PLUGIN_JAR = Path(__file__).with_name("jars") / "lcos-meka.jar"
RECORDED_INTERPRETER = "lcos-meka-python.txt"
HEAP_VARIABLE = "LCOS_MEKA_HEAP"


def java_program() -> Path:
    return jvm_library().parents[2] / "bin" / ("java.exe" if ON_WINDOWS else "java")


def jars() -> list[str]:
    """Ours, the one Weka (python-weka-wrapper3's), MEKA and Mulan."""
    if not PLUGIN_JAR.is_file():
        raise JavaError(f"{PLUGIN_JAR} is missing. Install lcos-meka again; its build runs Maven.")
    wrapper = find_spec("weka")
    assert wrapper is not None and wrapper.origin is not None
    weka = sorted(Path(wrapper.origin).with_name("lib").glob("*.jar"))
    ours = sorted(PLUGIN_JAR.parent.glob("*.jar"))
    return [os.path.join(for_java(jar.parent), jar.name) for jar in [*weka, *ours] if "-src" not in jar.name]


def classpath() -> list[str]:
    """The whole class path for plain `java`, or for a JVM that you start yourself.

    Returns
    -------
    list of str
        The jars of Weka, MEKA, Mulan and this package, and a folder that records this interpreter, so
        that the Java classes find their Python.

    Examples
    --------
    >>> from lcos_meka import classpath
    >>> any(path.endswith("lcos-meka.jar") for path in classpath())
    True
    """
    interpreter = os.fsencode(sys.executable)
    folder = platformdirs.user_data_path("lcos-meka") / hashlib.sha256(interpreter).hexdigest()[:16]
    if not (folder / RECORDED_INTERPRETER).exists():
        write_atomically(folder / RECORDED_INTERPRETER, interpreter)
    return [*jars(), for_java(folder)]


def jvm_flags(heap: str | None = None) -> list[str]:
    flags = [
        "-Dfile.encoding=UTF-8",
        # Weka writes numbers in the JVM's locale, and refuses an hour that its time zone skips.
        "-Duser.language=en",
        "-Duser.country=US",
        "-Duser.timezone=UTC",
        # With a package installed, Weka would ask its package server for news.
        "-Dweka.packageManager.offline=true",
        # Mulan's XML reader fails without this beside the wrapper's weka.jar.
        "-Djavax.xml.bind.JAXBContextFactory=com.sun.xml.bind.v2.ContextFactory",
    ]
    if heap := heap or os.environ.get(HEAP_VARIABLE):
        size = re.fullmatch(r"(\d{1,6})([mg])b?", str(heap).strip().lower())
        if not size or int(size[1]) < (16 if size[2] == "m" else 1):
            raise ParameterError(
                f"The heap must be a size of at least 16m, such as 512m or 4g; got {heap!r}."
            )
        flags.append(f"-Xmx{size[1]}{size[2]}")
    return flags
