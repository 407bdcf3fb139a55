import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multioutput import MultiOutputClassifier
from support import ENGLISH, tickets

import lcos_meka as lm
from lcos_meka.data.matrices import dense
from lcos_meka.features.step import FeatureStep

LABELS = ["billing", "fault"]
SCRIPTS = {
    "English": (ENGLISH, " "),
    "Hindi": (("किताब", "कुत्ता", "मैं वह आज कल घर में बहुत अच्छा नहीं"), " "),
    "Korean": (("환불해주세요", "고장났어요", "안녕 오늘 주문 정말 빨리 배송 상품 다시 감사"), " "),
    "Chinese": (("请退款", "坏掉了", "你好 今天 订单 非常 快递 商品 再次 谢谢 客服"), ""),
    "emoji": (("💰", "💥", ENGLISH[2]), " "),
    "SMILES": (("C(=O)O", "c1ccccc1", "CC CCN C(C) OC S CCCC N(C) CO Cl"), ""),
}


def f1(model, frame):
    return f1_score(frame[LABELS], model.predict(frame), average="macro")


@pytest.mark.parametrize("script", SCRIPTS)
def test_text_is_learned_in_every_script(script):
    training, test = (tickets(200, seed, *SCRIPTS[script]) for seed in (0, 1))
    assert f1(lm.LinearSVM().fit(lm.load(training, labels=LABELS, text=["body"])), test) > 0.9


def test_a_stem_is_found_under_an_ending_that_training_lacked():
    training = tickets(200, 0, ("возвратом", "сломанный", "я мы заказ сегодня очень снова привет да нет"))
    model = lm.LogisticClassifier().fit(lm.load(training, labels=LABELS))
    confidences = model.predict_proba(["заказ возврата", "заказ сломалась"])
    assert confidences.argmax(axis=0).tolist() == [0, 1] and np.ptp(confidences, axis=0).min() > 0.1


@pytest.mark.parametrize(
    "model",
    [
        lm.MLkNN(),
        lm.COCOA(random_state=0),
        lm.LDAML(lm.LinearSVM(), random_state=0),
        lm.ResamplingEnsemble(lm.LinearSVM(), n_estimators=3, random_state=0),
        lm.TunedThresholds(MultiOutputClassifier(LogisticRegression(C=30)), random_state=0),
        lm.ResampledClassifier(lm.MulanClassifier("BR", "FastSMO"), "lcos", random_state=0),
        lm.MekaClassifier("BR"),
    ],
    ids=lambda model: type(model).__name__,
)
def test_every_kind_of_learner_takes_text(model):
    assert f1(model.fit(lm.load(tickets(200), labels=LABELS)), tickets(150, seed=1)) > 0.7


def test_terms_come_from_the_training_rows_alone():
    data = lm.load(pd.concat([tickets(80), tickets(40, 1, ("zebra", "yak", ENGLISH[2]))]), labels=LABELS)
    step = FeatureStep.fitted_to(data[:80])
    names = [column.name for column in step.columns]
    assert "body:refund" in names and not [name for name in names if "zeb" in name]
    np.testing.assert_array_equal(dense(step.made(data))[100], dense(step.made(data[100:101]))[0])


def test_dates_lists_and_large_categories_are_learned_and_saved(tmp_path):
    rng = np.random.default_rng(0)
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(1500, size=900), "D")
    casts, towns = rng.integers(40, size=(900, 3)), rng.integers(70, size=900)
    frame = pd.DataFrame(
        {
            "day": days.strftime("%d/%m/%Y"),
            "cast": [
                ", ".join(f"Actor {chr(65 + n % 26)}{chr(97 + n // 26)}" for n in cast) for cast in casts
            ],
            "town": [f"T{town}" for town in towns],
        }
    )
    Y = np.column_stack([days.day_of_week >= 5, (casts < 3).any(axis=1), towns < 15])
    lm.save_model(lm.LinearSVM().fit(frame[:700], Y[:700]), tmp_path / "model")
    labels = lm.load_model(tmp_path / "model").predict(frame[700:])
    assert np.all(f1_score(Y[700:], labels, average=None) > 0.85)


def test_a_resampled_table_keeps_its_columns_and_its_text_counts():
    data = lm.load(tickets(200), labels=LABELS)
    sampler = lm.MLSMOTE(random_state=0)
    more = sampler.resample(data)
    assert [column.name for column in more.columns] == ["body", *LABELS] and len(more) > 200
    texts = data.texts(data.text_columns[0])
    assert all("broken" in text for text in texts[sampler.parents_[200:]].ravel())


def test_python_takes_texts_tags_and_records():
    frame = tickets(150)
    tags = frame[LABELS].dot(pd.Series(["billing|", "fault|"], LABELS)).str.rstrip("|")
    for texts in (frame["body"], frame["body"].tolist()):
        model = lm.LinearSVM().fit(texts, tags)
        assert model.label_names_ == LABELS
        assert model.predict(["thanks it is broken", "please refund order"]).tolist() == [[0, 1], [1, 0]]
    model = lm.LinearSVM().fit(frame[["body"]], tags)
    assert model.predict({"body": "hello please refund"}).tolist() == [[1, 0]]


def test_labels_are_matched_by_name():
    training, test = tickets(150), tickets(100, seed=1)
    model = lm.LinearSVM().fit(training[["body"]], training[LABELS])
    assert model.score(test[["body"]], test[LABELS[::-1]]) == model.score(test[["body"]], test[LABELS]) > 0.9
