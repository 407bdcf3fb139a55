"""What a report sets side by side: the samplers under each learner, and whole pipelines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import pandas as pd

from lcos_meka.report.statistics import Gain, Sample, average_ranks, comparable
from lcos_meka.study.pipelines import pipeline_names
from lcos_meka.study.results import StudyResults

PIPELINES = "pipelines"


@dataclass(frozen=True, eq=False)
class Comparison:
    results: StudyResults
    name: str
    """The learner or sampler that all its methods share, or "pipelines"."""
    title: str
    key: str
    """Its part in file names, links and LaTeX labels."""
    methods: dict[tuple[str, str], str]
    """Each method's name, by its sampler and learner."""
    groups: Sequence["Comparison"] = ()
    """Smaller comparisons of some of its methods, whose tests hold here too."""
    _samples: dict[str, Sample] = field(default_factory=dict)
    _means: dict[tuple[str, str], pd.DataFrame] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(self.methods.values())

    @cached_property
    def reference(self) -> str:
        """What the others are tested against: the study's choice, or else the first without resampling."""
        chosen = self.results.manifest.get("reference")
        pipelines = pipeline_names(self.results.manifest)
        whole = next((pair for pair, name in pipelines.items() if name == chosen), ())

        def likeness(pair: tuple[str, str]) -> tuple[bool, bool, bool]:
            return pair == whole, chosen in pair or pair[0] in whole[:1], pair[0] == self.results.baseline

        return self.methods[max(self.methods, key=likeness)]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The complete folds, indexed by data set, repeat, fold and method."""
        rows = self.results.complete
        names = [self.methods.get(pair) for pair in zip(rows["sampler"], rows["learner"], strict=True)]
        rows = rows.assign(method=names, seconds=rows["resample_seconds"] + rows["fit_seconds"])
        return rows.dropna(subset="method").set_index(["dataset", "repeat", "fold", "method"])

    def means(self, column: str, statistic: str = "mean") -> pd.DataFrame:
        """Data sets x methods, with NaN where a method is not complete."""
        if (column, statistic) not in self._means:
            table = self.rows[column].groupby(["dataset", "method"]).agg(statistic).unstack()
            datasets = list(self.results.manifest["datasets"])
            self._means[column, statistic] = table.reindex(index=datasets, columns=self.names)
        return self._means[column, statistic]

    def scores(self, metric: str) -> pd.DataFrame:
        """The means that can be ranked, with a loss negated."""
        return comparable(self.results.sign(metric) * self.means(metric))

    def overall(self, column: str) -> pd.Series:
        """Each method's mean over the data sets that are ranked by the first metric."""
        ranked = self.scores(self.results.metrics[0]).index
        return self.means(column).loc[ranked].dropna(how="all").mean(skipna=False)

    def standings(self) -> pd.Series:
        """The average ranks by the first metric, best first. The mean breaks a tie."""
        scores = self.scores(self.results.metrics[0])
        by_mean = scores.mean().round(12).sort_values(ascending=False, kind="stable").index
        return average_ranks(scores)[by_mean].dropna().sort_values(kind="stable")

    def sample(self, metric: str) -> Sample:
        """What a test is over: the data sets, or the folds where there is only one.

        Every pair's p is settled here, so that no sentence and no table can disagree with another.
        """
        if metric not in self._samples:
            scores = self.scores(metric)
            if len(scores) == 1:
                sample = self.fold_samples(metric)[scores.index[0]]
            else:
                sample = Sample(scores)
            if not sample.scores.empty:
                sample = replace(sample, settled=self._settled_by_groups(metric))
                pairs = list(combinations(sample.scores.columns, 2))
                sample = sample.settling([pair for pair in pairs if self.reference in pair]).settling(pairs)
            self._samples[metric] = sample
        return self._samples[metric]

    def sample_of_datasets(self, metric: str) -> Sample:
        """What is ranked: the data sets' means, also where there is only one."""
        scores = self.scores(metric)
        if len(scores) > 1:
            return self.sample(metric)
        return Sample(scores)

    def _settled_by_groups(self, metric: str) -> dict[frozenset[str], Gain]:
        settled = {}
        for group in self.groups:
            own_name = {name: self.methods[pipeline] for pipeline, name in group.methods.items()}
            for pair, gain in group.sample(metric).settled.items():
                settled[frozenset(own_name[name] for name in pair)] = gain
        return settled

    def fold_samples(self, metric: str) -> dict[str, Sample]:
        samples = {}
        folds = (self.results.sign(metric) * self.rows[metric]).unstack()
        for dataset, scores in folds.reindex(columns=self.names).groupby("dataset"):
            split = self.results.split(dataset)
            if split["fixed"]:  # Its repeats test the same rows, so are no new evidence.
                scores = scores.groupby("fold").mean()
            samples[dataset] = Sample(comparable(scores), split["folds"])
        return samples


def by_group(results: StudyResults) -> list[Comparison]:
    """The samplers under each learner; or the learners, if there is one sampler."""
    samplers = results.manifest["samplers"]
    learners = results.manifest["learners"]
    if results.compared == "learner":
        (sampler,) = samplers
        title = "Learners" if sampler == results.baseline else f"Learners after {sampler}"
        return [Comparison(results, sampler, title, "learners", {(sampler, name): name for name in learners})]
    comparisons = list[Comparison]()
    taken = {PIPELINES}
    for learner in learners:
        key = slug(learner) or "learner"
        while key in taken:
            key += f"-{len(comparisons) + 1}"
        taken.add(key)
        comparisons.append(Comparison(results, learner, learner, key, {(s, learner): s for s in samplers}))
    return comparisons


def of_pipelines(results: StudyResults) -> Comparison:
    names = pipeline_names(results.manifest)
    return Comparison(results, PIPELINES, "All pipelines", PIPELINES, names, by_group(results))


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
