"""How commit 36d1d63 wrote the samples beside this file. They are never made again."""

import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

import lcos_meka as lm
from lcos_meka.java.jvm import java_class

HERE = Path(__file__).parent
assert not (HERE / "answers.npz").exists()

ROWS = 120
rng = np.random.default_rng(0)
shares = {"billing": 0.4, "log in": 0.3, "crash": 0.12, "refund": 0.1}
tags = [[tag for tag, share in shares.items() if rng.random() < share] for _ in range(ROWS)]
filler = ["the", "app", "Page", "again", "today", "please", "naïve", "付款", "😡", "a", "x2", "now"]
hints = [[tag.replace(" ", "") + "ish" for tag in row] for row in tags]
towns = [f"T{a}{b}" for a in "abcdefgh" for b in "abcdefgh"]
frame = pd.DataFrame(
    {
        "ticket_id": range(1, ROWS + 1),
        "body": [" ".join(rng.permutation([*rng.choice(filler, 7), *row])) for row in hints],
        "opened": pd.date_range("2024-01-01", periods=ROWS, freq="61h").strftime("%d/%m/%Y %H:%M"),
        "parts": [", ".join(rng.choice(["fan", "disk", "lid", "port", "cable", "key"], 3)) for _ in tags],
        "town": [towns[n] if n < 64 else towns[n % 6] for n in range(ROWS)],
        "plan": rng.choice(["free", "pro", "None"], ROWS),
        "price": [f"{value:.2f}".replace(".", ",") for value in rng.random(ROWS) * 90],
        "place": [str(vector.tolist()) for vector in rng.normal(size=(ROWS, 3)).round(2)],
        "topics": ["|".join(row) for row in tags],
    }
)
frame.to_csv(HERE / "tickets.csv", index=False, sep=";", encoding="utf-16")
tickets = lm.load(HERE / "tickets.csv", tags="topics", encoding="utf-16")
plots = lm.load(HERE.parent / "v2" / "plots.arff")


def arff(name, attributes, cells):
    labels = "".join(f"@attribute '{tag}' {{0,1}}\n" for tag in shares)
    bits = [",".join(str(int(tag in row)) for tag in shares) for row in tags]
    rows = "".join(f"{on},{row}\n" for on, row in zip(bits, cells, strict=True))
    (HERE / f"{name}.arff").write_text(f"@relation '{name}: -C 4'\n{labels}{attributes}@data\n{rows}")


arff("texts", "@attribute body string\n", (f"'{text}'" for text in frame["body"]))
days = pd.date_range("2024-01-01", periods=ROWS, freq="61h").strftime("%Y-%m-%d %H:%M")
arff(
    "dates",
    "@attribute opened date 'yyyy-MM-dd HH:mm'\n@attribute load numeric\n",
    (f"'{day}',{len(row) + rng.normal():.2f}" for day, row in zip(days, tags, strict=True)),
)


def taught():
    learner = lm.MulanClassifier("BR", "FastSMO")
    return lm.ResampledClassifier(learner, lm.TaughtSampler("Logistic"), random_state=0)


answers = {}
models = {
    "plots-auto": (lm.RareLabelClassifier(), plots),
    "plots-taught": (taught(), plots),
    "tickets-auto": (lm.RareLabelClassifier(), tickets),
    "tickets-logistic": (lm.LogisticClassifier(), tickets),
    "tickets-taught": (taught(), tickets),
}
for name, (model, rows) in models.items():
    answers[f"{name}.labels"], answers[f"{name}.confidences"] = model.fit(rows).predict_with_confidences(rows)
    joblib.dump(model, HERE / "pickles" / f"{name}.joblib", compress=9)
    lm.save_model(model, HERE / "models" / f"{name}.model", trained_on=rows)

for name in ("tickets-auto", "tickets-taught"):
    command = ["predict", f"models/{name}.model", "tickets.csv", "-o", f"{name}.csv", "--keep-labels"]
    subprocess.run([sys.executable, "-m", "lcos_meka", *command], cwd=HERE, check=True)

quick = "-W meka.classifiers.multilabel.BR -- -W weka.classifiers.functions.FastSMO -- -M"
meka = {
    "ResampledClassifier": ("meta.ResampledClassifier", quick),
    "TunedThresholds": ("meta.TunedThresholds", quick),
    "PythonClassifier": ("PythonClassifier", "-learner Logistic"),
}
for file in ("texts", "dates"):
    for name, (classname, options) in meka.items():
        classifier = java_class(f"meka.classifiers.multilabel.{classname}")()
        classifier.setOptions(java_class("weka.core.Utils").splitOptions(options))
        rows = lm.load(HERE / f"{file}.arff").to_instances().jobject
        classifier.buildClassifier(rows)
        answers[f"weka.{file}-{name}"] = np.array([classifier.distributionForInstance(row) for row in rows])
        path = HERE / "weka" / f"{file}-{name}.model"
        java_class("weka.core.SerializationHelper").write(str(path), classifier)
np.savez_compressed(HERE / "answers.npz", **answers)
