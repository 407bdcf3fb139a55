"""BibTeX for what a study used. An entry's keywords are the names that call for it."""

import re
from pathlib import Path

from lcos_meka._utils.records import Fields


def bibtex(manifest: Fields) -> str:
    samplers = (entry.get("text", entry["method"]) for entry in manifest["samplers"].values())
    texts = " ".join([*samplers, *manifest["learners"].values()]).lower()
    texts = re.sub(r"\b(meka|weka|mulan)\.[\w.]+", r"\1", texts)  # MEKA's BR is not Mulan's.
    used = {"lcos-meka", "folds", *re.findall(r"[\w-]+", texts), *re.findall(r"\w+\+", texts)}
    if len(manifest["datasets"]) > 1:
        used.add("ranks")
    entries = Path(__file__).with_suffix(".bib").read_text(encoding="utf-8").strip().split("\n\n")
    return "\n\n".join(entry for entry in entries if used & _keywords(entry)) + "\n"


def _keywords(entry: str) -> set[str]:
    (line,) = re.findall(r"keywords = \{(.*)\}", entry)
    return set(line.split(", "))
