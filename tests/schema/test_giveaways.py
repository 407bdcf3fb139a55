"""A column that is the labels again is never learned from unasked, and no predictor is dropped unasked."""

import numpy as np
import pandas as pd
import pytest

from lcos_meka import LCOS, MLROS, DataError, Dataset, MLkNN, compare, load

NAMES = ["plumbing", "heating", "bad wiring", "pests"]
RNG = np.random.default_rng(0)
HAS = RNG.random((300, 4)) < [0.5, 0.3, 0.2, 0.15]
TAGS = [[name for name, is_on in zip(NAMES, row, strict=True) if is_on] for row in HAS]
FILLER = [" ".join(row) for row in RNG.choice([a + b + "o" for a in "bdfgkl" for b in "aeiu"], (300, 9))]
FLOOR = RNG.normal(size=300)
CODES = HAS @ [8, 4, 2, 1]
KEYS = ["".join(letters) for letters in RNG.choice(list("ABCDEFGH"), (300, 8))]
pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")


def loaded(cells, name="extra", prefix="", **options):
    labels = pd.DataFrame(HAS, columns=NAMES).add_prefix(prefix)
    return load(pd.DataFrame({"floor": FLOOR, name: cells}).join(labels), labels=-4, **options)


@pytest.mark.parametrize("prefix", ["", "has_"])
@pytest.mark.parametrize("write", ["|".join, lambda tags: " and ".join(tags).upper() or "none", repr])
def test_the_names_of_a_rows_labels_are_carried_with_a_note(write, prefix):
    data = loaded(list(map(write, TAGS)), prefix=prefix)
    assert data.schema.used_names == ["floor"] and "nothing else: 'extra'" in data.notes[0]
    MLkNN().fit(data)


DOUBTFUL = {
    "any": (HAS.any(axis=1) * 1, "numeric"),
    "any, with slips": (HAS.any(axis=1) ^ (np.arange(300) == 7), "nominal"),
    "sum": (HAS.sum(axis=1), "numeric"),
    "class number": (HAS.argmax(axis=1) + 1, "numeric"),
    "code": (HAS @ [1000, 100, 10, 1], "numeric"),
    "one label": (HAS[:, 0] * 1, "numeric"),
    "first label": ([tags[0] if tags else "fine" for tags in TAGS], "nominal"),
    "species": ([f"kind {code}{'ab'[row % 2]}" for row, code in enumerate(CODES)], "nominal"),
    "list": ([";".join(["checked", *tags, f"batch{row}"]) for row, tags in enumerate(TAGS)], "text"),
    "template": ([f"We found {' and '.join(tags)} in flat {n}." for n, tags in enumerate(TAGS)], "text"),
    "a rank that predicts": (np.argsort(np.argsort(HAS[:, 0] + FLOOR / 100)), "numeric"),
    "short sequences": ([key + "XY"[int(on)] for key, on in zip(KEYS, HAS[:, 1], strict=True)], "text"),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_what_learns_refuses_a_doubtful_column_and_both_ways_on_work(case):
    cells, kind = DOUBTFUL[case]
    data = loaded(cells)
    assert data.feature_names == ["floor"] and not data.sources
    for learn in (MLkNN().fit, LCOS().resample, lambda data: compare(data, "none", "FastMLkNN")):
        with pytest.raises(DataError, match=f"'extra' may give.*--ignore=extra.*--{kind}=extra"):
            learn(data)
    assert len(MLROS(random_state=0).resample(data)) > 300  # Copying learns nothing.
    assert MLkNN().fit(loaded(cells, ignore="extra")).schema_.used_names == ["floor"]
    assert MLkNN().fit(loaded(cells, **{kind: "extra"})).schema_.used_names == ["floor", "extra"]


@pytest.mark.parametrize(
    "cells",
    [
        [f"{filler} {' '.join(tags)}" for filler, tags in zip(FILLER, TAGS, strict=True)],
        ["|".join(tags) for tags in TAGS[::-1]],
        [", ".join([*tags[:1], *filler.split()]) for filler, tags in zip(FILLER, TAGS, strict=True)],
        HAS[:, 0] ^ (RNG.random(300) < 0.1),
        np.where(HAS[:, 0], "peat", RNG.choice(["clay", "sand"], 300)),
    ],
    ids=["text that says more", "other rows' labels", "ingredients", "a good flag", "a good category"],
)
def test_a_column_that_only_helps_is_used(cells):
    assert loaded(cells).schema.used_names == ["floor", "extra"]


@pytest.mark.parametrize("cells", [KEYS, np.arange(300), [f"P-{n:04}" for n in range(300)]])
def test_a_key_that_predicts_nothing_is_carried(cells):
    assert MLkNN().fit(loaded(cells)).schema_.used_names == ["floor"]


@pytest.mark.parametrize(
    ("n_values", "is_used", "groups"),
    [(2, True, 0), (5, True, 0), (20, True, 20), (75, False, 75), (300, False, 0)],
)
def test_a_column_named_like_an_id_is_a_category_if_its_few_values_recur(n_values, is_used, groups):
    data = loaded(np.arange(300) % n_values, "shop_id")
    assert data.categorical_features == [1] * is_used
    assert (0 if data.groups is None else data.groups.max() + 1) == groups


def test_what_weka_declares_is_asked_for_and_gets_a_note():
    instances = loaded(HAS.sum(axis=1), numeric="extra").to_instances()
    data = Dataset.from_instances(instances)
    assert data.feature_names == ["floor", "extra"] and "'extra' may give the labels away" in data.notes[0]
