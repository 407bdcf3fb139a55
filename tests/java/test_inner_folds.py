"""The Java classifiers know added rows, copies and groups, as their Python twins do."""

from dataclasses import replace

import numpy as np
import pytest
from support import LCOS_FILTER, centred, java, mixed, trained

from lcos_meka import (
    LCOS,
    LDAML,
    Dataset,
    JavaError,
    LcosMekaWarning,
    MekaClassifier,
    ResampledClassifier,
    ResamplingEnsemble,
    TunedThresholds,
    load,
    make_learner,
    save,
)
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.jvm import java_class

BAYES = "-W BR -- -W NaiveBayes"
TUNED = f"TunedThresholds -- -S 7 {BAYES}"
TEST = mixed(60, seed=1)


def tuned():
    return TunedThresholds(MekaClassifier("BR", "-W NaiveBayes"), random_state=7)


def with_copies():
    return mixed().take(np.r_[:150, :60])


def with_groups():
    return replace(mixed(), groups=np.arange(150) // 5)


def resampled():
    return LCOS(random_state=3).resample(mixed())


def in_weka(data):
    return with_labels_first(data).to_instances().jobject


def test_the_first_batch_is_marked_and_the_second_is_not(tmp_path):
    for name, data in (("training", mixed()), ("test", TEST)):
        save(data, tmp_path / f"{name}.arff")
    files = "-i", "training.arff", "-o", "more.arff", "-r", "test.arff", "-s", "same.arff"
    java(LCOS_FILTER, "-b", *files, cwd=tmp_path)
    more = load(tmp_path / "more.arff")
    assert len(more) > 150 and more.original_rows.tolist() == list(range(150))
    assert "kinship" not in (tmp_path / "more.arff").read_text(encoding="utf-8")
    assert load(tmp_path / "same.arff").lineage is None


@pytest.mark.parametrize("data", [with_copies, with_groups, resampled])
@pytest.mark.parametrize(
    ("command", "twin"),
    [
        (f"TunedThresholds -S 7 {BAYES}", tuned()),
        (f"ResamplingEnsemble -S 7 -I 3 {BAYES}", ResamplingEnsemble(tuned().estimator, n_estimators=3)),
        ("PythonClassifier -S 7 -learner Thresholds(LinearSVM)", "Thresholds(LinearSVM)"),
    ],
    ids=["thresholds", "ensemble", "python"],
)
def test_the_folds_are_those_of_the_twin(command, twin, data):
    twin = make_learner(twin, seed=7).fit(data())
    found = MekaClassifier(command).fit(data()).predict_proba(TEST)
    np.testing.assert_allclose(found, centred(twin.predict_proba(TEST), twin.thresholds_), atol=1e-9)
    unaware = replace(data(), groups=None, lineage=None, independent_rows=True)
    assert not np.allclose(found, MekaClassifier(command).fit(unaware).predict_proba(TEST))


@pytest.mark.filterwarnings("error::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize(
    ("command", "twin"),
    [
        (f"ResampledClassifier -W {TUNED}", ResampledClassifier(tuned(), LCOS(random_state=1))),
        (
            f"ResampledClassifier -W LDAML -- -S 7 -W {TUNED}",
            ResampledClassifier(LDAML(tuned(), random_state=7), LCOS(random_state=1)),
        ),
        (
            f"ResampledClassifier -W TunedThresholds -- -S 7 -W {TUNED}",
            ResampledClassifier(
                TunedThresholds(MekaClassifier("TunedThresholds", f"-S 7 {BAYES}"), random_state=7),
                LCOS(random_state=1),
            ),
        ),
    ],
    ids=["thresholds", "ldaml", "twice"],
)
def test_a_tuned_classifier_behind_a_filter_learns_from_the_added_rows(command, twin):
    np.testing.assert_array_equal(
        MekaClassifier(command).fit(mixed()).predict(TEST), twin.fit(mixed()).predict(TEST)
    )


@pytest.mark.parametrize(
    "command", [f"TunedThresholds {BAYES}", "PythonClassifier -learner Thresholds(LinearSVM)"]
)
def test_a_filters_added_rows_set_no_threshold_and_reordered_ones_are_refused(command):
    chosen = java_class(LCOS_FILTER)()
    chosen.setInputFormat(in_weka(mixed()))
    rows = java_class("weka.filters.Filter").useFilter(in_weka(mixed()), chosen)
    assert len(Dataset.from_instances(rows).original_rows) == 150 < len(rows)
    with pytest.warns(LcosMekaWarning, match="that resampling added were left out"):
        model = trained(command, rows)
    assert model.getModel() == trained(command, in_weka(mixed())).getModel()
    rows.randomize(java_class("java.util.Random")(0))
    with pytest.raises(JavaError, match="was resampled"):
        trained(command, rows)
