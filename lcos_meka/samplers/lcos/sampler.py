"""LCOS, the paper's Algorithm 1."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from lcos_meka.core.errors import ParameterError
from lcos_meka.core.measures import label_set_ids
from lcos_meka.core.neighbors import nearest
from lcos_meka.core.parameters import FLAG, NONE, Rule, number, one_of, share_of, whole
from lcos_meka.core.progress import track
from lcos_meka.samplers.base import Sampler, check_room
from lcos_meka.samplers.lcos import boundaries, correlation, generation, weights
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem


class LCOS(Sampler):
    """Label correlation guided borderline oversampling (Zhang et al., Knowledge-Based Systems, 2023).

    The defaults are the paper's. docs/lcos.md says how its unclear points are read.

    Parameters
    ----------
    sampling_ratio : float, default=5
        The paper's p: seeds drawn for each row of the outer boundary.
    k_neighbors : int, default=5
    correlation_threshold : float, default=0.6
        The paper's tau: two labels are strongly correlated above it.
    inner_threshold : float, default=0.2
        The paper's beta: inner rows whose scaled weight is below it are not seeds.
    correlation : {"srn", "cooccurrence", "mutual_information"}, None or array, default="srn"
        None gives no guidance; an array of labels x labels is used as given.
    boundaries : {"both", "outer", "inner"}, default="both"
    guidance : {"strong-weak", "strong-strong", "weak-strong", "weak-weak"}, default="strong-weak"
        The correlation that selects a minority label, then that which selects a majority label.
    printed_equation_3, printed_equation_5 : bool, default=False
        Follow the equation as printed, not the sentence that introduces it.
    lone_seeds : {"skip", "copy"}, default="skip"
        What a seed gives when no other row has its label set.
    n_new_rows : int, optional
        Exactly this many new rows.
    min_positives : int, default=2
        A label with fewer rows takes no part. The paper's rule is 1.
    minority_labels : list of names or column numbers, optional
        Use these instead of the labels with IRLbl above MeanIR.
    n_steps, n_epochs, learning_rate, weight_decay : default=3, 100, 0.05, 1e-4
        The recurrent network's steps and training.
    categorical_features : list of column numbers, optional
        Which columns of an array are nominal.
    device : str, optional
        A torch device, such as "cuda", for the network and the neighbour search.
    random_state : int or NumPy generator, optional

    Attributes
    ----------
    minority_labels_ : ndarray of label numbers
    correlation_ : ndarray of shape (labels, labels), or None
    outer_boundary_, inner_boundary_ : ndarray of sorted input row numbers
    outer_weights_, inner_weights_ : ndarray in the boundary's order, summing to 1

    Examples
    --------
    >>> from lcos_meka import LCOS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> sampler = LCOS(n_new_rows=100, random_state=0)
    >>> len(sampler.resample(data)), int(sampler.is_synthetic_.sum())
    (400, 100)
    """

    _rules: ClassVar[Mapping[str, Rule]] = {
        "sampling_ratio": number(0),
        "correlation_threshold": number(0, 1),
        "inner_threshold": number(0, 1),
        "correlation": one_of("srn", "cooccurrence", "mutual_information")
        | NONE
        | Rule(lambda v: not isinstance(v, str) and hasattr(v, "__len__"), "a labels x labels array"),
        "boundaries": one_of("both", "outer", "inner"),
        "guidance": one_of("strong-weak", "strong-strong", "weak-strong", "weak-weak"),
        "printed_equation_3": FLAG,
        "printed_equation_5": FLAG,
        "lone_seeds": one_of("skip", "copy"),
        "n_steps": whole(2),
        "n_epochs": whole(1),
        "learning_rate": number(0, strict=True),
        "weight_decay": number(0),
    }

    def __init__(
        self,
        sampling_ratio: float = 5,
        *,
        k_neighbors: int = 5,
        correlation_threshold: float = 0.6,
        inner_threshold: float = 0.2,
        correlation: Any = "srn",
        boundaries: str = "both",
        guidance: str = "strong-weak",
        printed_equation_3: bool = False,
        printed_equation_5: bool = False,
        lone_seeds: str = "skip",
        n_new_rows: int | None = None,
        min_positives: int = 2,
        minority_labels: Any = None,
        n_steps: int = 3,
        n_epochs: int = 100,
        learning_rate: float = 0.05,
        weight_decay: float = 1e-4,
        categorical_features: Any = None,
        device: str | None = None,
        random_state: Any = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.k_neighbors = k_neighbors
        self.correlation_threshold = correlation_threshold
        self.inner_threshold = inner_threshold
        self.correlation = correlation
        self.boundaries = boundaries
        self.guidance = guidance
        self.printed_equation_3 = printed_equation_3
        self.printed_equation_5 = printed_equation_5
        self.lone_seeds = lone_seeds
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.n_steps = n_steps
        self.n_epochs = n_epochs
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.categorical_features = categorical_features
        self.device = device
        self.random_state = random_state

    def _reset(self, problem: Problem) -> None:
        self.correlation_: np.ndarray | None = None
        self.minority_labels_ = self.outer_boundary_ = self.inner_boundary_ = np.empty(0, dtype=np.intp)
        self.outer_weights_ = self.inner_weights_ = np.empty(0)

    def _plan(self, problem: Problem) -> Plan:
        minority = self._required_minority(problem)
        possible_seeds = int(problem.has[:, minority].any(axis=1).sum())
        most = share_of(self.sampling_ratio + 1, possible_seeds)
        check_room(problem, most if self.n_new_rows is None else self.n_new_rows)
        usable = problem.counts >= self.min_positives
        self.correlation_ = self._correlate(problem, usable)
        outer, inner = self._weigh_boundaries(problem, minority, usable)
        return self._generate(problem, outer, inner)

    def _correlate(self, problem: Problem, usable: np.ndarray) -> np.ndarray | None:
        if self.correlation is None:
            return None
        if not isinstance(self.correlation, str):
            return _given_correlation(self.correlation, len(usable))
        Y = problem.Y[:, usable]
        if self.correlation == "cooccurrence":
            among_usable = correlation.cooccurrence(Y)
        elif self.correlation == "mutual_information":
            among_usable = correlation.scaled_off_diagonal(correlation.mutual_information(Y))
        else:
            from lcos_meka.samplers.lcos.network import recurrent_weights

            names = ("n_steps", "n_epochs", "learning_rate", "weight_decay", "device")
            training = {name: getattr(self, name) for name in names}
            learned = recurrent_weights(problem.space.points, problem.encoder, Y, **training)
            among_usable = correlation.scaled_off_diagonal(learned)
        matrix = np.zeros((len(usable), len(usable)))
        matrix[np.ix_(usable, usable)] = among_usable
        return matrix

    def _chosen_labels(self, p: int, n_labels: int) -> np.ndarray:
        if self.correlation_ is None:
            return np.ones(n_labels, dtype=bool)
        is_minority = np.isin(np.arange(n_labels), self.minority_labels_)
        return boundaries.guided_labels(
            self.correlation_[p] > self.correlation_threshold, is_minority, self.guidance
        )

    def _weigh_boundaries(
        self, problem: Problem, minority: np.ndarray, usable: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Set the boundaries and their weights, and return the boundaries in the problem's numbering."""
        space, k = problem.space, self.k_neighbors
        has, lacks = np.asfortranarray(problem.has & usable), np.asfortranarray(problem.Y == 0)
        outer_weight, inner_weight, same = np.full((3, len(problem)), np.nan)
        for p in track(minority, "Finding boundaries"):
            members = np.flatnonzero(has[:, p])
            same[members] = nearest(space, k, members, members).mean_distances()
            if self.boundaries != "inner":
                rows = boundaries.outer_boundary(space, k, has, lacks, p, self._chosen_labels(p, len(usable)))
                lacking = np.flatnonzero(lacks[:, p])
                weight = weights.outer_weights(space, k, rows, same[rows], lacking, self.printed_equation_3)
                outer_weight[rows] = np.fmax(outer_weight[rows], weight)
            if self.boundaries != "outer":
                rows = boundaries.inner_boundary(space, k, has, lacks, p)
                related = np.flatnonzero(has[:, boundaries.companions(has, p)].any(axis=1))
                weight = weights.inner_weights(space, k, rows, same[rows], related, self.printed_equation_5)
                inner_weight[rows] = np.fmin(inner_weight[rows], weight)
        outer, inner = np.flatnonzero(~np.isnan(outer_weight)), np.flatnonzero(~np.isnan(inner_weight))
        self.outer_boundary_, self.inner_boundary_ = problem.rows[outer], problem.rows[inner]
        self.outer_weights_ = weights.normalised(outer_weight[outer])
        self.inner_weights_ = weights.normalised(
            weights.above_threshold(inner_weight[inner], self.inner_threshold)
        )
        return outer, inner

    def _generate(self, problem: Problem, outer: np.ndarray, inner: np.ndarray) -> Plan:
        if not len(outer) and not len(inner):
            raise NothingToDo("no row lies on a boundary of a minority label")
        set_ids = label_set_ids(problem.has)
        gives_row = (np.bincount(set_ids)[set_ids] > 1) | (self.lone_seeds != "skip")
        seeds = self._draw_seeds(problem, outer, inner, gives_row)
        if skipped := np.count_nonzero(~gives_row[seeds]):
            if skipped == len(seeds):
                raise NothingToDo("no seed shares its label set with another row; try lone_seeds='copy'")
            problem.notes.append(
                f"{skipped} of {len(seeds)} seeds gave no row: no other row has their label set."
            )
        seeds = seeds[gives_row[seeds]]
        references = generation.draw_references(set_ids, seeds, problem.rng)
        X = problem.between(seeds, references, problem.rng.random(len(seeds)))
        return Plan(seeds=seeds, references=references, new_X=X, new_Y=problem.Y[seeds])

    def _draw_seeds(
        self, problem: Problem, outer: np.ndarray, inner: np.ndarray, gives_row: np.ndarray
    ) -> np.ndarray:
        n_outer, n_inner = (
            share_of(self.sampling_ratio, len(outer)),
            int(np.count_nonzero(self.inner_weights_)),
        )
        if self.n_new_rows is None:
            from_outer = generation.draw_seeds(outer, self.outer_weights_, n_outer, problem.rng)
            from_inner = generation.draw_seeds(inner, self.inner_weights_, n_inner, problem.rng)
            return np.concatenate([from_outer, from_inner])
        # The same mix of outer and inner seeds, without those that would give no row.
        rows = np.concatenate([outer, inner])
        chances = (
            np.concatenate([n_outer * self.outer_weights_, n_inner * self.inner_weights_]) * gives_row[rows]
        )
        if not chances.any():
            raise NothingToDo("no seed shares its label set with another row; try lone_seeds='copy'")
        return generation.draw_seeds(rows, chances, self.n_new_rows, problem.rng)


def _given_correlation(given: Any, n_labels: int) -> np.ndarray:
    expected = (
        f"LCOS's correlation must be a {n_labels} x {n_labels} array of finite numbers, one row a label"
    )
    try:
        matrix = np.array(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ParameterError(f"{expected}: {error}.") from None
    if matrix.shape != (n_labels, n_labels) or not np.isfinite(matrix).all():
        raise ParameterError(f"{expected}; got shape {matrix.shape}.")
    return matrix
