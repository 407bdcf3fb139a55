"""Extremely randomised trees, each of which serves all labels."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.tree import ExtraTreeRegressor

from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.classifiers.auto.part import Examples, Part, label_shares
from lcos_meka.classifiers.auto.trees import LEAF, Tree, Trees, leaf_sums
from lcos_meka.data.matrices import Matrix, in_blocks
from lcos_meka.folds.splitting import Split

MOST_ROWS_A_TREE = 8000  # It bounds a tree's time and size. Each tree draws other rows.
# A split costs as many outputs as it has, so trees fit a few mixtures in place of every label.
_DIRECTIONS = 8
# Among tens of thousands of terms, more cost time and gain nothing.
_MOST_COLUMNS_TRIED = 64
# With this share of cells filled, scikit-learn's dense trees are the faster.
_GROWN_DENSE_ABOVE = 0.075


class Forest(Part):
    """Each tree grows on half of the rows, to predict a few random mixtures of the labels.

    A rare label counts as much as a common one. A leaf holds each label's share of the rows that have it,
    then the share for which it is unknown.
    """

    _kind = "forest-part"
    _state = named_alike("trees", "shares")
    n_trees = 80  # On the design sets 150 score no higher, and 50 lower.

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        every_row = np.arange(len(examples.Y))
        self.fit_and_score(examples, rng, [(every_row, every_row[:0])])
        return self

    def fit_and_score(
        self, examples: Examples, rng: np.random.Generator, folds: Sequence[Split]
    ) -> np.ndarray:
        """Train, and return each held-out row's logits from the trees that saw nothing of its fold."""
        points, Y, weights = examples
        self.shares = label_shares(Y, weights)
        points = points.astype(np.float32)
        if sparse.issparse(points) and points.nnz > _GROWN_DENSE_ABOVE * np.prod(points.shape):
            points = points.toarray()
        outcomes = sparse.csr_matrix(np.hstack([Y == 1, np.isnan(Y)]), dtype=np.float32)
        drawn = min(max(len(Y) // 2, 1), MOST_ROWS_A_TREE)
        trains = np.array([np.isin(np.arange(len(Y)), training) for training, _ in folds])
        holds_out = np.array([np.isin(np.arange(len(Y)), held_out) for _, held_out in folds])

        def grow(seed: int) -> tuple[Tree, np.ndarray, np.ndarray, np.ndarray]:
            own = np.random.default_rng(seed)
            usable, scored = _outside_half(trains, holds_out, own)
            in_bag = np.zeros(len(Y), dtype=bool)
            in_bag[own.permutation(usable)[:drawn]] = True
            mixtures = self._mixtures(outcomes[in_bag], own)
            model = ExtraTreeRegressor(max_features=_tried(points), min_samples_leaf=2, random_state=seed)
            if sparse.issparse(points):
                seen = points[in_bag].tocsc()
            else:
                seen = np.asfortranarray(points[in_bag])
            nodes = model.fit(seen, mixtures, weights[in_bag], check_input=False).tree_
            columns = np.where(nodes.children_left < 0, LEAF, nodes.feature)
            tree = Tree(columns, nodes.threshold.copy(), nodes.children_right - np.arange(nodes.node_count))
            return tree, in_bag, scored, model.apply(points, check_input=False).astype(np.int32)

        seeds = [draw_seed(rng) for _ in range(self.n_trees)]
        trees, bags, voters, reached = zip(*run_pieces(grow, seeds, "Growing the forest"), strict=True)
        starts = np.cumsum([0, *(len(tree.columns) for tree in trees)], dtype=np.int32)
        in_bag = np.column_stack(bags)
        leaves = np.column_stack(reached) + starts[:-1]
        members = np.nonzero(in_bag)[0]
        homes = leaves[in_bag]
        cells = weights[members] / np.bincount(homes, weights[members])[homes], (homes, members)
        self.trees = Trees(trees, sparse.csr_matrix(cells, shape=(starts[-1], len(Y))) @ outcomes)
        votes = np.column_stack(voters)

        def of_rows(rows: slice) -> np.ndarray:
            sums = leaf_sums(leaves[rows], self.trees.values, votes[rows])
            return self._as_logits(sums, votes[rows].sum(axis=1, keepdims=True))

        return in_blocks(of_rows, Y.shape, np.float32)

    def logits(self, points: Matrix) -> np.ndarray:
        return self._as_logits(self.trees.sums(points), len(self.trees.roots))

    def _mixtures(self, outcomes: Matrix, rng: np.random.Generator) -> np.ndarray:
        """Of each label less its share, over the root of that. An unknown label counts as its share."""
        count = len(self.shares)
        if count > _DIRECTIONS:
            directions = rng.normal(size=(count, _DIRECTIONS))
        else:
            directions = np.eye(count)
        directions /= np.sqrt(self.shares)[:, None]
        of_shares = directions * self.shares[:, None]
        return outcomes @ np.vstack([directions, of_shares]) - of_shares.sum(axis=0)

    def _as_logits(self, sums: np.ndarray, voters: np.ndarray | int) -> np.ndarray:
        has, unknown = np.hsplit(sums, 2)
        known = np.maximum(voters - unknown, 0)
        estimates = np.minimum((has + self.shares) / (known + 1), 1)
        return logit((estimates + 0.1 * self.shares) / 1.1)  # So that the few votes near 0 count for little.


def _outside_half(
    trains: np.ndarray, holds_out: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that half of the folds all train on, and a mask of those that they hold out.

    Both arguments are masks of folds x rows.
    """
    chosen = rng.permutation(len(trains))[: max(len(trains) // 2, 1)]
    return np.flatnonzero(trains[chosen].all(axis=0)), holds_out[chosen].sum(axis=0) > 0


def _tried(points: Matrix) -> int:
    """The columns that a split chooses among: the root of their number, but not just one or two."""
    return min(max(round(points.shape[1] ** 0.5), 3), _MOST_COLUMNS_TRIED, points.shape[1])
