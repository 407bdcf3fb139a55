"""A user's Pipeline that picks its own columns gets the user's table, inside every wrapper."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from support import tickets

import lcos_meka as lm

pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
WRAPPERS = {
    "alone": lm.make_learner,
    "resampled": lambda own: lm.ResampledClassifier(own, "mlsol", random_state=0),
    "thresholds": lambda own: lm.TunedThresholds(lm.ResampledClassifier(own, "mlros"), random_state=0),
    "ensemble": lambda own: lm.ResamplingEnsemble(own, n_estimators=3, random_state=0),
    "taught": lambda own: lm.TaughtClassifier(own, "Logistic"),
}
_RNG = np.random.default_rng(0)
TEXTS = tickets(600)
X = pd.DataFrame(
    {
        "customer_id": np.arange(600) + 1000,
        "age": _RNG.normal(45, 12, 600).round(1),
        "region": _RNG.choice(["north", "south", "east", "coast"], 600),
        "body": TEXTS.body,
        "member": _RNG.random(600) < 0.3,
        "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(_RNG.integers(900, size=600), "D"),
    }
)
Y = np.column_stack(
    [
        X.region.isin(["south", "coast"]),
        X.age > 58,
        TEXTS.fault,
        X.day.dt.day_of_week > 4,
        X.member & (X.age > 35),
    ]
)


def is_weekend(days):
    return (days.dt.weekday > 4).to_frame()


def pipeline(*steps):
    return make_pipeline(*steps, OneVsRestClassifier(LogisticRegression(C=100, max_iter=500)))


def lowest_f1(model, X, Y):
    model = pickle.loads(pickle.dumps(model.fit(X[:400], Y[:400] * 1)))
    return f1_score(Y[400:] * 1, model.predict(X[400:]), average=None).min()


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("key", [str, X.columns.get_loc], ids=["by name", "by position"])
def test_every_kind_of_column_arrives_as_it_was(wrapper, key):
    columns = make_column_transformer(
        (OneHotEncoder(), [key("region")]),
        (StandardScaler(), [key("age"), key("member")]),
        (TfidfVectorizer(), key("body")),
        (FunctionTransformer(is_weekend), key("day")),
    )
    assert lowest_f1(WRAPPERS[wrapper](pipeline(columns)), X, Y) > 0.8


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_vectoriser_gets_the_texts(wrapper):
    model = WRAPPERS[wrapper](pipeline(TfidfVectorizer()))
    assert lowest_f1(model, TEXTS.body.tolist(), TEXTS[["billing", "fault"]].to_numpy()) > 0.9
    with pytest.raises(lm.DataError, match="takes one column of texts"):
        model.fit(X, Y)


def test_ldaml_adds_its_topics_after_the_users_columns():
    columns = make_column_transformer((OneHotEncoder(), ["region"]), remainder=StandardScaler())
    assert lowest_f1(lm.LDAML(pipeline(columns), random_state=0), X[["age", "region"]], Y[:, :2]) > 0.8


def test_an_array_stays_an_array_with_its_own_codes():
    codes = np.column_stack([X.age, X.region.map({"north": 10, "south": 20, "east": 30, "coast": 40})])
    first = FunctionTransformer(lambda cells: cells[:, :1] / 10)
    columns = make_column_transformer((first, [0]), (OneHotEncoder(categories=[[10, 20, 30, 40]]), [1]))
    model = lm.TunedThresholds(pipeline(columns), categorical_features=[1], random_state=0)
    assert f1_score(Y[:, :2], model.fit(codes, Y[:, :2]).predict(codes), average=None).min() > 0.9
