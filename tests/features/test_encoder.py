"""With the real all-MiniLM-L6-v2, which is downloaded once."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import lcos_meka as lm
from lcos_meka.features import pretrained
from lcos_meka.features.maker import Cells

SEEN = [
    "dog horse rabbit sheep goat mouse",
    "truck bus bicycle train ship van",
    "apple bread soup rice egg pie",
]
UNSEEN = ["wolf donkey kitten", "tractor motorcycle ferry", "pasta cheese salad"]
FRAMES = ["I saw a {} today", "we talked about the {}", "look at that {}", "this {} is nice", "a {} again"]
LABELS = ["animal", "vehicle"]


def sentences(topics):
    rows = [
        (frame.format(word), int(topic == 0), int(topic == 1))
        for topic, words in enumerate(topics)
        for word in words.split()
        for frame in FRAMES
    ]
    return pd.DataFrame(rows, columns=["said", *LABELS])


@pytest.fixture(scope="module")
def data():
    return lm.load(sentences(SEEN), labels=LABELS, encoder="all-MiniLM-L6-v2")


def test_the_encoder_knows_words_that_training_lacked_and_the_model_names_it(data, tmp_path):
    test = sentences(UNSEEN)
    words_alone = lm.RareLabelClassifier().fit(lm.load(sentences(SEEN), labels=LABELS))
    lm.save_model(lm.RareLabelClassifier().fit(data), tmp_path / "model")
    model = lm.load_model(tmp_path / "model")
    with_encoder, without = (roc_auc_score(test[LABELS], m.predict_proba(test)) for m in (model, words_alone))
    assert with_encoder > max(0.9, without + 0.1)
    assert model.choices_["parts"]["label names"]["alone"] > 0.8
    manifest = json.dumps(json.loads(zipfile.ZipFile(tmp_path / "model").read("manifest.json")))
    assert pretrained.SUGGESTED in manifest and len(data.embeddings.revision) == 40
    assert data.embeddings.revision in manifest and "I saw a" not in manifest


def test_each_text_is_encoded_once_however_many_folds_there_are(data, monkeypatch):
    encoder, asked = pretrained.opened(data.embeddings.name, data.embeddings.revision), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts, **how: asked.extend(texts) or encode(texts, **how))
    fresh = lm.load(sentences(SEEN), labels=LABELS, encoder="all-MiniLM-L6-v2")
    lm.compare(fresh, ["none", "mlsmote"], ["FastMLkNN"], folds=3, repeats=1)
    assert sorted(asked) == sorted([*sentences(SEEN)["said"], *LABELS])


def test_an_encoder_in_a_folder_must_stay_the_same_and_bring_no_code(data, tmp_path):
    folder = tmp_path / "encoder"
    pretrained.opened(data.embeddings.name, data.embeddings.revision).save(
        str(folder), create_model_card=False
    )
    model = lm.LinearSVM().fit(lm.load(sentences(SEEN), labels=LABELS, encoder=folder))
    test = sentences(UNSEEN)
    np.testing.assert_allclose(
        model.predict_proba(test), lm.LinearSVM().fit(data).predict_proba(test), atol=0.02
    )

    pretrained.opened.cache_clear()
    (folder / "modules.json").write_text(json.dumps([{"type": "elsewhere.Module"}]), encoding="utf-8")
    with pytest.raises(lm.ParameterError, match="not the one that the model was trained with"):
        model.predict(test)
    with pytest.raises(lm.ParameterError, match="brings code of its own"):
        lm.LinearSVM().fit(lm.load(sentences(SEEN), labels=LABELS, encoder=folder))
    shutil.rmtree(folder)


def test_an_encoder_whose_configuration_asks_for_its_own_code_is_refused(data, tmp_path):
    pretrained.opened(data.embeddings.name, data.embeddings.revision).save(
        str(tmp_path), create_model_card=False
    )
    config = json.loads((tmp_path / "config.json").read_bytes())
    config["auto_map"] = {"AutoModel": "own.Network"}
    (tmp_path / "config.json").write_text(json.dumps(config), encoding="utf-8")
    with pytest.raises(lm.ParameterError, match=r"brings code of its own \(own.Network\)"):
        lm.LinearSVM().fit(lm.load(sentences(SEEN), labels=LABELS, encoder=tmp_path))


def test_the_end_of_a_long_text_counts_but_a_stored_model_reads_as_it_was_trained(data):
    filler = "The committee met again and read the minutes of its last meeting. " * 30
    test = pd.DataFrame({"said": [filler + f"We saw a {word}. " * 60 for word in ("wolf", "tractor")]})
    model = lm.RareLabelClassifier().fit(data)
    (embedded,) = [maker for maker in model.feature_step_.makers if maker.made_of == "embedding"]
    cells = Cells({"said": test["said"].to_numpy(object)})
    nearness = embedded.make(cells) @ data.embeddings.of(np.array(LABELS, object)).T
    assert nearness.argmax(axis=0).tolist() == [0, 1]
    assert np.ptp(nearness, axis=0).min() > 0.03

    embedded.__setstate__(
        {name: value for name, value in vars(embedded).items() if name != "reads_whole_texts"}
    )
    np.testing.assert_allclose(*embedded.make(cells), atol=1e-6)
