"""LightGBM's boosted trees for each label."""

import math
from types import ModuleType
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit

from lcos_meka._utils.errors import LcosMekaError, explain
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.threads import even_chunks, run_pieces, thread_count
from lcos_meka.classifiers.auto.part import Examples, Part, label_shares
from lcos_meka.classifiers.auto.trees import LEAF, Tree, Trees
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.measures import has_both_values

ROUNDS = 100
_TOTAL_RATE = 8.0  # Rounds times the learning rate, so that a short trial travels as far as a full run.
_SETTINGS: Record = {
    "objective": "binary",
    "num_leaves": 8,
    "min_data_in_leaf": 3,
    "lambda_l2": 1.0,
    "max_delta_step": 4.0,  # A rare label's first Newton steps are otherwise far too long.
    "use_missing": False,
    "feature_pre_filter": False,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}


def loaded_lightgbm() -> ModuleType:
    try:
        import lightgbm
    except OSError as error:  # Its wheels leave OpenMP to the system.
        raise LcosMekaError(
            f"Boosted trees need LightGBM, which cannot be loaded ({explain(error)}). Install OpenMP: "
            "brew install libomp on a Mac, or apt-get install libgomp1 on Debian and Ubuntu."
        ) from None
    return lightgbm


def can_boost() -> bool:
    try:
        loaded_lightgbm()
    except LcosMekaError:
        return False
    return True


class Boosting(Part):
    """Fewer `rounds` take longer steps, for a quick trial."""

    _kind = "boosting-part"
    _state = named_alike("trees", "intercepts", "gains")

    def __init__(self, rounds: int = ROUNDS) -> None:
        self.rounds = rounds

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        lightgbm = loaded_lightgbm()
        points, Y, weights = examples
        layout = "force_row_wise" if sparse.issparse(points) else "force_col_wise"
        settings = _SETTINGS | {layout: True, "seed": draw_seed(rng)}
        settings["learning_rate"] = _TOTAL_RATE / self.rounds
        settings["max_bin"] = 255 if points.shape[1] <= 50 else 63
        settings["feature_fraction"] = min(max(0.3, 20 / points.shape[1]), 1)
        self.intercepts = logit(label_shares(Y, weights))
        labels = np.flatnonzero(has_both_values(Y))
        gains = np.zeros((Y.shape[1], points.shape[1]), dtype=np.float32)

        def boost(piece: slice) -> list[tuple[int, np.ndarray]]:
            binned = lightgbm.Dataset(
                points.astype(np.float32), np.zeros(len(Y)), params=settings
            ).construct()
            trees = []
            for j in labels[piece]:
                binned.set_field("label", (Y[:, j] == 1).astype(np.float32))
                binned.set_field("weight", np.where(np.isnan(Y[:, j]), 0, weights))
                binned.set_field("init_score", np.full(len(Y), self.intercepts[j]))
                model = lightgbm.train(settings, binned, self.rounds, keep_training_booster=True)
                gains[j] = model.feature_importance("gain")
                roots = (tree["tree_structure"] for tree in model.dump_model()["tree_info"])
                trees += [(j, np.array(_depth_first(root))) for root in roots]
            return trees

        pieces = even_chunks(len(labels), math.ceil(len(labels) / thread_count()))
        grown = [tree for trees in run_pieces(boost, pieces, None) for tree in trees]
        self.trees = _joined(grown or [(0, np.array(_depth_first({"leaf_value": 0.0})))], Y.shape[1])
        self.gains = sparse.csr_matrix(gains)
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        return self.trees.sums(points) + self.intercepts

    def importances(self, points: Matrix) -> np.ndarray:
        return np.sqrt(self.gains.toarray())


def _joined(grown: list[tuple[int, np.ndarray]], labels: int) -> Trees:
    """From each tree's label and nodes."""
    values = np.concatenate([nodes[:, 3] for _, nodes in grown])
    owners = np.concatenate([np.full(len(nodes), label) for label, nodes in grown])
    leaves = np.flatnonzero(values)
    matrix = sparse.csr_matrix((values[leaves], (leaves, owners[leaves])), shape=(len(values), labels))
    return Trees([Tree(*nodes.T[:3]) for _, nodes in grown], matrix)


def _depth_first(node: Record) -> list[tuple[int, float, int, float]]:
    """Each node's column, threshold, step to its right child, and value."""
    if "leaf_value" in node:
        return [(LEAF, 0.0, 0, node["leaf_value"])]
    left = _depth_first(node["left_child"])
    right = _depth_first(node["right_child"])
    return [(node["split_feature"], node["threshold"], len(left) + 1, 0.0), *left, *right]
