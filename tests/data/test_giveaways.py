"""A column that only spells out the labels is no feature."""

import numpy as np
import pandas as pd
import pytest

from lcos_meka import Dataset, load

NAMES = ["plumbing", "heating", "bad wiring", "pests"]
RNG = np.random.default_rng(0)
HAS = RNG.random((300, 4)) < [0.5, 0.3, 0.2, 0.15]
TAGS = [[name for name, is_on in zip(NAMES, row, strict=True) if is_on] for row in HAS]
FILLER = [" ".join(row) for row in RNG.choice([a + b + "o" for a in "bdfgkl" for b in "aeiu"], (300, 9))]
FLOOR = RNG.normal(size=300)


def used(cells, prefix="", **options):
    labels = pd.DataFrame(HAS, columns=NAMES).add_prefix(prefix)
    data = Dataset.from_arrays(pd.DataFrame({"floor": FLOOR, "extra": cells}), labels, **options)
    return "extra" in [column.name for column in (*data.features, *data.sources)]


@pytest.mark.parametrize(
    "cells",
    [
        [";".join(["checked", *tags, f"batch{row}"]) for row, tags in enumerate(TAGS)],
        ["|".join(tags).upper() for tags in TAGS],
        [
            f"The inspector found {' and '.join(tags) or 'nothing'} in flat {n}."
            for n, tags in enumerate(TAGS)
        ],
        [tags[0] if tags else "fine" for tags in TAGS],
        HAS @ [1000, 100, 10, 1],
    ],
    ids=["list", "category", "template", "first label", "code"],
)
@pytest.mark.parametrize("prefix", ["", "has_"])
def test_a_column_that_says_the_labels_again_is_set_aside_unless_its_kind_is_stated(cells, prefix):
    assert not used(cells, prefix)
    assert used(cells, prefix, categorical_features=["extra"])


@pytest.mark.parametrize(
    "cells",
    [
        [f"{filler} {' '.join(tags)}" for filler, tags in zip(FILLER, TAGS, strict=True)],
        ["|".join(tags) for tags in TAGS[::-1]],
        HAS[:, 0] * 1,
    ],
    ids=["text that says more", "other rows' labels", "one good feature"],
)
def test_a_column_that_only_helps_is_kept(cells):
    assert used(cells)


def test_beside_a_column_of_tags_it_is_set_aside_with_a_note():
    tags = ["|".join(of_row) for of_row in TAGS]
    data = load(pd.DataFrame({"again": tags, "floor": FLOOR, "tags": tags}), tags="tags")
    np.testing.assert_array_equal(data.X[:, 0], FLOOR)
    assert data.feature_names == ["floor"] and not data.sources
    assert "only spelling out the labels: 'again'" in " ".join(data.notes)
