"""LCOS, the paper's Algorithm 1."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number, one_of, share_of, whole
from lcos_meka._utils.progress import track
from lcos_meka._utils.threads import run_pieces
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data import measures
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.lcos import boundaries, correlation, generation, seeds, weights
from lcos_meka.samplers.lcos.backends import Backend, TorchBackend
from lcos_meka.samplers.lcos.network import recurrent_weights
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem

# From here one search keeps every core busy, and searches side by side would only take more memory.
_ROWS_THAT_FILL_THE_CORES = 30_000
_OF_THE_NETWORK = ("n_steps", "n_epochs", "learning_rate", "weight_decay")
_OF_A_BOUNDARY = ("k_neighbors", "min_positives", "seed_weights", "printed_equation_3", "printed_equation_5")
_ALL_LONE = "no seed shares its label set with another row; try generation='neighborhood'"
# On so many minority rows the network takes long, and it is not worth it for a few rows in a thousand.
_MANY_MINORITY_ROWS = 2000
_LEAST_SHARE_WITH_A_TWIN = 0.01


@documented_sampler
class LCOS(SearchingSampler):
    """Label correlation guided borderline oversampling.

    For each minority label it finds the rows on that label's boundaries: the outer one, toward rows that
    lack the label, and the inner one, between rows that share it and differ in another. A small network
    learns which labels are correlated, and so which outer boundaries count. Seeds are drawn from the
    boundaries, and each new row lies between its seed and another row with the same labels.
    {imbalance}

    The defaults are the paper's. `LCOS.extended()` turns on the options that go beyond it.

    Parameters
    ----------
    sampling_ratio : float, default=5
        The paper's p: seeds drawn for each row of the outer boundary.
    k_neighbors : int, default=5
        How many nearest rows mark a boundary and set a weight.
    correlation_threshold : float, default=0.6
        The paper's tau: two labels are strongly correlated above it.
    inner_threshold : float, default=0.2
        The paper's beta: inner rows whose scaled weight is below it are not seeds.
    correlation : {"srn", "cooccurrence", "mutual_information"}, None or array, default="srn"
        None gives no guidance; an array of labels x labels is used as given.
    boundaries : {"both", "outer", "inner"}, default="both"
        Which boundaries give seeds.
    guidance : {"strong-weak", "strong-strong", "weak-strong", "weak-weak"}, default="strong-weak"
        The correlation that selects a minority label, then that which selects a majority label.
    printed_equation_3, printed_equation_5 : bool, default=False
        Follow the equation as printed, not the sentence that introduces it.
    lone_seeds : {"skip", "copy"}, default="skip"
        What a seed gives when no other row has its label set.
    generation : {"label_set", "neighborhood"}, default="label_set"
        "neighborhood" draws the reference from the seed's nearest rows with its minority label, so that
        no seed is lone, and labels the new row from its parents, their neighbours and the correlation.
    seed_weights : {"paper", "uniform"}, default="paper"
        "uniform" gives every minority label as many seeds, and all its boundary rows the same chance.
    unknown_labels : {"skip", "mask"}, default="skip"
        "mask" uses partly labelled rows too, leaving each unknown label out of the loss and the boundaries.
    {n_new_rows}
    min_positives : int, default=2
        A label with fewer positive rows takes no part. The paper's rule is 1.
    {minority_labels}
    n_steps : int, default=3
        The steps of the recurrent network. The paper has 100.
    n_epochs : int, default=100
        Its steps of training. Each is a pass over the data, or beyond 200 labels over a share of it.
    learning_rate : float, default=0.05
        The step size of Adam, which trains it.
    weight_decay : float, default=1e-4
        The penalty on its weights.
    {categorical_features}
    device : str, optional
        A torch device, such as "cuda", for the network and the neighbour search.
    {search}
    {random_state}
    {keep_whole}

    Attributes
    ----------
    {minority_labels_}
    correlation_ : ndarray of shape (labels, labels), or None
        In row p, how strongly each other label speaks for p.
    outer_boundary_, inner_boundary_ : ndarray
        Sorted input row numbers.
    outer_pairs_ : ndarray of shape (pairs, 2)
        The label numbers p and q whose boundary B_pq is a part of the outer one, as in the paper's Table 8.
    outer_weights_, inner_weights_ : ndarray
        Each boundary row's chance to be drawn as a seed, in the boundary's order.
    {fitted}

    References
    ----------
    Zhang, Mao, Cao, Liang, Yang, Li and Zaiane, "Label correlation guided borderline oversampling for
    imbalanced multi-label data learning", Knowledge-Based Systems, 2023.

    Examples
    --------
    >>> from lcos_meka import LCOS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> sampler = LCOS(n_new_rows=100, random_state=0)
    >>> len(sampler.resample(data)), int(sampler.is_synthetic_.sum())
    (400, 100)
    """

    _kind = "lcos"
    _added: ClassVar[Mapping[str, object]] = {"keep_whole": False}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "keep_whole": FLAG | NONE,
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
        "generation": one_of("label_set", "neighborhood"),
        "seed_weights": one_of("paper", "uniform"),
        "unknown_labels": one_of("skip", "mask"),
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
        correlation: str | ArrayLike | None = "srn",
        boundaries: str = "both",
        guidance: str = "strong-weak",
        printed_equation_3: bool = False,
        printed_equation_5: bool = False,
        lone_seeds: str = "skip",
        generation: str = "label_set",
        seed_weights: str = "paper",
        unknown_labels: str = "skip",
        n_new_rows: int | None = None,
        min_positives: int = 2,
        minority_labels: Columns = None,
        n_steps: int = 3,
        n_epochs: int = 100,
        learning_rate: float = 0.05,
        weight_decay: float = 1e-4,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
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
        self.generation = generation
        self.seed_weights = seed_weights
        self.unknown_labels = unknown_labels
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.n_steps = n_steps
        self.n_epochs = n_epochs
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    @classmethod
    def extended(cls, **parameters: object) -> "LCOS":
        """LCOS with the options that go beyond the paper; "lcos-extended" by name.

        Parameters
        ----------
        **parameters
            Any of `LCOS`'s, which replace these.

        Returns
        -------
        LCOS
            With ``sampling_ratio=2, generation="neighborhood", seed_weights="uniform",
            unknown_labels="mask", minority_labels="all", boundaries="outer"``.
        """
        sampler = cls(
            2,
            generation="neighborhood",
            seed_weights="uniform",
            unknown_labels="mask",
            minority_labels="all",
            boundaries="outer",
        )
        return sampler.set_params(**parameters)

    def _backend(self) -> Backend:
        if self.device:
            return TorchBackend(self.device)
        return Backend()

    def _reset(self, problem: Problem) -> None:
        self.correlation_: np.ndarray | None = None
        self.minority_labels_ = self.outer_boundary_ = self.inner_boundary_ = np.empty(0, dtype=np.intp)
        self.outer_weights_ = self.inner_weights_ = np.empty(0)
        self.outer_pairs_ = np.empty((0, 2), dtype=np.intp)

    def plan(self, problem: Problem) -> Plan:
        minority = self._required_minority(problem)
        most_new_rows = self.n_new_rows
        if most_new_rows is None:  # Every minority row may be on both boundaries.
            n_minority_rows = int(problem.has[:, minority].any(axis=1).sum())
            most_new_rows = share_of(self.sampling_ratio + 1, n_minority_rows)
        check_room(problem, most_new_rows)
        if self.generation == "label_set" and self.lone_seeds == "skip" and self.n_new_rows is None:
            _check_label_sets_recur(problem, minority)

        # Section 4.1: which labels go together.
        usable = problem.counts >= self.min_positives
        self.correlation_ = self._correlate(problem, usable)

        # Sections 4.2 and 4.3: the boundaries, and their rows' weights.
        outer, inner = self._seed_pools(problem, minority, usable)
        if not len(outer.rows) and not len(inner.rows):
            raise NothingToDo("no row lies on a boundary of a minority label")
        self.outer_boundary_, self.outer_weights_ = outer.by_row(problem.rows)
        self.inner_boundary_, self.inner_weights_ = inner.by_row(problem.rows)
        if len(outer.rows):
            chosen = self._chosen_labels(problem) & usable
            self.outer_pairs_ = boundaries.outer_pairs(problem.has, problem.Y == 0, minority, chosen)

        # Section 4.4: seeds are drawn by weight, and each gives a row.
        if self.generation == "label_set":
            problem.forget_space()
            return self._between_equal_label_sets(problem, outer, inner)
        rows, labels = self._draw(problem, outer, inner, np.ones(len(problem), dtype=bool))
        return generation.in_neighborhood(problem, rows, labels, self.k_neighbors, self._strong_pairs())

    def _correlate(self, problem: Problem, usable: np.ndarray) -> np.ndarray | None:
        if self.correlation is None:
            return None
        if not isinstance(self.correlation, str):
            return correlation.as_given(self.correlation, len(usable))
        Y = problem.Y[:, usable]
        if self.correlation == "cooccurrence":
            among_usable = correlation.cooccurrence(Y)
        elif self.correlation == "mutual_information":
            among_usable = correlation.scaled_off_diagonal(correlation.mutual_information(Y))
        else:
            among_usable = correlation.scaled_off_diagonal(self._learned_weights(problem, Y))
        matrix = np.zeros((len(usable), len(usable)))
        matrix[np.ix_(usable, usable)] = among_usable
        return matrix

    def _learned_weights(self, problem: Problem, Y: np.ndarray) -> np.ndarray:
        training = {name: getattr(self, name) for name in _OF_THE_NETWORK}
        return problem.memory.of(
            ("network", self.min_positives, *training.values()),
            lambda: recurrent_weights(problem.space, problem.encoder, Y, self._backend(), **training),
        )

    def _strong_pairs(self) -> np.ndarray | None:
        if self.correlation_ is None:
            return None
        return self.correlation_ > self.correlation_threshold

    def _chosen_labels(self, problem: Problem) -> np.ndarray:
        """In row p, the labels whose boundary with p is oversampled."""
        n_labels = len(problem.counts)
        strong = self._strong_pairs()
        if strong is None:
            return np.ones((n_labels, n_labels), dtype=bool)
        is_minority = np.isin(np.arange(n_labels), self.minority_labels_)
        if self._takes_all_labels(problem):  # The guidance still needs rarer and commoner labels.
            is_minority = measures.minority(problem.counts, self.min_positives)
        return boundaries.guided_labels(strong, is_minority, self.guidance)

    def _seed_pools(
        self, problem: Problem, minority: np.ndarray, usable: np.ndarray
    ) -> tuple[seeds.Pool, seeds.Pool]:
        space = problem.space
        k = self.k_neighbors
        chosen = self._chosen_labels(problem)
        # By columns, since every step reads whole labels.
        has = np.asfortranarray(problem.has & usable)
        lacks = np.asfortranarray(problem.Y == 0)

        same = {p: weights.to_own_label(space, k, problem.rows_with(p)) for p in minority.tolist()}

        memory = problem.memory
        settings = [getattr(self, name) for name in _OF_A_BOUNDARY]

        def boundary(piece: tuple[int, str]) -> seeds.Boundary:
            p, side = piece
            if self.boundaries not in (side, "both"):
                return p, np.empty(0, dtype=np.intp), np.empty(0)
            # Only the outer boundary depends on the guidance, so tuning finds the inner one once.
            guides = chosen[p].tobytes() if side == "outer" else None
            return memory.of((p, side, guides, *settings), partial(weighed, p, side))

        def weighed(p: int, side: str) -> seeds.Boundary:
            if side == "outer":
                rows = boundaries.outer_boundary(space, k, has, lacks, p, chosen[p])
            else:
                rows = boundaries.inner_boundary(space, k, has, lacks, p)
            if self.seed_weights == "uniform":
                return p, rows, weights.normalised(np.ones(len(rows)))
            if side == "outer":
                lacking = np.flatnonzero(lacks[:, p])
                return (
                    p,
                    rows,
                    weights.outer_weights(space, k, rows, same[p], lacking, self.printed_equation_3),
                )
            related = boundaries.related_rows(has, p)
            return p, rows, weights.inner_weights(space, k, rows, same[p], related, self.printed_equation_5)

        pieces = [(p, side) for p in same for side in ("outer", "inner")]
        if len(problem) < _ROWS_THAT_FILL_THE_CORES:
            found = run_pieces(boundary, pieces, "Finding boundaries")
        else:
            found = [boundary(piece) for piece in track(pieces, "Finding boundaries")]
        outer = found[::2]
        inner = found[1::2]
        if self.seed_weights == "uniform":
            return seeds.Pool.of(outer), seeds.Pool.of(inner)
        return seeds.Pool.of(outer).heaviest(), seeds.Pool.of(inner).lightest().above(self.inner_threshold)

    def _between_equal_label_sets(self, problem: Problem, outer: seeds.Pool, inner: seeds.Pool) -> Plan:
        gives_row = _has_twin(problem) | (self.lone_seeds != "skip")
        rows, _ = self._draw(problem, outer, inner, gives_row)
        if skipped := np.count_nonzero(~gives_row[rows]):
            if skipped == len(rows):
                raise NothingToDo(_ALL_LONE)
            problem.notes.append(
                f"{skipped} of {len(rows)} seeds gave no row: no other row has their label set."
            )
        return generation.in_label_set(problem, rows[gives_row[rows]], problem.label_set_ids)

    def _draw(
        self, problem: Problem, outer: seeds.Pool, inner: seeds.Pool, gives_row: np.ndarray
    ) -> np.ndarray:
        """The seeds' rows, and the minority labels for which they were drawn."""
        n_outer = share_of(self.sampling_ratio, len(self.outer_boundary_))
        n_inner = int(np.count_nonzero(self.inner_weights_))
        if self.n_new_rows is None:
            return np.hstack([outer.draw(n_outer, problem.rng), inner.draw(n_inner, problem.rng)])
        mixed = seeds.mixed(outer, n_outer, inner, n_inner, gives_row)
        if not mixed.weights.any():
            raise NothingToDo(_ALL_LONE)
        return mixed.draw(self.n_new_rows, problem.rng)


def _has_twin(problem: Problem) -> np.ndarray:
    """Whether another row has a row's label set. Only such a seed has a second parent."""
    return np.bincount(problem.label_set_ids)[problem.label_set_ids] > 1


def _check_label_sets_recur(problem: Problem, minority: np.ndarray) -> None:
    has_twin = _has_twin(problem)[problem.has[:, minority].any(axis=1)]
    if len(has_twin) >= _MANY_MINORITY_ROWS and has_twin.mean() < _LEAST_SHARE_WITH_A_TWIN:
        raise NothingToDo(
            f"only {has_twin.sum():,} of {len(has_twin):,} minority rows share their label set with another "
            "row, so it could add next to none; use lcos-extended, or train the default model, auto"
        )
