"""The plugin as a package for Weka's package manager."""

import io
import os
import sys
import zipfile
from pathlib import Path

from lcos_meka import __version__
from lcos_meka._utils.atomic import check_output, replacing
from lcos_meka._utils.errors import ParameterError
from lcos_meka.java.installation import PLUGIN_JAR, RECORDED_INTERPRETER

_DESCRIPTION = f"""\
PackageName=lcos-meka
Version={__version__}
Title=LCOS and other samplers for imbalanced multi-label data
Category=Preprocessing
Author=The lcos-meka project
Maintainer=The lcos-meka project
License=GPL 3.0
Description=Adds FastSMO, and the filters TaughtSampler, LCOS and MultiLabelResample, which need a Python.
Depends=weka (>=3.8.6)
"""


def write_package(path: Path) -> None:
    """A zip with no enclosing folder, whose jar records this interpreter."""
    if path.suffix.lower() != ".zip":
        raise ParameterError(
            f"Weka installs only .zip files; got {path.name}. Name one such as lcos-meka.zip."
        )
    check_output(path, ())
    jar = io.BytesIO(PLUGIN_JAR.read_bytes())
    with zipfile.ZipFile(jar, "a") as archive:
        archive.writestr(RECORDED_INTERPRETER, os.fsencode(sys.executable))
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as package:
        package.writestr("Description.props", _DESCRIPTION)
        package.writestr(PLUGIN_JAR.name, jar.getvalue())
