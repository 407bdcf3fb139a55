"""What keeps hundreds of labels, and many new rows, within time and memory."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from support import tickets

import lcos_meka as lm
from experiments.benchmark.long_tail import Shape, long_tail
from experiments.peers.rules import make_rules
from lcos_meka._utils import resources
from lcos_meka.classifiers import batches
from lcos_meka.classifiers.auto import boosting, forest, kernel, newton, selection
from lcos_meka.folds import splitting as folds
from lcos_meka.neighbors.kernel import gaussian_kernel
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.lcos import network

PCUT = "MEKA(classname=BR, options='-W NaiveBayes', threshold=PCut1)"
pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")


@pytest.fixture(autouse=True)
def small_forest(monkeypatch):
    monkeypatch.setattr(forest.Forest, "n_trees", 10)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_labels_that_are_solved_together_get_what_liblinear_gives_each(form):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 30)) * (rng.random((400, 30)) < 0.3)
    has = X[:, :4] + rng.normal(size=(400, 4)) > [-2, 0, 2, 3]
    weights, priors = rng.integers(0, 4, has.shape), rng.uniform(0.2, 2, (30, 4))
    coefficients, intercepts = newton.wide_regressions(newton.Design.of(form(X)), has, weights, priors)
    for j in range(4):
        model = LogisticRegression(solver="liblinear", intercept_scaling=3, tol=1e-8)
        model.fit(X * priors[:, j], has[:, j], weights[:, j])
        np.testing.assert_allclose(coefficients[:, j], model.coef_[0] * priors[:, j], atol=0.02)
        assert intercepts[j] == pytest.approx(model.intercept_[0], abs=0.02)


@pytest.mark.parametrize("scale", [1, 100])
def test_a_soft_truth_counts_as_a_positive_and_a_negative_row(scale):
    rng = np.random.default_rng(0)
    X, weights = rng.normal(size=(300, 3)) * scale, rng.uniform(0.1, 5, 300)
    truth = np.where(X[:, 0] > 2 * scale, 0.99, 0.001)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    model.fit(np.vstack([X, X]), np.repeat([1, 0], 300), np.append(weights * truth, weights * (1 - truth)))
    expected = [*model.coef_[0], *model.intercept_]
    np.testing.assert_allclose(newton.narrow_regression(X, truth, weights), expected, atol=1e-3)


def test_the_kernel_part_solves_scikit_learns_ridge():
    rng = np.random.default_rng(0)
    X, targets, weights = rng.normal(size=(50, 3)), rng.normal(size=(50, 2)), rng.uniform(0.1, 3, 50)
    expected = KernelRidge(kernel="rbf", gamma=kernel.GAMMA).fit(X, targets, weights).dual_coef_
    np.testing.assert_allclose(
        kernel._ridge(gaussian_kernel(X, X, kernel.GAMMA), targets, weights), expected, atol=1e-8
    )


def test_a_long_tail_is_learned_without_a_trial_of_boosting(monkeypatch):
    monkeypatch.setattr(selection, "_MOST_LABELS_TIMES_COLUMNS", 10_000)
    training, test = long_tail(Shape(rows=400, words=600, labels=110, tags_a_row=2, length=60))
    model = lm.RareLabelClassifier(resampling=None).fit(training)
    assert "boosting: not tried, as trees for each of 110 labels" in model.summary()
    seen = test.Y.any(axis=0)
    assert average_precision_score(test.Y[:, seen], model.predict_proba(test)[:, seen]) > 10 * test.Y.mean()


def test_on_wide_data_boosting_is_tried_on_the_commonest_labels_and_then_learns_all(monkeypatch):
    rules, learned, fit = make_rules(900, 0), [], boosting.Boosting.fit
    rare = np.random.default_rng(0).random((900, 3)) < 0.01
    monkeypatch.setattr("lcos_meka.classifiers.auto.trials._COLUMNS_TIMES_LABELS_TRIED", 20)
    monkeypatch.setattr(
        boosting.Boosting, "fit", lambda *given: learned.append(given[1].Y.shape[1]) or fit(*given)
    )
    model = lm.RareLabelClassifier(resampling=None).fit(rules.X, np.hstack([rare, rules.Y]))
    assert learned == [6, 6, 9, 9, 9, 9, 9, 9] and "boosting" in model.parts_


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (lm.RareLabelClassifier(), "Training on 2,000 rows, 3 columns and 300 labels needs about"),
        (lm.LCOS(n_new_rows=1), "LCOS's network for 2,000 rows, 3 columns and 300 labels needs about"),
    ],
)
def test_training_that_cannot_fit_is_refused_with_its_size(method, message, monkeypatch):
    rng = np.random.default_rng(0)
    data = lm.Dataset.from_arrays(rng.normal(size=(2000, 3)), rng.random((2000, 300)) < 0.01)
    monkeypatch.setattr(resources, "free_memory", lambda: 5 * 10**6)
    with pytest.raises(lm.TooLargeError, match=message):
        method.fit(data)


def test_an_answer_that_cannot_fit_is_refused_with_its_size(monkeypatch):
    data = lm.make_imbalanced(100, random_state=0)
    model = lm.MLkNN().fit(data)
    monkeypatch.setattr(resources, "free_memory", lambda: 10**5)
    with pytest.raises(lm.TooLargeError, match="The answer for 10,000 rows and 6 labels"):
        model.predict(np.tile(data.X, (100, 1)))


@pytest.mark.parametrize("name", ["auto", "FastMLkNN", "BR", PCUT, f"Resampled({PCUT}, sampler=mlros)"])
def test_batches_give_the_answers_of_one_call(name, monkeypatch):
    frame = tickets(80)
    model = lm.make_learner(name, seed=0).fit(frame[["body"]], frame.iloc[:, 1:])
    whole = model.predict_with_confidences(frame)
    monkeypatch.setattr(batches, "ROWS_AT_ONCE", 7)
    np.testing.assert_array_equal(model.predict(frame), whole.labels)
    np.testing.assert_allclose(model.predict_proba(frame), whole.confidences, rtol=1e-9)
    assert model.predict(frame[:0]).shape == (0, whole.labels.shape[1])


def test_predicting_takes_little_more_memory_than_its_answer(monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_ONCE", 500)
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(40, 5)), rng.normal(size=(20_000, 5))
    model = lm.RareLabelClassifier(parts=["logistic", "forest"], resampling=None)
    model.fit(X, X @ rng.normal(size=(5, 40)) > 1)
    tracemalloc.start()
    answer = model.predict_proba(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * answer.nbytes


def test_a_model_that_lacks_the_end_of_an_array_is_refused_or_predicts_as_before(tmp_path):
    data, path = make_rules(120, 0), tmp_path / "model"
    model = lm.RareLabelClassifier(parts=list(selection.PARTS), resampling=None).fit(data)
    lm.save_model(model, path)
    with zipfile.ZipFile(path) as archive:
        manifest, arrays = (
            archive.read("manifest.json"),
            dict(np.load(io.BytesIO(archive.read("arrays.npz")))),
        )
    expected, misled = model.predict_proba(data), []
    for name, array in arrays.items():
        with zipfile.ZipFile(path, "w") as archive:
            np.savez(packed := io.BytesIO(), **arrays | {name: array[:-1]})
            archive.writestr("manifest.json", manifest)
            archive.writestr("arrays.npz", packed.getvalue())
        try:
            opened = lm.load_model(path)
        except lm.DataError:
            continue
        if not np.array_equal(opened.predict_proba(data), expected):
            misled.append(name)
    assert misled == []


def test_folds_of_very_many_labels_share_out_each(monkeypatch):
    monkeypatch.setattr("lcos_meka.folds.dealing._MOST_LABELS_TO_ITERATE", 10)
    Y = long_tail(Shape(rows=600, words=50, labels=40, tags_a_row=2, length=10))[0].Y
    counts = np.array([Y[test].sum(axis=0) for _, test in folds.stratified_folds(Y, 3, 0)])
    assert np.ptp(counts, axis=0).mean() < 2.5 and counts.sum() == Y.sum()


def test_the_network_finds_the_same_pairs_in_batches(monkeypatch):
    rng = np.random.default_rng(0)
    first = rng.random((800, 5)) < [0.3, 0.3, 0.2, 0.1, 0.1]
    Y = np.hstack([first, first & (rng.random(first.shape) < 0.8)])
    order = np.argsort(Y[:, 0])  # As in a file that is sorted by a label.
    X = first + rng.normal(size=first.shape)
    monkeypatch.setattr(network, "_LABELS_A_BATCH", 4)
    assert network._batch_count(Space(Y), Y.shape[1]) == 3
    correlation = lm.LCOS().fit(X[order], Y[order]).correlation_
    assert correlation.argmax(axis=1).tolist() == [5, 6, 7, 8, 9, 0, 1, 2, 3, 4]
