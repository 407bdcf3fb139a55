"""Training and asking the Python learner of MEKA's PythonClassifier."""

import pickle
import tempfile
from pathlib import Path

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka._utils.importing import importing_from
from lcos_meka._utils.types import Estimator
from lcos_meka.bridge.meka_data import meka_data
from lcos_meka.messages.kept import FITTED
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table
from lcos_meka.methods.models import build_model
from lcos_meka.methods.spelling import method_text
from lcos_meka.models.saved import check_savable, load_model, save_model


def train(request: Message) -> Message:
    data = meka_data(request)
    model = build_model(request["learner"][0], seed=request["seed"].item())
    name = method_text(model)
    form = "model" if _is_savable(model) else "pickle"
    model.fit(data)
    content = _saved(model) if form == "model" else pickle.dumps(model)
    summary = f"{name}\n\n{model.summary()}" if hasattr(model, "summary") else name
    reply = {form: content, "digest": [FITTED.add(model, content)], "summary": [summary]}
    return reply | ({"thresholds": model.thresholds_} if hasattr(model, "thresholds_") else {})


def predict(request: Message) -> Message:
    """An empty reply asks Java to send the model too."""
    model = FITTED.recall(request, model=_opened, pickle=_unpickled)
    if model is None:
        return {}
    table = read_table(request)
    if table.class_index != len(model.label_names_):
        raise DataError(
            f"The model has {len(model.label_names_)} labels, and these rows {table.class_index}. "
            "Check the -C in their relation's name."
        )
    labels, confidences = model.predict_with_confidences(table)
    return {"labels": labels.astype(int), "confidences": np.clip(confidences, 0.0, 1.0)}


def _is_savable(model: Estimator) -> bool:
    try:
        check_savable(model)
    except ParameterError:
        return False
    return True


def _saved(model: Estimator) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        save_model(model, path := Path(folder, "python.model"))
        return path.read_bytes()


def _opened(content: bytes) -> Estimator:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "python.model")).write_bytes(content)
        return load_model(path)


def _unpickled(content: bytes) -> Estimator:
    """Java never stores a pickle, so it comes from `train` in this very JVM."""
    with importing_from(Path.cwd()):
        return pickle.loads(content)
