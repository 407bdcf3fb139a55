"""MEKA's and Weka's windows, in a JVM of their own with the plugin on its class path."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from lcos_meka._utils.errors import JavaError
from lcos_meka._utils.system import for_java
from lcos_meka.java import installation
from lcos_meka.java.runtime import GET_JAVA, jvm_library

MEKA_EXPLORER = "meka.gui.explorer.Explorer"
MEKA_EXPERIMENTER = "meka.gui.experimenter.Experimenter"
WEKA_EXPLORER = "lcosmeka.gui.WekaExplorer"


def check_display() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise JavaError("There is no display to open a window on. Run this on a desktop, or over ssh -X.")
    if not any(jvm_library().parents[1].glob("*jawt.*")):
        raise JavaError(f"This Java is headless. {GET_JAVA}")


def open_window(main_class: str, file: Path | None, step: Path | None = None) -> int:
    """Wait until the window is closed, and return Java's exit status. `step` is for its test sets."""
    command = [
        for_java(installation.java_program()),
        *installation.jvm_flags(),
        *([] if step is None else [f"-Dlcosmeka.step={for_java(step)}"]),
        "-cp",
        os.pathsep.join(installation.classpath()),
    ]
    environment = dict(os.environ)
    if environment.get("LC_ALL") in ("C", "POSIX"):  # Java would lose every path that is not ASCII.
        environment["LC_ALL"] = "C.UTF-8"
    files = [] if file is None else [for_java(file.absolute())]
    # An exception makes `run` end Java, and lets the caller remove its copy of the data.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    return subprocess.run([*command, main_class, *files], env=environment).returncode
