"""Finding and opening a pretrained sentence encoder, by its name on Hugging Face or by its folder."""

import hashlib
import json
import math
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lcos_meka._utils.errors import ParameterError, explain

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# For the marks around a text, and for a word that is cut in two and then read as more tokens.
_SPARE_TOKENS = 8
SUGGESTED = "sentence-transformers/all-MiniLM-L6-v2"
_LIBRARY_PREFIX = "sentence_transformers."


def identified(name: str | Path) -> tuple[str, str]:
    """Its full name, and its revision: the hub's commit, or a hash of the folder's files."""
    _check_installed()
    if Path(name).is_dir():
        return str(Path(name).resolve()), _folder_digest(Path(name))
    full_name = str(name) if "/" in str(name) else f"sentence-transformers/{name}"
    return full_name, _hub_file(full_name, "config.json", None).parent.name


@cache
def opened(name: str, revision: str) -> "SentenceTransformer":
    """On a GPU if there is one. No code is run that the encoder's own files bring or name."""
    _check_installed()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    is_folder = Path(name).is_absolute()
    if is_folder and (not Path(name).is_dir() or _folder_digest(Path(name)) != revision):
        raise ParameterError(
            f"The encoder in {name} is gone, or is not the one that the model was trained with. "
            "Put it back, or give its new folder to --encoder."
        )
    _check_brings_no_code(name, revision)
    logging.disable_progress_bar()
    try:
        return SentenceTransformer(name, revision=None if is_folder else revision, trust_remote_code=False)
    except Exception as error:  # The library raises many kinds for a model that it cannot read.
        raise _unavailable(name, error) from None


def _check_installed() -> None:
    if find_spec("sentence_transformers") is None:
        raise ParameterError(
            'A sentence encoder needs the extra "text". In the project\'s folder, run: pip install ".[text]"'
        )


def pieces(encoder: "SentenceTransformer", text: str) -> list[str]:
    """The text in parts of equal length, each of which the encoder reads to its end."""
    most_tokens = (encoder.max_seq_length or math.inf) - _SPARE_TOKENS
    if len(text.encode(errors="replace")) <= most_tokens:  # No token is shorter than a byte.
        return [text]
    tokens = encoder.tokenizer.encode(text, add_special_tokens=False, verbose=False)
    if len(tokens) <= most_tokens:
        return [text]
    parts = np.array_split(tokens, math.ceil(len(tokens) / most_tokens))
    return [encoder.tokenizer.decode(part.tolist()) for part in parts]


def _check_brings_no_code(name: str, revision: str) -> None:
    """Its list of modules names classes to import, and a module's configuration may name more.

    Without the latter, transformers would build a stock network and give it random weights.
    """

    def settings(file: Path) -> dict | list:
        if Path(name).is_absolute():
            path = Path(name, file)
        else:
            path = _hub_file(name, file.as_posix(), revision)
        return json.loads(path.read_bytes())

    try:
        modules = settings(Path("modules.json"))
        classes = [module["type"] for module in modules if not module["type"].startswith(_LIBRARY_PREFIX)]
        for module in modules:
            if module["type"].endswith(".Transformer"):
                classes += dict(settings(Path(module["path"], "config.json"))).get("auto_map", {}).values()
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise _unavailable(name, error) from None
    if classes:
        raise ParameterError(
            f"The encoder {name} brings code of its own ({classes[0]}), which is never run. "
            f"Use another, such as {SUGGESTED}."
        )


def _hub_file(name: str, file: str, revision: str | None) -> Path:
    """It lies in a folder that is named by the commit."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:
        raise _unavailable(name, error) from None


def _unavailable(name: str, error: Exception) -> ParameterError:
    return ParameterError(
        f"The encoder {name} cannot be had ({explain(error).splitlines()[0]}). Give --encoder the folder "
        f"of a sentence-transformers model, or its name on Hugging Face, such as {SUGGESTED}."
    )


def _folder_digest(folder: Path) -> str:
    if not (folder / "modules.json").is_file():  # Before reading what may be a whole disk.
        raise _unavailable(str(folder), FileNotFoundError("it has no modules.json"))
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
