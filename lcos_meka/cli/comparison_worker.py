"""The process that the Explorer's Rare labels tab starts. It runs `compare` on the Explorer's rows."""

import warnings
from pathlib import Path

from lcos_meka._utils.errors import LcosMekaError, LcosMekaWarning, explain
from lcos_meka._utils.pipes import serve
from lcos_meka.messages.protocol import GREETING

_WAYS = {
    "plain": "none",
    "with thresholds": "thresholds",
    "with LCOS": "lcos",
    "taught": "taught-classifier",
}
"""In the order of lcosmeka.gui.Comparison."""
_METRICS = ["macro_f1", "macro_precision", "macro_recall", "hamming_loss"]


def _compared(payload: bytes) -> bytes:
    import numpy as np

    from lcos_meka import MekaClassifier, compare
    from lcos_meka.bridge.meka_data import meka_data
    from lcos_meka.messages.message import pack, unpack
    from lcos_meka.report.verdict import verdict

    request = unpack(payload)
    data = meka_data(request)
    folder = Path(request["folder"][0])
    with warnings.catch_warnings(record=True) as caught:
        results = compare(
            data,
            [{"name": name, "method": method} for name, method in _WAYS.items()],
            MekaClassifier(request["classifier"][0], request["options"]),
            output=folder,
            folds=request["folds"].item(),
            repeats=1,
            metrics=_METRICS,
            keep_predictions=False,
        )
    failed = results.failures
    if len(failed):
        raise LcosMekaError(f"The classifier failed {failed['sampler'].iloc[0]}: {failed['error'].iloc[0]}")
    means = results.summary().set_index("sampler").loc[list(_WAYS), _METRICS]
    by_label = results.label_scores().set_index("sampler")
    notes = [str(warning.message) for warning in caught if warning.category is LcosMekaWarning]
    reply = {
        "metrics": list(map(results.title, _METRICS)),
        "means": means.to_numpy(float),
        "best": np.array([means["macro_f1"].argmax()]),
        "labels": data.label_names,
        "label_rows": np.sum(data.Y == 1, axis=0),
        "label_f1": by_label.loc[list(_WAYS), "f1"].to_numpy(float),
        "verdict": [verdict(results, results.groups[0]), *notes],
        "report": (folder / "report.html").read_bytes(),
    }
    return pack(reply)


def _answer(payload: bytes) -> bytes:
    """The imports wait for the request, so that Java hears the greeting at once."""
    from lcos_meka.messages.message import pack

    try:
        return _compared(payload)
    except Exception as error:  # Java shows it.
        return pack({"error": [explain(error)]})


if __name__ == "__main__":
    serve(_answer, GREETING)
