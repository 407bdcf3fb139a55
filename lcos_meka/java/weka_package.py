"""The plugin as a package for Weka's package manager."""

import io
import os
import sys
import zipfile
from pathlib import Path

from lcos_meka import __version__
from lcos_meka._utils.atomic import check_output, replacing, write_atomically
from lcos_meka._utils.errors import ParameterError
from lcos_meka.java.installation import PLUGIN_JAR, RECORDED_INTERPRETER
from lcos_meka.java.wheel import WHEEL_NAME, wheel

_DESCRIPTION = f"""\
PackageName=lcos-meka
Version={__version__}
Title=LCOS and other samplers for imbalanced multi-label data
Category=Preprocessing
Author=The lcos-meka project
Maintainer=The lcos-meka project
License=GPL 3.0
Description=Adds FastSMO, and the filters TaughtSampler, LCOS and MultiLabelResample, which need a Python. \
Tools > Set up lcos-meka finds or makes one.
Depends=weka (>=3.8.6)
"""
_PLUGINS = "weka.gui.GUIChooser.GUIChooserMenuPlugin=lcosmeka.gui.SetupPanel\n"


def write_package(path: Path) -> None:
    """A zip with no enclosing folder for Weka, or only its jar for MEKA's lib folder."""
    kind = path.suffix.lower()
    if kind not in (".zip", ".jar"):
        raise ParameterError(
            f"Weka installs a .zip file, and MEKA takes a .jar; got {path.name}. Name it lcos-meka.zip."
        )
    check_output(path, [PLUGIN_JAR])
    if kind == ".jar":
        write_atomically(path, _jar())
        return
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as package:
        package.writestr("Description.props", _DESCRIPTION)
        package.writestr("PluginManager.props", _PLUGINS)
        package.writestr(PLUGIN_JAR.name, _jar())


def _jar() -> bytes:
    """It names this interpreter, and carries a wheel for the machines that lack it."""
    jar = io.BytesIO(PLUGIN_JAR.read_bytes())
    with zipfile.ZipFile(jar, "a") as archive:
        archive.writestr(RECORDED_INTERPRETER, os.fsencode(sys.executable))
        archive.writestr("lcos-meka-wheel.txt", WHEEL_NAME)
        archive.writestr("lcos-meka.whl", wheel())
    return jar.getvalue()
