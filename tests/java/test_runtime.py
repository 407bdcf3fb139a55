"""Finding Java in the layouts that its installers leave, rebuilt in a folder that stands for the root."""

import pytest
from support import only_on_unix

from lcos_meka import JavaError
from lcos_meka.java.runtime import jvm_library

BUNDLE = "libexec/openjdk.jdk/Contents/Home"
APPLE_SILICON = f"opt/homebrew/Cellar/openjdk/23.0.2/{BUNDLE}"
INTEL = f"usr/local/Cellar/openjdk@17/17.0.14/{BUNDLE}"
TEMURIN = "Library/Java/JavaVirtualMachines/temurin-21.jdk/Contents/Home"
ZULU_8 = "Library/Java/JavaVirtualMachines/zulu-8.jre/Contents/Home"
OWN = "Users/me/Library/Java/JavaVirtualMachines/corretto-17.0.9/Contents/Home"
DEBIAN = "usr/lib/jvm/java-17-openjdk-amd64"
VERSIONS = {
    APPLE_SILICON: "23.0.2",
    INTEL: "17.0.14",
    TEMURIN: "21.0.6",
    ZULU_8: "1.8.0_442",
    OWN: "17.0.9",
    DEBIAN: "17.0.15",
}


def program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Installs runtimes beside macOS's /usr/bin/java, which is there with or without one."""
    program(tmp_path / "usr/bin/java")
    monkeypatch.setenv("PATH", str(tmp_path / "usr/bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "Users/me"))
    for prefix in ("sys.prefix", "sys.base_prefix"):
        monkeypatch.setattr(prefix, str(tmp_path / "conda"))
    monkeypatch.delenv("JAVA_HOME", raising=False)

    def install(*homes):
        for home in homes:
            program(tmp_path / home / "bin/java")
            program(tmp_path / home / "lib/server" / ("libjvm.so" if home == DEBIAN else "libjvm.dylib"))
            (tmp_path / home / "release").write_text(
                f'IMPLEMENTOR="Any"\nJAVA_VERSION="{VERSIONS[home]}"\n', encoding="utf-8"
            )
            if "/Cellar/" in home:
                keg = tmp_path / home.removesuffix(BUNDLE)
                link(keg / "bin/java", f"../{BUNDLE}/bin/java")
                link(keg.parents[2] / "opt" / keg.parent.name, keg)
        return tmp_path

    return install


def home_found(root):
    return jvm_library(root).resolve().parents[2].relative_to(root.resolve()).as_posix()


@pytest.mark.parametrize("home", [APPLE_SILICON, INTEL, TEMURIN, OWN, DEBIAN])
@only_on_unix
def test_a_runtime_that_is_on_no_path_is_found(machine, home):
    assert home_found(machine(home, ZULU_8)) == home


@only_on_unix
def test_java_home_wins_over_path_and_path_over_the_newest(machine, monkeypatch):
    root = machine(APPLE_SILICON, INTEL, TEMURIN)
    assert home_found(root) == APPLE_SILICON
    monkeypatch.setenv("PATH", str(root / "usr/local/opt/openjdk@17/bin"))
    assert home_found(root) == INTEL
    monkeypatch.setenv("JAVA_HOME", str(root / TEMURIN))
    assert home_found(root) == TEMURIN


@pytest.mark.parametrize(
    ("named", "home"),
    [("usr/local/opt/openjdk@17", INTEL), (TEMURIN.removesuffix("/Contents/Home"), TEMURIN)],
)
@only_on_unix
def test_java_home_may_name_the_folder_around_the_home(machine, monkeypatch, named, home):
    root = machine(APPLE_SILICON, INTEL, TEMURIN)
    monkeypatch.setenv("JAVA_HOME", str(root / named))
    assert home_found(root) == home


@pytest.mark.parametrize(
    "home",
    [
        "Program Files/Zulu/zulu-17",
        "Program Files/Microsoft/jdk-21",
        "Program Files/Weka-3-9-6/jre/zulu17-fx",
    ],
)
def test_a_runtime_in_program_files_is_found(machine, home):
    program(machine() / home / "bin/server/jvm.dll")
    assert home_found(machine()) == home


@pytest.mark.parametrize("homes", [[], [ZULU_8]])
def test_without_a_usable_runtime_the_message_says_how_to_get_one(machine, homes):
    with pytest.raises(JavaError, match=r"No Java runtime was found.*(brew install|conda-forge) openjdk"):
        jvm_library(machine(*homes))


@pytest.mark.parametrize("named", [ZULU_8, "nowhere"])
def test_a_wrong_java_home_is_named_and_not_passed_over(machine, monkeypatch, named):
    root = machine(TEMURIN, ZULU_8)
    monkeypatch.setenv("JAVA_HOME", str(root / named))
    with pytest.raises(JavaError, match=f"JAVA_HOME is .*{named[-4:]}, which holds no runtime of Java 11"):
        jvm_library(root)
