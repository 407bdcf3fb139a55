"""The papers' experiments, as study specifications."""

from collections.abc import Sequence

from lcos_meka._utils.records import Fields, Record
from lcos_meka.study.tuning import ONE_AT_A_TIME, WHOLE_GRID

SECONDS = {
    # On one core of an AMD EPYC: the mean cell of the LCOS paper's learners, and one model in tuning.
    "flags": (0.06, 0.02),
    "birds": (0.25, 0.05),
    "medical": (0.15, 0.04),
    "stackex-chess": (0.4, 0.08),
    "yeast": (0.45, 0.06),
    "enron": (0.8, 0.15),
    "scene": (0.45, 0.08),
    "stackex-philosophy": (0.9, 0.25),
    "corel5k": (0.8, 0.4),
    "yahoo-arts": (1.8, 0.5),
    "stackex-chemistry": (1.4, 0.6),
    "rcv1subset1": (2.2, 0.8),
    "rcv1subset2": (2.2, 0.8),
    "bibtex": (1.8, 0.7),
    "stackex-cooking": (1.8, 1.0),
    "yahoo-education": (3.5, 1.2),
}
LDAML_SECONDS = {"flags": 0.05, "emotions": 0.1, "cal500": 9.0, "corel5k": 40.0}
"""A cell, with all the labels."""
LCOS_SETS = list(SECONDS)
LDAML_SETS = list(LDAML_SECONDS)
LEARNERS = ["BR", "CC", "FastMLkNN", "CLR", "HOMER", "ECC"]
GUIDANCE = ["weak-weak", "weak-strong", "strong-strong", "strong-weak"]

_TABLE_3 = ["none", "mlros", "mlrus", "mlsmote", "mltl", "mlsol", "lcos"]
_TUNED = [name if name in ("none", "mltl") else {"method": name, "tune": "paper"} for name in _TABLE_3]
_COUNTED = "lcos(correlation=cooccurrence)"
_FIGURE_8 = {
    "sampling_ratio": [3, 4, 5, 6, 7],
    "correlation_threshold": [0.5, 0.6, 0.7, 0.8, 0.9],
    "inner_threshold": [0.1, 0.2, 0.3, 0.4, 0.5],
    "k_neighbors": [3, 4, 5, 6, 7],
}
_TOPICS = {"n_topics": [2, 3, 5, 7, 10]}
_FRAMED = [
    *(
        form.format(learner)
        for learner in ("BR", "CC", "ECC", "CLR", "RAkEL")
        for form in ("{}", "LDAML({})", "LDAML-IMB({})")
    ),
    *("FastMLkNN", "LDAML(FastMLkNN)", "LDAML-IMB(FastMLkNN, learner=FastSMO)", "COCOA"),
]


def _of_lcos(samplers: Sequence[str | Fields], **others: object) -> Record:
    return {"datasets": LCOS_SETS, "learners": LEARNERS, "samplers": samplers, **others}


def _of_ldaml(datasets: list[str], learners: Sequence[str | Fields], **others: object) -> Record:
    return {"datasets": datasets, "learners": learners, "samplers": ["none"], "prepare": False, **others}


def _named(methods: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "method": method} for name, method in methods.items()]


STUDIES: dict[str, Record] = {
    "table3": _of_lcos(_TABLE_3),
    "table3-tuned": _of_lcos(_TUNED, tuning={"search": ONE_AT_A_TIME}),
    "table3-grid": _of_lcos(_TUNED, tuning={"search": WHOLE_GRID}),
    "table4": _of_lcos(["lcos", *({"method": name, "rows_like": "lcos"} for name in ("mlros", "mlsol"))]),
    "table5": _of_lcos(
        _named({"LCOS-ST": _COUNTED, "LCOS-MI": "lcos(correlation=mutual_information)", "LCOS-CL": "lcos"}),
        datasets=["yeast", "enron", "bibtex"],
        learners=["FastMLkNN"],
    ),
    "table6": _of_lcos(
        _named(
            {
                "LCOS-LC": "lcos(correlation=none)",
                "LCOS-I": "lcos(boundaries=outer)",
                "LCOS-O": "lcos(boundaries=inner)",
                "LCOS": "lcos",
            }
        )
    ),
    "table7": _of_lcos(
        [
            entry | {"grid": {"guidance": GUIDANCE}}
            for entry in _named({"statistics": _COUNTED, "learning": "lcos"})
        ]
    ),
    "figure8": _of_lcos(
        [{"method": "lcos", "grid": {name: values}} for name, values in _FIGURE_8.items()],
        datasets=["birds", "medical", "yeast", "scene"],
    ),
    "figure11": _of_lcos(
        _named({"learning": "lcos", "statistics": _COUNTED}), datasets=["flags"], learners=["FastMLkNN"]
    ),
    "ldaml-topics": _of_ldaml(
        ["cal500"], ["BR", *({"method": f"{frame}(BR)", "grid": _TOPICS} for frame in ("LDAML", "LDAML-IMB"))]
    ),
    "ldaml": _of_ldaml(["flags", "emotions", "cal500"], _FRAMED),
    # With its 374 labels, CLR trains 70,000 machines on each fold.
    "ldaml-corel5k": _of_ldaml(["corel5k"], _FRAMED, folds=2),
}


def specification(name: str, datasets: list[str], repeats: int) -> Record:
    """`repeats` is of the folds that test, and of those that tune."""
    tuning = {**STUDIES[name].get("tuning", {}), "repeats": repeats}
    return STUDIES[name] | {
        "datasets": datasets,
        "base_learner": "FastSMO",
        "repeats": repeats,
        "tuning": tuning,
    }
