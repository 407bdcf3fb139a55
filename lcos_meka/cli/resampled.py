"""The commands that score a sampler honestly, for those that refuse a resampled file."""

import shlex
from pathlib import Path

from lcos_meka._utils.errors import DataError
from lcos_meka.formats.reading import Reading

HONEST_COMPARISON = ("compare ORIGINAL --samplers none,lcos -o DIR",)
HONEST_TEST = (
    "split ORIGINAL --train TRAIN --test TEST",
    "train TRAIN --sampler lcos -o MODEL",
    "evaluate MODEL TEST",
)


def refusal(file: Path, reading: Reading, *commands: str) -> DataError:
    """Each of the `commands` gets the flags by which the file was read."""
    from lcos_meka.data.folds import refuse_resampled

    flags = []
    for name, value in vars(reading).items():
        if value:
            flag = f"--{name.replace('_', '-')}"
            flags.append(flag if value is True else f"{flag}={shlex.quote(str(value))}")
    lines = (" ".join(["\n  lcos-meka", command, *flags]) for command in commands)
    return refuse_resampled(str(file), "".join(lines))
