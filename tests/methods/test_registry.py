import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import lcos_meka as lm
from lcos_meka._utils.expressions import parse_value
from lcos_meka.methods.identity import identity
from lcos_meka.methods.models import named_model
from lcos_meka.methods.registry import LEARNERS, WRAPPERS, learner_object
from lcos_meka.samplers.names import SAMPLERS
from lcos_meka.samplers.registry import sampler_object

BR = lm.MulanClassifier("BR")
SPELLED = {
    "Ensemble(BR, samplers=[mlsol])": lm.ResamplingEnsemble(BR, [lm.MLSOL()]),
    "ensemble(br, samplers=[mlsol(k_neighbors=3, sampling_ratio=1), lcos-extended])": (
        lm.ResamplingEnsemble(BR, [lm.MLSOL(1, k_neighbors=3), lm.LCOS.extended()])
    ),
    "Resampled(FastMLkNN, sampler=lcos(k_neighbors=3, minority_labels=[a, 'b, c']))": lm.ResampledClassifier(
        None, lm.LCOS(k_neighbors=3, minority_labels=["a", "b, c"])
    ),
    "LDAML(BR(base_options=-M -C 2), topic_estimator=FastMLkNN(k_neighbors=3, smoothing=2))": lm.LDAML(
        lm.MulanClassifier(base_options="-M -C 2"), topic_estimator=lm.MLkNN(3, 2)
    ),
    "COCOA(learner=LinearSVM)": lm.COCOA(),
    "COCOA(learner=Weka(options='-M'))": lm.COCOA(lm.WekaClassifier(options="-M")),
    "LDAML-IMB(LinearSVM, learner=sklearn.svm:SVC(C=2))": lm.LDAMLIMB(lm.LinearSVM(), learner=SVC(C=2)),
    "meka.classifiers.multilabel.CC(threshold=0.4)": lm.MekaClassifier(
        "meka.classifiers.multilabel.CC", threshold=0.4
    ),
    "Thresholds(sklearn.multiclass:OneVsRestClassifier(sklearn.linear_model:LogisticRegression(C=3)))": (
        lm.TunedThresholds(OneVsRestClassifier(LogisticRegression(C=3)))
    ),
}


@pytest.mark.parametrize("text", SPELLED)
def test_text_makes_the_learner_and_the_learner_its_text(text):
    expected = identity(SPELLED[text])
    assert identity(learner_object(text)) == expected
    assert identity(learner_object(lm.method_text(SPELLED[text]))) == expected


def test_every_name_is_written_back_as_itself():
    assert [lm.method_text(lm.make_sampler(name)) for name in SAMPLERS] == list(SAMPLERS)
    names = [*LEARNERS, *(f"{wrapper}(BR)" for wrapper in WRAPPERS)]
    names[names.index("Mulan")] = "Mulan(method='IBLR_ML')"  # Without a method it is BR.
    assert [lm.method_text(lm.make_learner(name)) for name in names] == names


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a,b", ["a", "b"]),
        ("[a]", ["a"]),
        ("[f(x=1, y=2), none, 3]", ["f(x=1, y=2)", None, 3]),
        ("f(x=1, y=2)", "f(x=1, y=2)"),
        ("{'a': 1, 'b': 2}", {"a": 1, "b": 2}),
        ("TRUE", True),
        ("cuda:0", "cuda:0"),
    ],
)
def test_values(text, value):
    assert parse_value(text) == value


def test_settings_win_over_the_text_and_a_given_seed_stays():
    sampler = lm.make_sampler("LCOS(k_neighbors=3, random_state=9)", {"k_neighbors": 4}, seed=1)
    assert (sampler.k_neighbors, sampler.random_state) == (4, 9)
    assert sampler_object("examples.my_sampler:JitterRare(noise=0)", {"ratio": 2}, 5).__dict__ == {
        "ratio": 2,
        "noise": 0,
        "random_state": 5,
    }


def test_the_base_learner_takes_smos_place_only_where_none_is_named():
    def bases(text):
        parameters = lm.make_learner(text, base_learner="J48").get_params()
        return [
            value
            for name, value in sorted(parameters.items())
            if name.endswith(("base_learner", "classname"))
        ]

    assert bases("LDAML-IMB(CC)") == ["J48", "J48"] and bases("COCOA") == ["J48"]
    assert bases("BR(base_learner=SMO)") == ["SMO"] and bases("LDAML-IMB(LinearSVM)") == []


@pytest.mark.parametrize(
    ("learner", "sampler", "settings", "whole"),
    [
        ("auto", None, {"label_rules": False}, "auto(label_rules=false)"),
        ("BR", None, {"hints": False}, "Taught(BR, hints=false)"),
        ("BR", "taught-classifier", {"hints": False}, "Taught(BR, hints=false)"),
        ("LDAML(BR)", None, {}, "Taught(LDAML(BR))"),
        ("BR", "ensemble", {"n_estimators": 3}, "Ensemble(BR, n_estimators=3)"),
        ("BR", "thresholds(n_folds=4)", {}, "Thresholds(BR, n_folds=4)"),
        ("BR", "mltl", {}, "Resampled(BR, sampler=mltl)"),
        ("Thresholds(BR)", "mltl", {}, "Thresholds(Resampled(BR, sampler=mltl))"),
    ],
)
def test_train_and_compare_make_one_model_of_either_spelling(learner, sampler, settings, whole):
    model = named_model(learner, sampler, settings, 0)
    for text in (whole, lm.method_text(model)):
        assert (
            identity(named_model(text, None, {}, 0)) == identity(lm.make_learner(text, 0)) == identity(model)
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("absent.module:Class", "cannot be imported.*PYTHONPATH"),
        ("sklearn.svm:SVC(CC=1)", "cannot be made"),
        ("sklearn.preprocessing:StandardScaler", "fit and predict"),
        ("Ensemble(BR, samplers=[mlsol(k=3)])", "no MLSOL parameter 'k'"),
        ("LDAML(BR", "brackets"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(lm.ParameterError, match=cause):
        lm.make_learner(text)
