"""Refuses training that cannot fit in memory, before it starts."""

from lcos_meka._utils.resources import check_fits
from lcos_meka.classifiers.auto.fourier import most_weights
from lcos_meka.classifiers.auto.kernel import MOST_ROWS

# Measured: the held-out logits and probabilities, and what is made of them.
_BYTES_A_CELL = 34
_BYTES_A_CELL_FOR_MICRO_F1 = 50


def check_training_fits(n_rows: int, n_columns: int, n_labels: int, objective: str) -> None:
    a_cell = _BYTES_A_CELL_FOR_MICRO_F1 if objective == "micro_f1" else _BYTES_A_CELL
    waves = most_weights(n_rows)
    model = 4 * (2 * n_columns + waves) * n_labels
    passing = (
        12 * min(n_rows, MOST_ROWS) ** 2,
        16 * n_columns * n_labels,
        8 * waves * n_labels,
        16 * n_labels**2,
    )
    check_fits(
        f"Training on {n_rows:,} rows, {n_columns:,} columns and {n_labels:,} labels",
        a_cell * n_rows * n_labels + model + max(passing),
    )
