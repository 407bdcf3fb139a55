"""For people who come from python-weka-wrapper3: its objects, and the whole Java toolchain."""

import re

import numpy as np
import pytest
from sklearn.base import clone
from support import assert_beats_a_constant, assert_same_rows, cli, java, mixed

import lcos_meka as lm
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.jvm import java_class
from lcos_meka.java.mulan_classes import CLASSES

DATA = lm.make_imbalanced(500, random_state=0)


def classifier(name, *options):
    lm.start_jvm()
    from weka.classifiers import Classifier

    return Classifier(name, options=list(options))


@pytest.mark.parametrize("name", ["lcos", "mlrus", "remedial+mlros"])
def test_a_sampler_gives_instances_back_with_their_header_and_a_mark(name):
    rows, sampler = mixed().to_instances(), lm.make_sampler(name, seed=0)
    for result in (sampler.resample(rows), sampler.fit_resample(rows)):
        assert type(result) is type(rows) and rows.equal_headers(result) is None
        assert_same_rows(lm.from_instances(result), sampler.resample(mixed()))
    with pytest.raises(lm.DataError, match="resampled"):
        lm.MLkNN().fit(rows).score(result)


@pytest.mark.parametrize(
    "model", [lm.MLkNN(), lm.MekaClassifier("CC"), lm.ResampledClassifier(random_state=0)]
)
def test_a_classifier_takes_instances(model):
    training, test = mixed(), mixed(seed=1)
    expected, model = clone(model).fit(training), clone(model).fit(training.to_instances())
    np.testing.assert_array_equal(model.predict_proba(test.to_instances()), expected.predict_proba(test))
    assert model.score(test.to_instances()) == expected.score(test) > 0


def test_a_classifier_is_a_base_learner_that_is_copied_set_and_saved(tmp_path):
    tree = classifier("weka.classifiers.trees.J48", "-M", "20")
    models = [
        lm.MulanClassifier("BR", tree),
        lm.MulanClassifier().set_params(base_learner=tree),
        lm.MekaClassifier("BR", tree),
        lm.MekaClassifier(
            classifier("meka.classifiers.multilabel.BR", "-W", tree.classname, "--", "-M", "20")
        ),
    ]
    expected, other = (
        lm.MulanClassifier("BR", "J48", o).fit(DATA).predict_proba(DATA) for o in ("-M 20", "")
    )
    assert not np.array_equal(expected, other)
    for model in models:
        lm.save_model(clone(model).fit(DATA), tmp_path / "tree.model")
        np.testing.assert_allclose(lm.load_model(tmp_path / "tree.model").predict_proba(DATA), expected)
    results = lm.compare(DATA.to_instances(), "none", "BR", base_learner=tree, folds=2, repeats=1)
    assert "J48 -C 0.25 -M 20" in results.manifest["learners"]["BR"] and results.failures.empty


def test_cross_validate_gives_the_figures_of_mekas_command_line(tmp_path):
    lm.save(with_labels_first(DATA), tmp_path / "data.arff")
    printed = java("meka.classifiers.multilabel.CC", "-t", tmp_path / "data.arff", "-x", 4, "-verbosity", 3)
    model = lm.MekaClassifier("CC")
    measures = model.cross_validate(DATA, folds=4).measures
    for name in ("Hamming loss", "F1 (macro averaged by label)"):
        (theirs,) = re.findall(rf"{re.escape(name)} +([\d.]+)", printed.stdout)
        assert measures[name] == pytest.approx(float(theirs), abs=0.0005)
    assert not hasattr(model, "label_names_")
    with pytest.raises(lm.DataError, match="resampled"):
        model.cross_validate(lm.LCOS().resample(DATA))


@pytest.mark.parametrize("name", [name.rpartition(".")[2] for name in CLASSES.values()])
def test_any_of_mulans_learners_learns_by_its_class_name_and_is_saved(name, tmp_path):
    model = lm.MulanClassifier(name, "FastSMO", "-C 10").fit(DATA[:300])
    assert isinstance(model.model_.jobject, java_class(f"mulan.classifier.{CLASSES[name.upper()]}"))
    lm.save_model(model, tmp_path / "mulan.model")
    labels, confidences = lm.load_model(tmp_path / "mulan.model").predict_with_confidences(DATA[300:])
    assert_beats_a_constant(DATA.Y[300:], labels, confidences)
    assert confidences.min() >= 0 and confidences.max() <= 1


def test_a_class_name_is_text_too_and_a_papers_learner_keeps_its_set_up():
    model = lm.make_learner("mulan.classifier.lazy.IBLR_ML(k_neighbors=3)")
    assert lm.method_text(lm.MulanClassifier("IBLR_ML")) == "Mulan(method='IBLR_ML')"
    assert not np.array_equal(
        *(m.fit(DATA).predict_proba(DATA) for m in (model, lm.MulanClassifier("iblr_ml")))
    )
    long, short = (lm.MulanClassifier(name, "FastSMO").fit(DATA) for name in ("ClassifierChain", "CC"))
    np.testing.assert_array_equal(long.predict(DATA), short.predict(DATA))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mulan.Nothing", "no Mulan learner"),
        ("java.lang.Object", "no Mulan"),
        ("mulan.classifier.neural.MMPLearner", "only ranks"),
    ],
)
def test_a_class_that_cannot_serve_is_named(name, cause):
    with pytest.raises(lm.LcosMekaError, match=cause):
        lm.MulanClassifier(name).fit(DATA).predict(DATA)


@pytest.mark.parametrize(
    ("options", "base_learner"),
    [
        (["--learner", "BR"], "FastSMO"),
        (["--learner", "BR", "--base-learner", "SMO"], "weka.classifiers.functions.SMO"),
        (["--learner", "BR(base_options='-K RBFKernel')"], "weka.classifiers.functions.SMO"),
    ],
)
def test_train_takes_fastsmo_and_says_so_unless_smo_is_wanted(arff, options, base_learner):
    done = cli("train", arff, "-o", arff.with_suffix(".model"), "--sampler", "none", *options)
    assert lm.load_model(arff.with_suffix(".model")).base_learner == base_learner, done.stderr
    assert ("The base learner is FastSMO" in done.stderr) == (base_learner == "FastSMO")
