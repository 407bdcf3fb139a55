"""With a fifth of the training rows labelled: those alone, against all rows. One fold of each set."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import lcos_meka
from lcos_meka.folds.splitting import folds_of
from lcos_meka.teaching.sharing import SharedCourses

_DATASETS = ("medical", "yeast", "enron", "stackex-chess", "yahoo-arts")
_LEARNERS = {"BR": "BR(base_learner=FastSMO)", "MLkNN": "FastMLkNN"}


def unlabelled() -> Iterator[dict[str, Any]]:
    for name in _DATASETS:
        data = lcos_meka.load_dataset(name)
        training, test = map(data.take, folds_of(data, 5, seed=0)[0])
        is_labelled = np.random.default_rng(0).random(len(training)) < 0.2
        partly = replace(training, Y=np.where(is_labelled[:, None], training.Y, np.nan))
        for used, rows in {"the labelled rows": training.take(is_labelled), "all rows": partly}.items():
            teacher = SharedCourses()
            for title, learner in _LEARNERS.items():
                with teacher.in_use():
                    model = lcos_meka.make_learner(f"Taught({learner})", seed=0).fit(rows)
                scores = lcos_meka.score_predictions(test, model.predict(test))
                yield {"dataset": name, "learner": title, "rows": used, "macro_f1": scores["macro_f1"]}
