"""How commit ca1ed1c wrote the samples beside this file. They are never made again."""

import shutil
import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import lcos_meka as lm
from lcos_meka.bridge import service
from lcos_meka.java.jvm import java_class

HERE = Path(__file__).parent
assert not (HERE / "answers.npz").exists()

rng = np.random.default_rng(0)
shares = {"billing": 0.4, "login": 0.3, "crash": 0.12, "refund": 0.1}
tags = [[tag for tag, share in shares.items() if rng.random() < share] for _ in range(90)]
filler = ["the", "app", "Page", "again", "today", "please", "naïve", "付款", "😡", "ＷＩＤＥ", "a", "x2"]  # noqa: RUF001
pd.DataFrame(
    {
        "id": range(1, 91),
        "subject": [" ".join(rng.choice(filler, 3)) + f" no{n}" for n in range(90)],
        "body": [" ".join(rng.permutation([*rng.choice(filler, 6), *row])) for row in tags],
        "opened": pd.date_range("2024-01-01", periods=90, freq="5D").strftime("%Y-%m-%d"),
        "plan": rng.choice(["free", "pro", "team"], 90),
        "age": rng.normal(size=90).round(2),
        "tags": ["|".join(row) for row in tags],
    }
).to_csv(HERE / "tickets.csv", index=False)
plots = lm.load(HERE.parent / "v1" / "plots.arff")
tickets = lm.load(HERE / "tickets.csv", tags="tags")
bare = lm.load(HERE / "tickets.csv", tags="tags", ignore="plan,age")
lm.save(plots.with_labels_first(), HERE / "plots.arff")
lm.save(tickets.with_labels_first(), HERE / "tickets.arff")

parts = {name.lower(): lm.make_learner(name, 0) for name in ("Logistic", "Kernel", "Forest", "Boosting")}
fast = {m.lower(): lm.MulanClassifier(m, "FastSMO") for m in ("BR", "CC", "CLR", "HOMER", "ECC", "RAkEL")}
models = {
    "auto": (lm.RareLabelClassifier(min_recall={"rare": 0.5}), plots),
    "auto-boosting": (lm.RareLabelClassifier(parts=["logistic", "boosting"], resampling="mlsol"), plots),
    **{name: (part, plots) for name, part in parts.items()},
    **{f"fast-{name}": (learner, plots) for name, learner in fast.items()},
    "fast-calibrated": (lm.MulanClassifier("BR", "FastSMO", "-M"), plots),
    "meka-fast": (lm.MekaClassifier("CC", "-W FastSMO"), plots),
    "meka-votes": (lm.MekaClassifier("RAkEL", "-M 4 -W FastSMO"), plots),
    "meka-twin": (lm.MekaClassifier("TunedThresholds", "-W BR -- -W NaiveBayes"), plots),
    "cocoa-fast": (lm.COCOA(lm.WekaClassifier("FastSMO"), n_couplings=1, random_state=0), plots),
    "ensemble": (lm.ResamplingEnsemble(lm.LogisticClassifier(), n_estimators=3, random_state=0), plots),
    "thresholds": (lm.TunedThresholds(lm.MulanClassifier("BR", "FastSMO", "-M"), random_state=0), plots),
    "resampled": (lm.ResampledClassifier(lm.LinearSVM(), lm.MLSOL(keep_whole=True), random_state=0), plots),
    "tickets-auto": (lm.RareLabelClassifier(), tickets),
    "tickets-only-text": (lm.RareLabelClassifier(parts=["logistic", "kernel"]), bare),
    **{f"tickets-{name}": (lm.make_learner(part), tickets) for name, part in parts.items()},
    "tickets-thresholds": (lm.TunedThresholds(lm.LogisticClassifier(), random_state=0), tickets),
    "tickets-fast-br": (lm.MulanClassifier("BR", "FastSMO"), tickets),
}
answers = {}
for name, (model, rows) in models.items():
    answers[f"{name}.labels"], answers[f"{name}.confidences"] = model.fit(rows).predict_with_confidences(rows)
    joblib.dump(model, HERE / "pickles" / f"{name}.joblib", compress=9)
    lm.save_model(model, HERE / "models" / f"{name}.model")


around_others = {
    "sklearn": lm.make_learner(LogisticRegression()),
    "cocoa-sklearn": lm.COCOA(LogisticRegression(), n_couplings=1, random_state=0),
}
for name, model in around_others.items():
    answers[f"{name}.labels"], answers[f"{name}.confidences"] = model.fit(plots).predict_with_confidences(
        plots
    )
    joblib.dump(model, HERE / "pickles" / f"{name}.joblib", compress=9)

transcript, answer = {}, service.answer


def recorded(request):
    number = len(transcript) // 2
    transcript[f"request{number}"] = np.frombuffer(bytes(memoryview(request)), np.uint8)
    transcript[f"reply{number}"] = np.frombuffer(reply := answer(request), np.uint8)
    return reply


service.answer = recorded
quick = "-W meka.classifiers.multilabel.BR -- -W weka.classifiers.functions.FastSMO -- -M"
meka = {
    "ResamplingEnsemble": ("meta.ResamplingEnsemble", f"-I 2 {quick}", "plots"),
    "TunedThresholds": ("meta.TunedThresholds", f"-objective micro_f1 {quick}", "plots"),
    "LDAML": ("meta.LDAML", f"-K 3 {quick}", "plots"),
    "LDAMLIMB": ("meta.LDAMLIMB", f"-learner FastSMO {quick}", "plots"),
    "ResampledClassifier": ("meta.ResampledClassifier", quick, "plots"),
    "PythonClassifier": ("PythonClassifier", "-learner Thresholds(LinearSVM)", "plots"),
    "PythonClassifier-text": ("PythonClassifier", "-learner Logistic -ignore id", "tickets"),
}
for name, (classname, options, file) in meka.items():
    classifier = java_class(f"meka.classifiers.multilabel.{classname}")()
    classifier.setOptions(java_class("weka.core.Utils").splitOptions(options))
    rows = lm.load(HERE / f"{file}.arff").to_instances().jobject
    classifier.buildClassifier(rows)
    answers[f"weka.{name}"] = np.array([classifier.distributionForInstance(row) for row in rows])
    java_class("weka.core.SerializationHelper").write(str(HERE / "weka" / f"{name}.model"), classifier)
    if name == "ResampledClassifier":
        service.answer = answer
np.savez_compressed(HERE / "bridge.npz", **transcript)
np.savez_compressed(HERE / "answers.npz", **answers)


subprocess.run(
    [sys.executable, "-m", "lcos_meka", "study", "study.toml", "-o", "study"], cwd=HERE, check=True
)
lm.open_study(HERE / "study").summary().to_csv(HERE / "study" / "summary.csv", index=False)
for path in (HERE / "study").iterdir():
    if path.name not in ("cells", "predictions", "study.json", "folds.csv", "summary.csv"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
shutil.make_archive(str(HERE / "study"), "zip", HERE / "study")
shutil.rmtree(HERE / "study")
