"""Plain sentences on which pipeline won, whether resampling helped, and what it cost."""

from lcos_meka._utils.errors import listing
from lcos_meka.methods.models import BASELINE, CONTROL, WRAPPING
from lcos_meka.report.comparisons import Comparison, by_group, of_pipelines
from lcos_meka.report.statistics import DIGITS, Gain, Sample, fewest_datasets, p_text
from lcos_meka.study.results import StudyResults


def winner(results: StudyResults) -> str:
    """The pipeline with the best average rank by the study's first metric, and how sure that is."""
    pipelines = of_pipelines(results)
    metric = results.metrics[0]
    standings = pipelines.standings()
    sample = pipelines.sample(metric)
    if standings.empty:
        return "No data set has a complete result yet for every pipeline that ran."
    first = standings.index[0]
    means = pipelines.overall(metric)
    seconds = pipelines.overall("seconds")
    score = f"a mean {_in_prose(results, metric)} of {means[first]:.3f}"
    if len(standings) == 1:
        return f"{first} has {score}, and took {seconds[first]:.2f} s a fold to train."
    ranked = pipelines.scores(metric).index
    n_datasets = len(results.manifest["datasets"])
    if len(ranked) > 1:
        share = f"{len(ranked)} of the {n_datasets}" if len(ranked) < n_datasets else n_datasets
        score = f"an average rank of {standings[first]:.2f} on {share} data sets and {score}"
    elif n_datasets > 1:
        score += f" on {ranked[0]}, the only data set that is complete"
    second = standings.index[1]
    if standings[first] == standings[second]:
        place = "shares first place among"
    else:
        place = "comes first of"
    return (
        f"{first} {place} {len(standings)} pipelines, with {score}. "
        f"{_lead(results, sample, first)} "
        f"Training {first} took {seconds[first]:.2f} s a fold. "
        f"The next, {second}, scored {means[second]:.3f} and took {seconds[second]:.2f} s."
        f"{_price(pipelines, first)}{_of_the_reference(pipelines)}"
    )


def _price(pipelines: Comparison, first: str) -> str:
    """What the winner loses in the other metrics, against its learner alone."""
    learner = next(pair[1] for pair, name in pipelines.methods.items() if name == first)
    alone = pipelines.methods.get((pipelines.results.baseline or "", learner), first)
    worse = _losses(pipelines, alone, first)
    if worse:
        return f" The cost of {first} against {learner} alone: {' and '.join(worse)}."
    return ""


def _lead(results: StudyResults, sample: Sample, first: str) -> str:
    means = sample.scores.mean().round(DIGITS)
    others = len(means) - 1
    sentences = []
    advantage = "lead"
    if means[first] < means.max():
        best = results.sign(results.metrics[0]) * means.max()
        sentences.append(f"It is first by rank only: {means.idxmax()} has the best mean, {best:.3f}.")
        advantage = "better rank"
    fewest_tests = min(gain.n_tests for gain in sample.against(first).values())
    if beaten := sample.ranking().loc[first, "holm_wins"]:
        if others == 1:
            whom = "the other"
        else:
            whom = f"{beaten} of the {others} others, after Holm's correction"
        sentences.append(f"{first if sentences else 'It'} is significantly better than {whom}.")
    elif sample.too_few(fewest_tests):
        sentences.append(_too_few(sample, fewest_tests, f"to confirm its {advantage}"))
    else:
        sentences.append(f"Its {advantage} over any other could be chance.")
    return " ".join(sentences)


def _of_the_reference(comparison: Comparison) -> str:
    """Where the method that the user named as the reference stands. It begins with a space."""
    results = comparison.results
    reference = comparison.reference
    standings = comparison.standings()
    if not results.manifest.get("reference") or reference not in standings or len(standings) < 2:
        return ""
    metric = results.metrics[0]
    place = int(standings.rank(method="min")[reference])
    score = f"{_in_prose(results, metric)} {comparison.overall(metric)[reference]:.3f}"
    opening = f" The reference, {reference}, is number {place} of {len(standings)}, with {score}."
    sample = comparison.sample(metric)
    gains = sample.against(reference)
    if all(sample.too_few(gain.n_tests) for gain in gains.values()):
        return opening
    better, worse = ([name for name, gain in gains.items() if gain.outcome == side] for side in (1, -1))
    findings = [
        f"Significantly {word} than it: {listing(names)}."
        for word, names in (("better", better), ("worse", worse))
        if names
    ]
    return " ".join([opening, *(findings or ["None differs from it significantly."])])


def verdict(results: StudyResults, learner: str) -> str:
    """On the sampler that did best by the study's first metric, against doing nothing and thresholds."""
    metric = results.metrics[0]
    baseline = results.baseline
    if baseline is None:
        return "The study has no 'none' among its samplers, so there is nothing to measure a gain from."
    comparison = next(c for c in by_group(results) if learner in {pair[1] for pair in c.methods})
    sample = comparison.sample(metric)
    methods = results.sampler_methods
    tried = [name for name, method in methods.items() if method not in (BASELINE, CONTROL)]
    idle = {name: _unchanged(comparison, baseline, name) for name in tried if methods[name] not in WRAPPING}
    ranked = set(comparison.scores(metric).index)
    gains = sample.against(baseline, [name for name in tried if not ranked <= set(idle.get(name, ()))])
    controls = sample.against(baseline, [name for name, method in methods.items() if method == CONTROL])
    remarks = [
        f"{name} changed nothing on {listing(datasets)}: it added no row, and every score stayed the same."
        for name, datasets in idle.items()
        if datasets
    ]
    if not (gains or controls or remarks):
        return "There is no complete result to set against no resampling."
    if not gains:
        headline = "Resampling changed nothing." if remarks else "Nothing was resampled."
        outcome = _outcome(comparison, sample, baseline, controls) if controls else []
        return " ".join([headline, *remarks, *outcome])
    best = _best(gains)
    beyond = None
    sentences = _outcome(comparison, sample, baseline, gains)
    if controls:
        beyond = sample.against(_best(controls), list(gains))[best]
        sentences.append(
            f"Thresholds alone, with no resampling, reached {results.sign(metric) * beyond.before:.3f}; "
            f"against them {best} was {_evidence(sample, beyond)}."
        )
    headline = _headline(sample, gains[best], beyond, methods[best] in WRAPPING)
    of_reference = "" if comparison.reference == baseline else _of_the_reference(comparison)
    return " ".join([headline, *sentences, *remarks]) + of_reference


def _best(gains: dict[str, Gain]) -> str:
    return max(gains, key=lambda name: gains[name].after)


def _headline(sample: Sample, gain: Gain, beyond: Gain | None, sets_thresholds: bool) -> str:
    """`gain` is over doing nothing, and `beyond` over thresholds alone. Resampling must earn both."""
    if sample.too_few(gain.n_tests):
        return _too_few(sample, gain.n_tests)
    if round(gain.after - gain.before, DIGITS) <= 0:
        return "Resampling did not help."
    if beyond is not None and beyond.after <= beyond.before:
        return "Thresholds alone did at least as well as resampling."
    if gain.outcome <= 0:
        return "The gain from resampling could be chance."
    if beyond is None:
        both = "The wrapper helped, but with no result for thresholds alone the gain may be theirs."
        if sets_thresholds:
            return both
        return "Resampling helped."
    mostly_thresholds = beyond.before - gain.before > beyond.after - beyond.before
    if beyond.outcome <= 0:
        if mostly_thresholds:
            opening = "Thresholds alone earned most of the gain"
        else:
            opening = "There was a gain"
        return f"{opening}, and what resampling added to thresholds could be chance."
    if mostly_thresholds:
        return "Thresholds earned most of the gain, and resampling the rest."
    return "Resampling helped."


def _too_few(sample: Sample, n_tests: int, purpose: str = "for any significant result") -> str:
    if sample.n_folds is not None:
        return "One test set is too few for a test of significance."
    tests = "the test needs" if n_tests == 1 else f"{n_tests} corrected tests need"
    return f"There are too few data sets {purpose}: {tests} {fewest_datasets(n_tests)}."


def _unchanged(comparison: Comparison, baseline: str, sampler: str) -> list[str]:
    """The data sets on which the sampler left every fold's count of rows, and its scores, as they were."""
    rows = comparison.rows[["rows_added", *comparison.results.stored_metrics]]
    method = rows.index.get_level_values("method")
    before, after = (rows[method == name].droplevel("method") for name in (baseline, sampler))
    before, after = before.align(after, join="inner")
    differs = ((after - before).abs().round(DIGITS) > 0).any(axis=1).groupby("dataset", sort=False).any()
    return list(differs.index[~differs])


def _outcome(comparison: Comparison, sample: Sample, baseline: str, gains: dict[str, Gain]) -> list[str]:
    results = comparison.results
    best = _best(gains)
    which = f"{best}, the best of {len(gains)}" if len(gains) > 1 else best
    change = _change(results, results.metrics[0], gains[best].before, gains[best].after)
    return [
        f"With {which}, {change} ({_evidence(sample, gains[best])}).",
        *_side_effects(comparison, baseline, best),
        _work(comparison, baseline, best),
    ]


def _in_prose(results: StudyResults, metric: str) -> str:
    title = results.title(metric)
    if metric == "hamming_loss" or title == metric:
        return title
    return title[0].lower() + title[1:]


def _change(results: StudyResults, metric: str, before: float, after: float) -> str:
    sign = results.sign(metric)
    return f"{_in_prose(results, metric)} went from {sign * before + 0:.3f} to {sign * after + 0:.3f}"


def _evidence(sample: Sample, gain: Gain) -> str:
    if sample.n_folds == 1:
        return f"{'better' if gain.better else 'no better'} on the test rows"
    if gain.worse > gain.better:
        side = f"worse on {gain.worse}"
    else:
        side = f"better on {gain.better}"
    count = f"{side} of {gain.of} {sample.unit}"
    if sample.too_few(gain.n_tests):
        return count
    correction = f" after correcting for {gain.n_tests} tests" if gain.n_tests > 1 else ""
    return f"{count}, {p_text(gain.holm_p)}{correction}"


def _side_effects(comparison: Comparison, baseline: str, best: str) -> list[str]:
    if worse := _losses(comparison, baseline, best):
        return [f"At a cost: {' and '.join(worse)}."]
    if comparison.results.metrics[1:]:
        return ["No other metric shown got worse."]
    return []


def _losses(comparison: Comparison, old: str, new: str) -> list[str]:
    """In the metrics after the first, and large enough to show in three digits."""
    results = comparison.results
    pairs = {m: results.sign(m) * comparison.overall(m)[[old, new]] for m in results.metrics[1:]}
    return [
        _change(results, m, before, after) for m, (before, after) in pairs.items() if after < before - 0.0005
    ]


def _work(comparison: Comparison, baseline: str, best: str) -> str:
    seconds = comparison.overall("seconds")
    after = comparison.rows.xs(best, level="method")
    share = (after["rows_added"] / after["training_rows"]).mean()
    if share:
        rows = f", with {abs(share):.0%} {'more' if share > 0 else 'fewer'} rows"
    else:
        rows = ""
    return f"Training took {seconds[best]:.2f} s a fold instead of {seconds[baseline]:.2f} s{rows}."
