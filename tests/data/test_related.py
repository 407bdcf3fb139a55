"""Which rows are related is found once, every fold asks it, and it travels with the rows."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from scipy.signal import lfilter
from sklearn.metrics import average_precision_score, f1_score
from sklearn.preprocessing import StandardScaler
from typer.testing import CliRunner

import lcos_meka as lm
from lcos_meka.classifiers.cutoffs import best_f1_thresholds
from lcos_meka.cli.app import app
from lcos_meka.data.kinship.bursts import come_in_bursts
from lcos_meka.features.step import encoded
from lcos_meka.folds.related import kinship_of
from lcos_meka.folds.splitting import fold_groups, fold_notes, folds_of

THRICE = np.random.default_rng(0).permutation(np.arange(250).repeat(3))
WORDS = [a + b + c for a in "bdfgklmnpr" for b in "aeiou" for c in ("lo", "ma", "ni", "ru")]


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def noise(rng, n_rows, share=0.25):
    return (rng.random((n_rows, 3)) < share) * 1


def parted(data, same):
    """The share of test rows that have a row with the same value of `same` among their training rows."""
    return sum(np.isin(same[test], same[training]).sum() for training, test in folds_of(data, 5, 0)) / len(
        data
    )


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def retyped(rng, tokens, length, rate, between):
    rows = rng.choice(tokens, (250, length))[THRICE]
    rows = np.where(rng.random(rows.shape) < rate, rng.choice(tokens, rows.shape), rows)
    return pd.DataFrame({"said": [between.join(row) for row in rows], "age": rng.integers(18, 90, len(rows))})


def mistyped(rng):
    X = rng.normal(size=(250, 8))[THRICE]
    X[np.arange(750), rng.integers(8, size=750)] *= 10
    return X


COPIES = {
    "rounding": lambda rng: rng.normal(size=(250, 3))[THRICE] + rng.integers(-2, 3, (750, 3)) / 1000,
    "measured again": lambda rng: rng.normal(size=(250, 20))[THRICE] + rng.normal(0, 0.25, (750, 20)),
    "a mistyped cell": mistyped,
    "a survey": lambda rng: rng.integers(5, size=(250, 7))[THRICE],
    "yes or no": lambda rng: rng.integers(2, size=(250, 13))[THRICE],
    "wide and sparse": lambda rng: (rng.random((250, 400)) < 0.05)[THRICE] ^ (rng.random((750, 400)) < 0.003),
    "text": lambda rng: retyped(rng, WORDS, 15, 0.05, " "),
    "sequences": lambda rng: retyped(rng, list("ACDEFGHIKLMNPQRSTVWY"), 60, 0.05, ""),
}


@pytest.mark.parametrize("kind", COPIES)
def test_near_copies_stay_in_one_fold(rng, kind):
    data = lm.Dataset.from_arrays(COPIES[kind](rng), noise(rng, 250)[THRICE])
    assert parted(data, THRICE) < 0.01 and 200 < fold_groups(data).max() < 260
    assert parted(data.with_independent_rows(), THRICE) > 0.9


def test_copies_are_found_among_more_rows_than_are_compared_at_once(rng):
    source = np.r_[np.arange(20_000), np.arange(30)]
    few = lm.Dataset.from_arrays(rng.normal(size=(20_000, 8))[source], noise(rng, 20_030))
    assert fold_groups(few).tolist() == source.tolist()
    source = rng.permutation(np.arange(5000).repeat(3))
    X = rng.normal(size=(5000, 12))[source] + rng.normal(0, 0.05, (15_000, 12))
    assert parted(lm.Dataset.from_arrays(X, noise(rng, 15_000)), source) < 0.01


@pytest.mark.parametrize("n_rows", [300, 3000])
@pytest.mark.parametrize("draw", ["normal", "lognormal", "standard_cauchy", "random"])
@pytest.mark.parametrize("n_columns", [3, 30])
def test_independent_rows_are_left_alone_even_if_sorted_by_labels_or_a_feature(rng, n_rows, draw, n_columns):
    X = getattr(rng, draw)(size=(n_rows, n_columns))
    Y = X[:, :3] + X.std() * rng.normal(0, 0.01, (n_rows, 3)) > np.quantile(X, 0.8)
    for order in (np.arange(n_rows), np.lexsort(Y.T), np.argsort(X[:, 0])):
        assert len(np.unique(kinship_of(lm.Dataset.from_arrays(X[order], Y[order])).groups)) > 0.98 * n_rows


@pytest.mark.parametrize(
    ("n_rows", "n_values", "n_columns"), [(2000, 4, 7), (500, 5, 6), (3000, 2, 16), (800, 10, 4)]
)
def test_answers_that_are_equal_by_chance_are_no_copies(rng, n_rows, n_values, n_columns):
    X = rng.integers(n_values, size=(n_rows, n_columns))
    assert fold_groups(lm.Dataset.from_arrays(X, noise(rng, n_rows))) is None


def test_categories_and_clusters_are_no_copies_unless_each_has_one_set_of_labels(rng):
    kinds = rng.integers(40, size=2000)
    one_hot = np.hstack([np.eye(8)[kinds % 8], np.eye(5)[kinds % 5], rng.normal(size=(2000, 2))])
    clusters = rng.normal(size=(40, 12))[kinds] + rng.normal(0, 0.1, (2000, 12))
    Y = noise(rng, 40)[kinds]
    assert fold_groups(lm.Dataset.from_arrays(one_hot, Y)) is None
    assert fold_groups(lm.Dataset.from_arrays(clusters, Y ^ noise(rng, 2000, 0.1))) is None
    assert parted(lm.Dataset.from_arrays(clusters, Y), kinds) == 0


def recording(rng):
    X = lfilter([0.2], [1, -0.98], rng.normal(size=(1500, 10)), axis=0)
    run = np.cumsum(rng.random(1500) < 1 / 25)
    return lm.Dataset.from_arrays(X, noise(rng, run[-1] + 1, 0.3)[run]), run


def test_a_recording_is_tested_in_blocks_and_not_trained_on_beside_them(rng):
    data, run = recording(rng)
    assert parted(data, run) < 0.1 < 0.9 < parted(data.with_independent_rows(), run)
    assert "file's order" in fold_notes(data)[0]
    for training, test in folds_of(data, 5, 0):
        assert np.abs(training[:, None] - test).min() > 10
    assert sum(map(len, lm.stratified_split(data, random_state=0))) == 1500
    assert len(folds_of(data, 30, 0)) == 30 > fold_groups(data).max() + 1


@pytest.fixture
def reports(rng):
    """Shuffled, over two years, with labels that come in bursts of a fortnight."""
    day = rng.integers(0, 700, 1500)
    frame = pd.DataFrame(rng.normal(size=(1500, 4)).round(3), columns=list("abcd")).assign(
        seen=pd.Timestamp("2021-01-01") + pd.to_timedelta(day, "D"),
        born=pd.Timestamp("1950-01-01") + pd.to_timedelta(rng.integers(0, 20_000, 1500), "D"),
    )
    frame[["y0", "y1", "y2"]] = noise(rng, 51)[day // 14]
    return frame.assign(y2=(frame["born"] < "1965") * 1)


def test_a_date_with_bursts_gives_blocks_and_is_not_learned_from_but_a_birthday_is(reports):
    data = lm.load(reports, "y*")
    assert "'seen'" in fold_notes(data)[0]
    names = encoded(data).feature_names
    assert {"born:days", "seen:weekday"} <= set(names) and not {"seen:days", "seen:season_sin"} & set(names)
    assert "seen:days" in encoded(data.with_independent_rows()).feature_names


def test_bursts_that_are_faint_in_each_label_show_in_all_together_and_chance_shows_none(rng):
    faint = rng.normal(size=(100, 12)).repeat(5, axis=0) + 2 * rng.normal(size=(500, 12)) > 1.5
    assert come_in_bursts(faint) and sum(come_in_bursts(label[:, None]) for label in faint.T) < 2
    alike = (rng.normal(size=(200, 1)) + 0.3 * rng.normal(size=(200, 6)) > 0.8 for _ in range(200))
    assert sum(map(come_in_bursts, alike)) <= 1


@pytest.mark.parametrize("time", ["seen", "step"])
def test_with_time_only_later_rows_are_tested_and_no_place_in_time_is_learned(reports, time):
    reports["step"] = (reports["seen"] - reports["seen"].min()).dt.days / 2
    data = lm.load(reports, "y*", time=time, independent_rows=True, ignore=[] if time == "step" else "step")
    folds = folds_of(data, 4, 0)
    assert all(data.times[training].max() < data.times[test].min() for training, test in folds)
    assert len(folds[-1][0]) + len(folds[-1][1]) == 1500
    training, test = lm.stratified_split(data)
    assert training.times.max() < test.times.min() and abs(len(test) - 300) < 10
    assert not {"step", "seen:days"} & set(encoded(data).feature_names)


def test_every_model_that_draws_folds_takes_time_and_predicts_rows_without_it(reports):
    reports = reports[:400].assign(step=np.arange(400)[::-1] // 3)
    data = lm.load(reports, "y*", time="step")
    auto = lm.RareLabelClassifier(resampling=None)
    for model in (auto, lm.TunedThresholds(), lm.ResamplingEnsemble(n_estimators=3)):
        with pytest.warns(lm.LcosMekaWarning, match="earlier by 'step'"):
            model.fit(data)
        assert f1_score(reports["y2"], model.predict(reports.drop(columns="step"))[:, 2]) > 0.6
    assert np.isnan(auto.oof_labels_[-130:]).all() and not np.isnan(auto.oof_labels_[:260]).any()


def test_a_study_in_time_trains_on_earlier_rows_alone(reports, tmp_path):
    reports.to_csv(tmp_path / "all.csv", index=False)
    entry = {"path": tmp_path / "all.csv", "labels": "y*", "time": "seen"}
    study = {"datasets": [entry], "samplers": ["none"], "learners": ["LinearSVM"], "folds": 4}
    results = lm.run_study(study, tmp_path / "out")
    assert results.table["training_rows"].tolist() == pytest.approx([500, 750, 1000, 1250], abs=5)
    assert "1 \N{MULTIPLICATION SIGN} 4 forward" in (tmp_path / "out" / "report.html").read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({"seen": lambda frame: frame["seen"].mask(frame.index == 4)}, {}, "no time in 1 row.*row 5"),
        ({"seen": "spring"}, {}, "neither dates nor numbers"),
        ({"seen": 7}, {}, "1 different time"),
        ({}, {"groups": "born"}, "--time and --groups"),
    ],
)
def test_a_time_that_cannot_order_the_rows_is_refused(reports, change, options, cause):
    with pytest.raises(lm.DataError, match=cause):
        lm.stratified_split(lm.load(reports.assign(**change), "y*", time="seen", **options))


@pytest.mark.parametrize("ending", ["csv", "arff", "parquet"])
@pytest.mark.parametrize("option", ["groups", "time"])
def test_groups_and_time_survive_split_resample_and_encode(reports, tmp_path, ending, option):
    reports = reports.drop(columns=["seen", "born"]).assign(ward=np.arange(1500) % 40)
    reports.to_csv(tmp_path / "all.csv", index=False)
    a, b, more = (tmp_path / f"{name}.{ending}" for name in ("a", "b", "more"))
    command("split", tmp_path / "all.csv", "--labels", "y*", f"--{option}", "ward", "--train", a, "--test", b)
    command("resample", a, "--labels", "y*", "--sampler", "mlros", "--set", "minority_labels=all", "-o", more)
    command("encode", a, "--labels", "y*", "-o", tmp_path / "out")
    training = lm.load(a, "y*")
    wards = training.texts(next(column for column in training.columns if column.name == "ward"))
    for path in (a, more, tmp_path / "out" / "a.arff"):
        data = lm.load(path, "y*")
        assert data.feature_names == list("abcd")
        assert not any(
            set(wards[rows[rows < len(wards)]]) & set(wards[test]) for rows, test in folds_of(data, 3, 0)
        )


def test_listed_groups_are_refused_once_the_rows_have_changed_and_go_when_the_file_is_written_anew(
    rng, tmp_path
):
    data, path = lm.Dataset.from_arrays(rng.normal(size=(750, 3)), noise(rng, 750)), tmp_path / "out.csv"
    lm.save(data.with_groups(THRICE), path)
    assert parted(lm.load(path, -3), THRICE) == 0
    pd.read_csv(path)[::-1].to_csv(path, index=False)
    with pytest.raises(lm.DataError, match=r"folds\.json.*have changed"):
        lm.load(path, -3)
    lm.save(data, path)
    assert lm.load(path, -3).groups is None


def test_copies_of_a_text_survive_encode(rng, tmp_path):
    COPIES["text"](rng).join(pd.DataFrame(noise(rng, 250)[THRICE]).add_prefix("y")).to_csv(tmp_path / "d.csv")
    command("encode", tmp_path / "d.csv", "--labels", "y*", "-o", tmp_path / "out")
    assert parted(lm.load(tmp_path / "out" / "d.arff"), THRICE) < 0.01
    assert parted(lm.load(tmp_path / "out" / "d.arff", independent_rows=True), THRICE) > 0.9


@pytest.mark.parametrize("way", ["pipeline", "shuffled"])
def test_a_samplers_arrays_set_no_estimate_on_added_rows(rng, way):
    X, Y = rng.normal(size=(400, 8)), noise(rng, 400, [0.4, 0.07, 0.06])
    sampler, model = lm.MLSMOTE(random_state=0), lm.RareLabelClassifier(parts=["kernel"], resampling=None)
    if way == "pipeline":
        order = np.arange(len(sampler.fit_resample(X, Y)[1]))
        make_pipeline(sampler, StandardScaler(), model).fit(X, Y)
    else:
        more = sampler.fit_resample(X, Y)
        order = rng.permutation(len(more[1]))
        model.fit(*(part[order] for part in more))
    probabilities = model.oof_probabilities_[np.argsort(order)]
    assert len(order) > 420 and np.isnan(probabilities[400:]).all()
    assert average_precision_score(Y[:, 1:], probabilities[:400, 1:]) < 0.2


def test_taught_rows_keep_their_weight_in_a_pipeline(rng):
    X = rng.normal(size=(150, 4))
    Y, sampler = X[:, :2] > 0.8, lm.TaughtSampler(lm.MLkNN(), row_weight=30, random_state=0)
    piped = make_pipeline(sampler, lm.LinearSVM()).fit(X, Y).predict_proba(X)
    rows = sampler.resample(lm.Dataset.from_arrays(X, Y))
    np.testing.assert_allclose(piped, lm.LinearSVM().fit(rows).predict_proba(X))
    unweighted = lm.LinearSVM().fit(rows.X, rows.Y, sample_weight=np.ones(len(rows)))
    assert np.abs(piped - unweighted.predict_proba(X)).max() > 0.05


@pytest.mark.parametrize("wrapper", [lm.TunedThresholds, lm.ResamplingEnsemble])
def test_thresholds_heed_row_weights(rng, wrapper):
    """Of the rows without a label, one in twenty was kept."""
    X = rng.normal(size=(12_000, 4))
    Y = X[:, :2] + rng.normal(size=(12_000, 2)) > 2.4
    kept = np.flatnonzero(Y[:6000].any(axis=1) | (rng.random(6000) < 0.05))
    model = wrapper(lm.LogisticClassifier(), objective="hamming_loss", random_state=0)
    predicted = model.fit(X[kept], Y[kept], np.where(Y[kept].any(axis=1), 1, 20)).predict(X[6000:])
    assert predicted.any() and np.mean(predicted != Y[6000:]) < 1.2 * Y.mean()


def test_evaluate_scores_without_training_rows_and_leaves_fresh_ones_alone(rng, tmp_path):
    frame = pd.DataFrame(rng.normal(size=(1200, 6)).round(3)).add_prefix("x")
    frame[["y0", "y1", "y2"]] = noise(rng, 1200)
    for name, rows in {"old": frame[:400], "new": frame[400:], "mixed": frame[200:]}.items():
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
    learner = "--learner", "FastMLkNN(k_neighbors=1)", "--sampler", "none"
    command("train", tmp_path / "old.csv", "--labels", "y*", *learner, "-o", tmp_path / "model")
    new, mixed = (
        command("evaluate", tmp_path / "model", tmp_path / f"{n}.csv", "--json") for n in ("new", "mixed")
    )
    assert json.loads(new.stdout)["rows"] == 800 and "trained on" not in new.stderr
    assert 660 < json.loads(mixed.stdout)["rows"] < 750 and "trained on" in mixed.stderr
    command("evaluate", tmp_path / "model", tmp_path / "mixed.csv", "-o", tmp_path / "out")
    assert (
        min(
            map(int, re.findall(r"Row (\d+)", (tmp_path / "out" / "report.html").read_text(encoding="utf-8")))
        )
        > 200
    )


def test_mekas_cross_validation_keeps_groups_whole(rng):
    X = rng.normal(size=(250, 8))[THRICE] + rng.normal(0, 0.3, (750, 8))
    data = lm.Dataset.from_arrays(X, noise(rng, 250)[THRICE])
    model = lm.MekaClassifier("BR", "-W weka.classifiers.lazy.IBk")
    parted_f1, whole_f1 = (
        model.cross_validate(rows, folds=5).measures["F1 (micro averaged)"]
        for rows in (data, data.with_groups(THRICE))
    )
    assert whole_f1 < 0.4 < 0.7 < parted_f1


def test_pcut_is_calibrated_on_original_rows(rng):
    X = rng.normal(size=(1600, 8))
    Y = X[:, :4] + 0.6 * rng.normal(size=(1600, 4)) > [1.4, 1.7, 1.8, 2]
    learner = lm.MekaClassifier("BR", "-W Logistic", threshold="PCut1")
    model = lm.ResampledClassifier(learner, lm.TaughtSampler("Logistic"), random_state=0).fit(
        X[:600], Y[:600]
    )
    assert model.predict(X[600:]).mean() == pytest.approx(Y[:600].mean(), rel=0.1)


def test_thresholds_that_are_set_on_training_rows_pass_over_added_ones():
    data = lm.make_imbalanced(200, random_state=0)
    more = lm.MLSMOTE(random_state=0).resample(data)
    model = lm.COCOA(random_state=0).fit(more)
    of_originals, of_all = (
        best_f1_thresholds(model._scores(rows.X), rows.Y, rows.weights) for rows in (data, more)
    )
    assert model.thresholds_ == pytest.approx(of_originals) and model.thresholds_ != pytest.approx(of_all)


@pytest.mark.parametrize(
    "cells", ["0:59:58 1:00:01 10:00:00", "9,5 10,25 100", "28/02/2021 01/03/2021 13/01/2022"]
)
def test_a_time_is_read_as_people_write_it(tmp_path, cells):
    lines = (f"{when};{x};{x % 2}" for x, when in enumerate(cells.split()))
    (tmp_path / "d.csv").write_text("\n".join(["when;x;y", *lines]), encoding="utf-8")
    assert np.all(np.diff(lm.load(tmp_path / "d.csv", "y", time="when").times) > 0)


def test_spaces_around_a_group_do_not_count_and_rows_without_one_are_apart():
    frame = pd.DataFrame({"ward": ["a", "a ", "b", "", ""], "x": [1, 2, 2, 3, 1], "y": [0, 1, 0, 1, 1]})
    assert lm.load(frame, "y", groups="ward").groups.tolist() == [0, 0, 1, 2, 3]
