"""The Weka package, installed as the docs say into a Weka that has nothing else."""

import os
import re
import shlex
import shutil
import socket
import sys
import zipfile

import pytest
from support import LCOS_FILTER, TESTS, assert_same_rows, java, mixed, run

from lcos_meka import LCOS, load
from lcos_meka.java.installation import jars, java_program
from lcos_meka.java.weka_package import write_package

STABLE_WEKA = (
    "nz.ac.waikato.cms.weka:weka-stable:3.8.6",
    "nz.ac.waikato.cms.weka.thirdparty:java-cup-11b-runtime:2015.03.26",
    "nz.ac.waikato.cms.weka.thirdparty:bounce:0.18",
)
(WEKA_JAR,) = (jar for jar in jars() if jar.endswith(f"{os.sep}weka.jar"))


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def weka(tmp_path_factory, listener):
    """The environment of that Weka. Its package server and its only way out are the listener."""
    folder, port = tmp_path_factory.mktemp("weka"), listener.getsockname()[1]
    flags = [f"-Dweka.core.wekaPackageRepositoryURL=http://127.0.0.1:{port}"]
    flags += [
        f"-D{scheme}.proxy{part}"
        for scheme in ("http", "https")
        for part in ("Host=127.0.0.1", f"Port={port}")
    ]
    return {"WEKA_HOME": str(folder / "home"), "JAVA_TOOL_OPTIONS": " ".join(flags)}


@pytest.fixture(scope="module")
def installation(tmp_path_factory, weka):
    folder = tmp_path_factory.mktemp("package")
    write_package(folder / "lcos-meka.zip")
    assert sorted(zipfile.ZipFile(folder / "lcos-meka.zip").namelist()) == [
        "Description.props",
        "PluginManager.props",
        "lcos-meka.jar",
    ]
    page = (TESTS.parent / "docs" / "reference" / "plugin.md").read_text(encoding="utf-8").replace("\\\n", "")
    (line,) = re.findall(r"^java (.*-install-package.*)$", page, re.MULTILINE)
    words = [WEKA_JAR if word == "weka.jar" else word for word in shlex.split(line)]
    return run(java_program(), *words, env=weka, cwd=folder)


def was_contacted(listener):
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_the_documented_install_line_prints_no_error(installation, listener):
    said = installation.stdout + installation.stderr
    assert installation.returncode == 0 and not re.search("Exception|Inaccessible|WARNING", said), said
    assert not was_contacted(listener)


def test_the_filter_runs_from_the_package(installation, weka, arff):
    output = arff.with_name("out.arff")
    options = "-decimal", 340, "-i", arff, "-o", output
    result = java(
        "weka.Run", LCOS_FILTER, *options, path=[jar for jar in jars() if "lcos_meka" not in jar], env=weka
    )
    assert output.exists(), result.stderr
    assert_same_rows(load(output), LCOS(random_state=1).resample(mixed()))


def test_fastsmo_runs_from_the_package_by_its_short_name_with_no_python(installation, weka, arff):
    alone = {
        "path": [jar for jar in jars() if "lcos_meka" not in jar],
        "env": weka | {"LCOS_MEKA_PYTHON": "/none"},
    }
    result = java("weka.Run", ".FastSMO", "-t", arff, "-no-cv", **alone)
    assert "Correctly Classified Instances" in result.stdout, result.stderr


def test_loading_packages_contacts_no_server(installation, weka, listener):
    code = """
from lcos_meka.java.jvm import java_class, start_jvm
start_jvm(packages=True)
manager = java_class("weka.core.WekaPackageManager")
loader = java_class("weka.core.WekaPackageClassLoaderManager").getWekaPackageClassLoaderManager()
print(manager.m_offline, loader.getPackageClassLoader("lcos-meka") is not None)
"""
    result = run(sys.executable, "-c", code, env=weka)
    assert result.stdout.split() == ["True", "True"], result.stderr
    assert not was_contacted(listener)
    with socket.create_connection(listener.getsockname()):
        assert was_contacted(listener)  # It would have noticed.


@pytest.mark.skipif(sys.platform == "win32" and not shutil.which("mvn"), reason="Wine is given no Maven")
def test_the_package_loads_and_runs_in_weka_3_8(tmp_path, weka, arff):
    fetch = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy", f"-DoutputDirectory={tmp_path}"
    for artifact in STABLE_WEKA:
        fetched = run(
            shutil.which("mvn"), "--batch-mode", "--quiet", *fetch, f"-Dartifact={artifact}", cwd=tmp_path
        )
        assert fetched.returncode == 0, fetched.stdout
    others = [jar for jar in jars() if "lcos_meka" not in jar and jar != WEKA_JAR]
    stable = {"path": [*tmp_path.glob("*.jar"), *others], "env": weka | {"WEKA_HOME": str(tmp_path / "home")}}
    assert java("weka.core.Version", **stable).stdout.startswith("3.8.")
    write_package(tmp_path / "lcos-meka.zip")
    java("weka.core.WekaPackageManager", "-offline", "-install-package", tmp_path / "lcos-meka.zip", **stable)
    output = arff.with_name("out.arff")
    result = java("weka.Run", LCOS_FILTER, "-decimal", 340, "-i", arff, "-o", output, **stable)
    assert output.exists(), result.stderr
    assert_same_rows(load(output), LCOS(random_state=1).resample(mixed()))
    result = java("weka.Run", ".FastSMO", "-t", arff, "-no-cv", **stable)
    assert "Correctly Classified Instances" in result.stdout, result.stderr
