"""How commit d6fe5a7 wrote the samples beside this file. They are never made again."""

import sys
from pathlib import Path

import joblib
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

import lcos_meka as lm
from lcos_meka.bridge import service
from lcos_meka.java.jvm import java_class
from lcos_meka.samplers.registry import SAMPLERS

HERE = Path(__file__).parent
assert not (HERE / "answers.npz").exists()
data = lm.load(HERE / "plots.arff")
whole = lm.load(HERE / "whole.arff")
tree = {"base_learner": "DecisionStump"}

models = {
    "mlknn": lm.MLkNN(5),
    "linear-svm": lm.LinearSVM(0.5),
    "cocoa": lm.COCOA(n_couplings=2, random_state=0),
    "cocoa-weka": lm.COCOA(lm.WekaClassifier("DecisionStump"), n_couplings=1, random_state=0),
    "ldaml": lm.LDAML(lm.LinearSVM(), 3, random_state=0),
    "ldaml-imb": lm.LDAMLIMB(random_state=0),
    "thresholds": lm.TunedThresholds(lm.LinearSVM(), objective="micro_f1", random_state=0),
    "ensemble": lm.ResamplingEnsemble(
        None, [lm.LCOS(2), "mlros", lm.MLSOL(), lm.MLSMOTE()], n_estimators=4, random_state=0
    ),
    "resampled": lm.ResampledClassifier(lm.LinearSVM(), lm.LCOS.extended(), random_state=0),
    "mulan-br": lm.MulanClassifier("BR"),
    **{f"mulan-{m.lower()}": lm.MulanClassifier(m, **tree) for m in ("CC", "CLR", "HOMER", "MLkNN")},
    **{f"mulan-{m.lower()}": lm.MulanClassifier(m, n_models=2, **tree) for m in ("ECC", "RAkEL")},
    "meka": lm.MekaClassifier("CC", threshold=0.4),
    "meka-probabilities": lm.MekaClassifier("BR", "-W weka.classifiers.bayes.NaiveBayes"),
}
logistic = OneVsRestClassifier(LogisticRegression())
around_others = {  # On rows with no missing value, which these could not take.
    "thresholds-sklearn": lm.TunedThresholds(logistic, random_state=0),
    "ensemble-sklearn": lm.ResamplingEnsemble(logistic, "mlros", n_estimators=3, random_state=0),
    "ldaml-imb-sklearn": lm.LDAMLIMB(logistic, learner=LogisticRegression(), random_state=0),
}
answers = {}
for name, model in {**models, **around_others}.items():
    rows = data if name in models else whole
    answers[f"{name}.labels"], answers[f"{name}.confidences"] = model.fit(rows).predict_with_confidences(rows)
    joblib.dump(model, HERE / "pickles" / f"{name}.joblib", compress=9)
    if name in models:
        lm.save_model(model, HERE / "models" / f"{name}.model")
weka = lm.WekaClassifier("NaiveBayes", categorical_features=data.categorical_features)
answers["weka.confidences"] = weka.fit(data.X, data.Y[:, 0]).predict_proba(data.X)
joblib.dump(weka, HERE / "pickles" / "weka.joblib", compress=9)

for name in SAMPLERS:
    sampler = lm.make_sampler(name, seed=3)
    result = sampler.resample(data)
    answers[f"{name}.X"], answers[f"{name}.Y"] = result.X, result.Y
    answers[f"{name}.parents"] = sampler.parents_
    joblib.dump(sampler, HERE / "pickles" / f"{name}.joblib", compress=9)
np.savez_compressed(HERE / "answers.npz", **answers)

transcript, answer = {}, service.answer


def recorded(request):
    number = len(transcript) // 2
    transcript[f"request{number}"] = np.frombuffer(bytes(memoryview(request)), np.uint8)
    transcript[f"reply{number}"] = np.frombuffer(reply := answer(request), np.uint8)
    return reply


service.answer = recorded
for name, options in [
    ("LCOS", "-S 7 -P 2"),
    ("MultiLabelResample", "-sampler remedial -labels -6"),
    ("MultiLabelResample", '-sampler mlsol -ignore x1 -parameters "k_neighbors=3 n_new_rows=9"'),
    ("MultiLabelResample", "-sampler absent"),
]:
    weka_filter = java_class(f"weka.filters.supervised.instance.{name}")()
    weka_filter.setOptions(java_class("weka.core.Utils").splitOptions(options))
    rows = lm.to_instances(data).jobject
    weka_filter.setInputFormat(rows)
    try:
        weka_filter.useFilter(rows, weka_filter)
    except Exception as error:
        print(error, file=sys.stderr)
parents = java_class("java.util.LinkedHashMap")()
for label in data.label_names:
    parents.put(label, "")
java_class("weka.filters.supervised.instance.LCOS")().resample(rows, parents)
np.savez_compressed(HERE / "bridge.npz", **transcript)


lm.run_study(HERE / "every-key.toml", HERE / "every-key")
