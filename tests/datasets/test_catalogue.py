import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from support import TESTS, assert_same_rows

from lcos_meka import DataError, compare, load_dataset
from lcos_meka.study.specification import read_specification

# The paper's Table 1, but the stackex sets have one row more, and cooking one feature less.
SHAPES = {
    "enron": (1702, 1001, 35),
    "medical": (978, 1449, 14),
    "yeast": (2417, 103, 14),
    "scene": (2407, 294, 6),
    "birds": (645, 260, 12),
    "flags": (194, 19, 7),
    "corel5k": (5000, 499, 50),
    "bibtex": (7395, 183, 50),
    "rcv1subset1": (6000, 472, 50),
    "rcv1subset2": (6000, 472, 50),
    "yahoo-arts": (7484, 231, 24),
    "yahoo-education": (12030, 275, 27),
    "stackex-chemistry": (6857, 540, 50),
    "stackex-chess": (1539, 585, 46),
    "stackex-cooking": (10158, 577, 50),
    "stackex-philosophy": (3815, 842, 50),
    "cal500": (502, 68, 174),
    "emotions": (593, 72, 6),
}


@pytest.mark.parametrize("name", SHAPES)
def test_prepared_shapes(public, name):
    assert (*public(name).X.shape, public(name).Y.shape[1]) == SHAPES[name]


@pytest.mark.parametrize(
    ("name", "published"), [("yeast", [0.427, 0.672, 0.226, 0.195]), ("enron", [0.139, 0.627, 0.081, 0.137])]
)
def test_lcos_with_mulans_mlknn_is_near_the_papers_table_5(public, name, published):
    means = (
        compare(public(name), "lcos", "MLkNN")
        .summary()
        .loc[0, ["macro_f1", "macro_auc", "hamming_loss", "ranking_loss"]]
    )
    assert all(abs(means - published) <= [0.05, 0.03, 0.01, 0.02])


def test_ldaml_beats_br_on_emotions(public):
    plain, with_topics = compare(public("emotions"), "none", "BR,LDAML(BR)").summary()["macro_f1"]
    assert with_topics > plain


def test_every_committed_study_is_valid():
    specifications = [
        read_specification(path) for path in (TESTS.parent / "experiments" / "studies").glob("*.toml")
    ]
    assert len(specifications) > 5 and all(
        entry["name"] in SHAPES for s in specifications for entry in s.datasets
    )


@pytest.fixture
def mirror(tmp_path, monkeypatch, public, data_folder):
    shutil.copytree(data_folder / "flags", tmp_path / "site" / "flags", copy_function=shutil.copyfile)
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("LCOS_MEKA_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "site" / "flags"
        server.shutdown()


def test_a_download_is_checked_and_kept(mirror, public):
    assert_same_rows(load_dataset("Flags"), public("flags"))
    (mirror / "flags.arff").write_text("changed since")
    assert len(load_dataset("flags")) == 194


def test_a_wrong_or_missing_download_is_refused_and_not_kept(mirror, tmp_path):
    (mirror / "flags.arff").write_text("something else")
    for name, cause in [
        ("flags", "wrong SHA-256"),
        ("yeast", "could not be downloaded"),
        ("rcv1subset1", "no fixed address"),
    ]:
        with pytest.raises(DataError, match=cause):
            load_dataset(name)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
