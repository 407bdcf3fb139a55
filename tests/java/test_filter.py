"""The filters in the JVM that Python hosts, through python-weka-wrapper3's own classes."""

from concurrent.futures import ThreadPoolExecutor

import jpype
import numpy as np
import pytest
from support import ANY_FILTER, CASES, LCOS_FILTER, TAUGHT_FILTER, assert_same_rows, mixed

from lcos_meka import (
    LCOS,
    Dataset,
    MekaClassifier,
    MulanClassifier,
    TaughtSampler,
    load,
    make_imbalanced,
    make_sampler,
    score_predictions,
    start_jvm,
)
from lcos_meka.java.jvm import java_class
from lcos_meka.samplers.names import SAMPLERS


def weka_filter(classname, *options):
    start_jvm()
    from weka.filters import Filter

    return Filter(classname, options=list(options))


def filtered(instances, classname, *options):
    chosen = weka_filter(classname, *options)
    chosen.inputformat(instances)
    return chosen.filter(instances)


def read_by_weka(path):
    start_jvm()
    from weka.core.converters import Loader

    return Loader("weka.core.converters.ArffLoader").load_file(str(path))


@pytest.mark.parametrize("as_sparse", [False, True])
def test_lcos_gives_the_same_rows_and_passes_a_second_batch(as_sparse):
    data, later = mixed(as_sparse=as_sparse), mixed(seed=1, as_sparse=as_sparse)
    lcos = weka_filter(LCOS_FILTER, "-P", "2", "-K", "3", "-tau", "0.5", "-beta", "0.4", "-S", "7")
    lcos.inputformat(data.to_instances())
    direct = LCOS(2, k_neighbors=3, correlation_threshold=0.5, inner_threshold=0.4, random_state=7).resample(
        data
    )
    result = Dataset.from_instances(lcos.filter(data.to_instances()))
    assert_same_rows(result, direct)
    assert len(result) > len(data) and np.all(result.origin.sparse_rows == as_sparse)
    assert_same_rows(Dataset.from_instances(lcos.filter(later.to_instances())), later)


@pytest.mark.parametrize("name", SAMPLERS)
def test_every_sampler_is_offered_by_name(name):
    result = filtered(mixed().to_instances(), ANY_FILTER, "-sampler", name, "-S", "4")
    assert_same_rows(Dataset.from_instances(result), make_sampler(name, seed=4).resample(mixed()))
    assert name in weka_filter(ANY_FILTER).jobject.samplerTipText()


def test_the_taught_filters_options_give_pythons_rows_and_weights():
    options = "-teacher", "Logistic", "-objective", "hamming_loss", "-P", "1.5", "-weight", "2.5", "-S", "7"
    result = Dataset.from_instances(filtered(mixed().to_instances(), TAUGHT_FILTER, *options))
    direct = TaughtSampler("Logistic", "hamming_loss", 7, sampling_ratio=1.5, row_weight=2.5)
    assert_same_rows(result, direct.resample(mixed()))
    assert list(result.weights) == [1] * 150 + [2.5] * 225


@pytest.mark.parametrize("learner", [MekaClassifier("BR", "-W FastSMO"), MulanClassifier("BR", "FastSMO")])
def test_taught_rows_and_their_weights_help_a_java_learner(learner):
    data = make_imbalanced(2500, random_state=0)
    training, test = data[:500], data[500:]
    plain, unweighted, taught = (
        score_predictions(test.Y, learner.fit(rows).predict(test))["macro_f1"]
        for rows in (training, *(TaughtSampler(row_weight=w).resample(training) for w in (0.01, None)))
    )
    assert taught > max(plain, unweighted) + 0.03


def test_parameters_reach_the_sampler_and_its_errors_come_back():
    rows = mixed().to_instances()
    assert (
        len(filtered(rows, ANY_FILTER, "-sampler", "mlsol", "-parameters", "n_new_rows=9 k_neighbors=3"))
        == 159
    )
    with pytest.raises(jpype.JException, match=r"python.*k_neighbors must be a whole number of at least 1"):
        filtered(rows, LCOS_FILTER, "-K", "0")


@pytest.mark.parametrize(
    ("case", "labels", "ignore"),
    [
        ("true-false-labels", "moss,fern,reed,orchid", ""),
        ("id-string-date", "", "plot_id"),
        ("instance-weights", "", ""),
        ("numeric-labels", "", ""),
    ],
)
@pytest.mark.parametrize("sampler", ["lcos", "remedial"])
def test_the_header_and_every_kind_of_cell_stay_as_declared(case, labels, ignore, sampler):
    path = CASES / case / "data.arff"
    original = read_by_weka(path)
    result = filtered(original, ANY_FILTER, "-sampler", sampler, "-labels", labels, "-ignore", ignore)
    assert original.equal_headers(result) is None
    found, expected = (
        Dataset.from_instances(result, ignore=ignore),
        make_sampler(sampler, seed=1).resample(load(path, labels or None, ignore=ignore)),
    )
    assert_same_rows(found, expected)
    if sampler == "lcos":
        assert [str(row) for row in result][: len(original)] == [str(row) for row in original]


def test_labels_that_meka_moved_get_a_count_that_says_so():
    rows = mixed().to_instances()
    java_class("meka.core.MLUtils").prepareData(rows.jobject)
    result = filtered(rows, LCOS_FILTER)
    assert rows.relationname == "plots: -C -6"
    assert result.relationname.startswith("plots lcos-resampled-150-") and result.relationname.endswith(
        ": -C 6"
    )
    assert_same_rows(Dataset.from_instances(result), LCOS(random_state=1).resample(mixed()))


@pytest.mark.parametrize(
    ("wrapper", "flag"),
    [("FilteredClassifier", "-doNotCheckForModifiedClassAttribute"), ("ResampledClassifier", "")],
)
def test_inside_meka_the_classifier_gets_the_resampled_rows(wrapper, flag):
    data = mixed()
    options = f'{flag} -F "{LCOS_FILTER} -S 5" -W meka.classifiers.multilabel.BR'
    expected = MekaClassifier("BR").fit(LCOS(random_state=5).resample(data)).predict_proba(data)
    np.testing.assert_array_equal(MekaClassifier(wrapper, options).fit(data).predict_proba(data), expected)
    assert not np.array_equal(MekaClassifier("BR").fit(data).predict_proba(data), expected)


def test_two_threads_do_not_disturb_each_other():
    rows = mixed().to_instances()
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda seed: filtered(rows, LCOS_FILTER, "-S", str(seed)), range(4)))
    for seed, result in enumerate(results):
        assert_same_rows(Dataset.from_instances(result), LCOS(random_state=seed).resample(mixed()))
