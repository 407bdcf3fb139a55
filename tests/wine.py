"""Runs the tests with a Windows Python and Java under Wine: ./run test-windows [pytest's arguments].

It needs Debian's wine64 and binutils, and micromamba. LCOS_MEKA_WINE names its folder, of 3 GB.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PREFIX = Path(os.environ.get("LCOS_MEKA_WINE", ROOT / ".tools" / "wine"))
DRIVE = PREFIX / "drive_c"
TOOLS, CHECKOUT = DRIVE / "tools", DRIVE / "checkout"
WINE = Path("/usr/lib/wine")
ON_PATH = ("", r"\Scripts", r"\Library\bin", r"\Library\lib\jvm\bin")
NOT_PASSED_ON = ("JAVA_HOME", "PYTHONUTF8", "PYTHONIOENCODING", "PYTHONDONTWRITEBYTECODE")
PATHS = ("LCOS_MEKA_DATA", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")
# Under Wine 8 torch corrupts the heap, and neither a Dask cluster nor a library's pool of processes starts.
RUNNABLE = "not (torch or device or cpu or test_encoder.py or dask or test_pools.py)"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON} | {
    **{name: f"Z:{os.environ[name]}" for name in PATHS if name in os.environ},
    "WINEPREFIX": str(PREFIX),
    "WINEPATH": ";".join(rf"C:\tools{folder}" for folder in ON_PATH),
    "WINEDEBUG": "-all",
    # No offers to install Mono or Gecko, no debugger's window, and conda's C library for Wine's.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;ucrtbase=native,builtin",
    "KMP_AFFINITY": "disabled",  # Or torch's OpenMP asks for something that Wine lacks.
    "LC_ALL": "C.UTF-8",
}


def in_wine(*words, cwd=DRIVE):
    """Returns its status. A Windows program can write to a pipe, but to no Unix file."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([WINE / "wine64", *words], cwd=cwd, env=ENVIRONMENT, **pipes) as program:
        while printed := program.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return program.returncode


def start_wine():
    """First, so that its own processes inherit no pipe of a program that is waited for."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    for command in ([WINE / "wineserver64", "--persistent"], [WINE / "wine64", "wineboot"]):
        subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def hold_the_desktop():
    """Or Java would start Wine's desktop, which keeps Java's pipes open after it has ended."""
    waiting = "import ctypes, time; ctypes.windll.user32.GetDesktopWindow(); time.sleep(1e6)"
    unread = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([WINE / "wine64", "python", "-c", waiting], env=ENVIRONMENT, **unread)


def add_random_numbers(scratch):
    """Libraries written in Rust ask for a function that Wine 8 has under another name."""
    exports = scratch / "random.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    subprocess.run(
        ["ld", "-m", "i386pep", "--shared", "--entry=0", f"--output={library}", exports], check=True
    )


def install(scratch):
    if not (TOOLS / "python.exe").exists():
        place = ["--platform=win-64", "--channel=conda-forge", f"--prefix={TOOLS}"]
        programs = ["python=3.11", "openjdk=17"]
        subprocess.run(["micromamba", "create", "--yes", "--quiet", *place, *programs], check=True)
        add_random_numbers(scratch)
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "build", "--wheel", f"--out-dir={scratch}", ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    place = ["--python-platform=windows", "--python-version=3.11", f"--target={TOOLS / 'Lib/site-packages'}"]
    subprocess.run([*uv, "pip", "install", *place, "pip", f"{wheel}[dev]"], check=True)
    # Only a pip on Windows writes lcos-meka.exe.
    if in_wine(
        "python", "-m", "pip", "install", "-q", "--no-index", "--no-deps", "--force-reinstall", f"Z:{wheel}"
    ):
        sys.exit("pip could not install the wheel under Wine.")


def copy_the_checkout():
    """To drive C, since Z has Linux's Java; and without the package, so that the installed one is tested."""
    shutil.rmtree(CHECKOUT, ignore_errors=True)
    left_out = shutil.ignore_patterns(".*", "lcos_meka", "__pycache__", "target", "runs", "site")
    shutil.copytree(ROOT, CHECKOUT, ignore=left_out)
    shutil.copytree(ROOT / "tests", CHECKOUT / "tests", dirs_exist_ok=True)


def main():
    start_wine()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            install(Path(scratch))
        copy_the_checkout()
        hold_the_desktop()
        return in_wine(
            "python", "-m", "pytest", "--numprocesses=2", "-k", RUNNABLE, *sys.argv[1:], cwd=CHECKOUT
        )
    finally:
        subprocess.run([WINE / "wineserver64", "--kill"], env=ENVIRONMENT)


if __name__ == "__main__":
    sys.exit(main())
