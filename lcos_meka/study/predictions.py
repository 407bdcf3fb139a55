"""A cell's predictions for its test rows, as a small NumPy archive."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.errors import DataError

_UNKNOWN = -1  # The truth is stored in bytes, which have no NaN.


class FoldPredictions(NamedTuple):
    """One cell's test rows. All but `rows` have a column for each label."""

    rows: np.ndarray
    """Their places in the data file, from 0, as in folds.csv."""
    truth: np.ndarray
    """0 and 1, with NaN for an unknown label."""
    labels: np.ndarray
    confidences: np.ndarray

    def packed(self) -> bytes:
        """Confidences are kept in single precision unless that would tie any, and so change a ranking."""
        with np.errstate(over="ignore"):
            short = self.confidences.astype(np.float32)
        ranks_alike = len(np.unique(short)) == len(np.unique(self.confidences))
        content = io.BytesIO()
        np.savez_compressed(
            content,
            rows=self.rows.astype(np.int32),
            truth=np.nan_to_num(self.truth, nan=_UNKNOWN).astype(np.int8),
            labels=self.labels.astype(np.int8),
            confidences=short if ranks_alike else self.confidences,
        )
        return content.getvalue()

    @classmethod
    def read(cls, path: Path) -> "FoldPredictions":
        try:
            with path.open("rb") as stream, np.load(stream, allow_pickle=False) as archive:
                rows, truth, labels, confidences = (archive[name] for name in cls._fields)
        except FileNotFoundError:
            raise DataError(
                f"The study has no predictions/{path.name}. Predictions are not kept by version 0.1, with "
                "keep_predictions = false, or by compare without an output. Run it into a new folder."
            ) from None
        except (ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile, zlib.error):
            raise DataError(
                f"{path} is damaged. Delete cells/{path.stem}.json, and run the study again."
            ) from None
        truth = np.where(truth == _UNKNOWN, np.nan, truth)
        return cls(rows.astype(int), truth, labels.astype(int), confidences.astype(float))
