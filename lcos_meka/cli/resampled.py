"""The commands that score a sampler honestly, for those that refuse a resampled file."""

from pathlib import Path

from lcos_meka._utils.errors import DataError
from lcos_meka.formats.reading import Reading
from lcos_meka.schema.flags import as_flags

HONEST_COMPARISON = ("compare ORIGINAL --samplers none,lcos -o DIR",)
HONEST_TEST = (
    "split ORIGINAL --train TRAIN --test TEST",
    "train TRAIN --sampler lcos -o MODEL",
    "evaluate MODEL TEST",
)


def refusal(file: Path, reading: Reading, *commands: str) -> DataError:
    """Each of the `commands` gets the flags by which the file was read."""
    from lcos_meka.folds.splitting import refuse_resampled

    lines = (" ".join(["\n  lcos-meka", command, *as_flags(reading.stated)]) for command in commands)
    return refuse_resampled(str(file), "".join(lines))
