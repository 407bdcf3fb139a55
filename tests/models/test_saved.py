import json
import pickle
import zipfile

import numpy as np
import pytest
from support import mixed

import lcos_meka as lm
from lcos_meka._utils.state import KINDS
from lcos_meka.models import saved as model_format
from lcos_meka.neighbors.encoder import Encoder


@pytest.fixture
def saved(tmp_path):
    lm.save_model(lm.LinearSVM().fit(mixed(60)), tmp_path / "my.model")
    return tmp_path / "my.model"


def edit(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(manifest := json.loads(members["manifest.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


def state(manifest):
    return manifest["model"]["linear-svm"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m.update(version=99), "version 99.*Upgrade"),
        (lambda m: state(m).pop("coef_"), "lacks 'coef_'"),
        (lambda m: state(m).pop("C"), "not a whole"),
        (lambda m: state(m).update(coef_=state(m)["intercept_"]), "not a whole"),
        (lambda m: m.update(model={"os:system": {}}), "'os:system', which this release does not know"),
        (lambda m: m.update(model=[1]), "holds no classifier"),
        (lambda m: m.update(columns=None), "not a whole"),
    ],
)
def test_a_damaged_manifest_gives_a_message(saved, change, cause):
    edit(saved, change)
    with pytest.raises(lm.DataError, match=cause):
        lm.load_model(saved)


def test_damaged_bytes_give_a_message_or_the_same_model(saved):
    content, data, rng = saved.read_bytes(), mixed(60), np.random.default_rng(0)
    expected, refused = lm.load_model(saved).predict_proba(data), 0
    for place in rng.integers(len(content), size=100):
        saved.write_bytes(content[:place] + bytes([content[place] ^ 0xFF]) + content[place + 1 :])
        try:
            np.testing.assert_array_equal(lm.load_model(saved).predict_proba(data), expected)
        except lm.DataError:
            refused += 1
    assert refused > 50


def test_a_model_past_the_limit_is_neither_opened_nor_written(saved, monkeypatch):
    model = lm.load_model(saved)
    monkeypatch.setattr(model_format, "MOST_BYTES", 1000)
    with pytest.raises(lm.DataError, match="limit for a model"):
        lm.load_model(saved)
    with pytest.raises(lm.DataError, match="limit for a model"):
        lm.save_model(model, saved.with_name("other"))
    assert list(saved.parent.iterdir()) == [saved]


def test_only_declared_state_is_saved(tmp_path):
    model = lm.LinearSVM().fit(mixed(60))
    model._cache = object()
    lm.save_model(model, tmp_path / "my.model")
    assert not hasattr(lm.load_model(tmp_path / "my.model"), "_cache")


def test_a_private_rename_and_a_new_parameter_break_no_file_or_pickle(saved, monkeypatch):
    pickled = pickle.dumps(lm.load_model(saved))
    monkeypatch.setattr(Encoder, "_state", Encoder._state | {"offset": "_renamed"})
    monkeypatch.setattr(lm.LinearSVM, "_added", lm.LinearSVM._added | {"newer": "as before"})
    for model in (lm.load_model(saved), pickle.loads(pickled)):
        assert (
            model.newer == "as before"
            and "offset" not in vars(model.encoder_)
            and len(model.encoder_._renamed)
        )


def test_every_parameter_that_the_first_release_lacked_declares_its_old_behaviour():
    from lcos_meka.study.version1 import _DEFAULTS

    for kind, (defaults, unset) in _DEFAULTS.items():
        newer = KINDS[kind]().get_params(deep=False).keys() - {
            *defaults,
            *unset.split(),
            "categorical_features",
        }
        assert newer <= KINDS[kind]._added.keys(), kind
