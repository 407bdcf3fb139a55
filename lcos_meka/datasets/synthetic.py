"""Generated data, for the demo and for examples that need no download."""

from dataclasses import replace

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.types import Seed
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.origin import Origin
from lcos_meka.data.table import Column

_SHARES = {"common": 0.5, "frequent": 0.35, "middling": 0.25, "scarce": 0.09, "rare": 0.06, "rarest": 0.05}


@documented
def make_imbalanced(n_rows: int = 400, *, random_state: Seed = None) -> Dataset:
    """Ten noisy numeric features and six labels that hold from half of the rows to a twentieth.

    Labels are correlated because they follow the same three hidden causes.

    Parameters
    ----------
    n_rows : int, default=400
    {random_state}

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from lcos_meka import make_imbalanced
    >>> make_imbalanced(random_state=0)
    Dataset('generated': 400 rows, 10 features, 6 labels)
    """
    rng = np.random.default_rng(random_state)
    causes = rng.normal(size=(n_rows, 3))
    X = causes @ rng.normal(size=(3, 10)) + rng.normal(scale=0.7, size=(n_rows, 10))
    effects = np.array([[1, 0, 0], [0.6, 0.8, 0], [0, 0, 1], [0, 0.8, 0.6], [-0.6, 0.8, 0], [0, 0.6, -0.8]])
    strength = causes @ effects.T + rng.normal(scale=0.4, size=(n_rows, len(effects)))
    limits = [
        np.quantile(column, 1 - share) for column, share in zip(strength.T, _SHARES.values(), strict=True)
    ]
    features = [Column(f"x{j + 1}") for j in range(X.shape[1])]
    data = Dataset.from_columns(X.round(4), (strength > limits).astype(float), features, list(_SHARES))
    return replace(data, origin=Origin("generated"))
