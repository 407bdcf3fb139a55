"""MEKA's and Weka's windows, in a JVM of their own with the plugin on its class path."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from lcos_meka._utils.errors import JavaError
from lcos_meka.java import installation
from lcos_meka.java.runtime import jvm_library

MEKA_EXPLORER = "lcosmeka.gui.MekaExplorer"
MEKA_EXPERIMENTER = "lcosmeka.gui.MekaExperimenter"
WEKA_EXPLORER = "lcosmeka.gui.WekaExplorer"


def check_display() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise JavaError("There is no display to open a window on. Run this on a desktop, or over ssh -X.")
    if not any(jvm_library().parents[1].glob("*jawt.*")):
        raise JavaError("This Java is headless. Install a full one: sudo apt-get install default-jre.")


def open_window(main_class: str, file: Path | None) -> int:
    """Wait until the window is closed, and return Java's exit status."""
    command = [
        installation.java_program(),
        *installation.jvm_flags(),
        "-cp",
        os.pathsep.join(installation.classpath()),
    ]
    environment = dict(os.environ)
    if environment.get("LC_ALL") in ("C", "POSIX"):  # Java would lose every path that is not ASCII.
        environment["LC_ALL"] = "C.UTF-8"
    files = [] if file is None else [file.absolute()]
    # An exception makes `run` end Java, and lets the caller remove its copy of the data.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    return subprocess.run([*map(str, command), main_class, *files], env=environment).returncode
