"""The feature step is written in two languages. These tests hold them equal."""
# ruff: noqa: RUF001

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcos_meka import load
from lcos_meka.data.matrices import dense
from lcos_meka.features.step import FeatureStep
from lcos_meka.java.instances import java_message, to_java
from lcos_meka.java.jvm import java_class
from lcos_meka.messages.features import input_table, step_fields
from lcos_meka.schema.inputs import new_rows

SCRIPTS = [
    "The QUICK brown_fox, naïve café's 12.5%",
    "Straße ẞ İstanbul ı ΟΔΥΣΣΕΥΣ ς ﬁ Ǆ ǅ",
    "Ошибка при ОПЛАТЕ счёта",
    "हिन्दी में शिकायत है क्या",
    "ภาษาไทยไม่มีช่องว่าง",
    "注文がキャンセルされました 订单取消 ｶﾀｶﾅ ＡＢＣ１２３",
    "한국어 주문 취소 한",
    "مرحبًا بالعالم ٣٤ שָׁלוֹם",
    "ok 👍🏽 👨‍👩‍👧 ❤️ 🇩🇪 ?! ‼ ½ x² e\u0301",
    "a\u00a0b\u2009c\u3000d\x1ce\x85f\tg\nh\u200bi\u200cj",
    "𝐁𝐨𝐥𝐝 𐐀𐐨 𠮷野家 ᎠᏸᲐ",
]
PIECES = sorted({*"".join(SCRIPTS), *" ".join(SCRIPTS).split()})
TEXTS = st.lists(st.sampled_from([*PIECES, *" " * 100]), max_size=30).map("".join)
MOMENTS = st.datetimes(pd.Timestamp("1985-01-01").to_pydatetime(), pd.Timestamp("2060-01-01").to_pydatetime())
DATE_FORMS = [
    "%Y-%m-%d",
    "%Y-%m",
    "%Y/%m/%d %H:%M",
    "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%dT%H:%M:%SZ",
    "%Y-%m-%d %H:%M:%S+05:30",
    "%Y-%m-%dT%H:%M:%S.250-0800",
    "%d.%m.%Y",
    "%d/%m/%Y %H:%M:%S",
    "%m/%d/%Y %I:%M %p",
    "%m/%d/%y",
    "%d %b %Y",
    "%d-%b-%y",
    "%B %d, %Y",
    "%a, %d %b %Y %H:%M:%S +0200",
    "%a %b %d %H:%M:%S +0000 %Y",
]


class BothSteps:
    def __init__(self, cells, **reading):
        self.cells = cells
        frame = pd.DataFrame({"cell": cells, "on": np.arange(len(cells)) % 2, "off": 0})
        self.data = load(frame, labels=["on", "off"], **reading)
        self.python = FeatureStep.fitted_to(self.data)
        header = input_table(self.data.schema, self.data.label_names)
        fields = step_fields(self.data.features, self.python, header.names, self.data.schema.decimal)
        self.java = java_class("lcosmeka.features.FeatureStep")(java_message(fields))
        self.header = to_java(header)
        self.kinds = {column.made_of for column in self.python.columns}

    def assert_equal_on(self, cells):
        rows = new_rows(pd.DataFrame({"cell": cells}), self.data.schema)
        expected = dense(self.python.encoded(rows).X)
        np.testing.assert_allclose([self._in_java(cell) for cell in cells], expected, atol=1e-9)
        return expected

    def _in_java(self, cell):
        row = java_class("weka.core.DenseInstance")(3)
        row.setDataset(self.header)
        row.setValue(2, cell)
        return np.array(self.java.apply(row))


def drawn(between, n_rows=300):
    rng = np.random.default_rng(0)
    return [between.join(rng.choice(PIECES, 8)) for _ in range(n_rows)]


@pytest.fixture(scope="module", params=["spaced", "unspaced", "list"])
def steps(request):
    if request.param == "list":
        rng, items = np.random.default_rng(0), [piece for piece in PIECES if piece.isalpha()][::5]
        return BothSteps(["|".join(rng.choice(items, 3)) for _ in range(300)])
    texts = drawn(" ") if request.param == "spaced" else ["".join(text.split()) for text in drawn("")]
    return BothSteps(texts, text="cell")


def test_java_makes_pythons_numbers_of_the_training_texts_and_a_long_one(steps):
    assert steps.kinds in ({"words", "characters"}, {"values"})
    cells = [*steps.cells[:100], " ".join(SCRIPTS * 9), *SCRIPTS]
    assert (steps.assert_equal_on(cells)[:100] > 0).any(axis=1).all()


@given(st.lists(TEXTS, min_size=1, max_size=6), st.sampled_from([" ", "|", "' | ['"]))
def test_java_makes_pythons_numbers_of_any_mixture_of_scripts(steps, texts, between):
    steps.assert_equal_on([*texts, between.join(texts)])


@pytest.fixture(scope="module", params=DATE_FORMS)
def dated(request):
    moments = pd.date_range("2019-01-13 07:30", periods=60, freq="997h")
    return request.param, BothSteps(
        list(np.random.default_rng(0).permutation(moments.strftime(request.param)))
    )


@given(st.lists(MOMENTS, min_size=1, max_size=4))
def test_java_reads_dates_as_python_does(dated, moments):
    form, steps = dated
    assert not np.isnan(steps.assert_equal_on([moment.strftime(form) for moment in moments])).any()
    assert steps.kinds == {"date"}
