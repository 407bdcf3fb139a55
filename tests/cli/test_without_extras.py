"""A machine that lacks torch, or the OpenMP that LightGBM needs."""

import sys
from importlib import metadata

import pytest
from support import cli

import lcos_meka as lm
from lcos_meka._utils.versions import versions


def test_without_torch_a_device_says_what_to_install_and_the_rest_works(monkeypatch):
    installed, data = metadata.version, lm.make_imbalanced(100, random_state=0)
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(metadata, "version", lambda name: installed("absent" if name == "torch" else name))
    for method in (lm.LCOS(device="cpu"), lm.MLSOL(device="cuda"), lm.MLkNN(device="cuda")):
        with pytest.raises(lm.ParameterError, match=r"lcos-meka\[torch\]"):
            method.fit(data)
    assert "torch" not in versions.__wrapped__() and "numpy" in versions.__wrapped__()
    assert len(lm.LCOS().resample(data)) > len(data)


def test_torch_is_no_requirement():
    needed = [line for line in metadata.requires("lcos-meka") if "extra ==" not in line]
    assert needed and not [line for line in needed if "torch" in line or "transformers" in line]


def test_without_openmp_train_works_and_the_rest_says_what_to_install(tmp_path):
    (tmp_path / "lightgbm.py").write_text("raise OSError('libgomp.so.1: cannot open shared object file')")
    lm.save(lm.make_imbalanced(100, random_state=0), tmp_path / "rows.arff")
    place, train = (
        {"env": {"PYTHONPATH": str(tmp_path)}, "cwd": tmp_path},
        ["train", "rows.arff", "-o", "model"],
    )
    trained = cli(*train, **place)
    assert trained.returncode == 0 and "boosting: not tried, as LightGBM" in trained.stdout
    assert "brew install libomp" in cli(*train, "--set", "parts=['boosting']", **place).stderr
    doctor = cli("doctor", **place)
    assert doctor.returncode == 1 and "libgomp1" in doctor.stdout.splitlines()[-1]
