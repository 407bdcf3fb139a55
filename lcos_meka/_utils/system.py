"""What differs on Windows."""

import ctypes
import os
import re
import shlex
import sys
from typing import NoReturn

ON_WINDOWS = sys.platform == "win32"
_LONGEST_PATH = 32_768  # Windows' own limit.


def csv_encoding(is_ascii: bool) -> str:
    """Of a new file. Without the mark, Excel reads other letters in the machine's code page."""
    if ON_WINDOWS and not is_ascii:
        return "utf-8-sig"
    return "utf-8"


def quoted(word: str) -> str:
    """As it can be pasted into this system's shell. cmd knows only double quotes."""
    if not ON_WINDOWS or shlex.quote(word) == word:
        return shlex.quote(word)
    doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", word)  # Before a quote, a backslash would escape it.
    return '"' + doubled.replace('"', '""') + '"'


def end_now(status: int) -> NoReturn:
    """Without the libraries' clean-up, which can wait for Java. Windows runs that even for `os._exit`."""
    if ON_WINDOWS:
        os.kill(os.getpid(), status)
    os._exit(status)


def for_java(path: object) -> str:
    """A path as Java's start can read it. On Windows that is in the code page, which a short name fits."""
    text = str(path)
    if sys.platform == "win32" and not text.isascii():
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        if ctypes.windll.kernel32.GetShortPathNameW(text, short, _LONGEST_PATH):
            return short.value
    return text
