"""The paper's definitions, written slowly and literally, against the fast code."""

import numpy as np
import pytest
import torch
from support import literal_distances, literal_nearest, mixed

from lcos_meka import LCOS


def literal_lcos(X, Y, nominal, V, k=5, tau=0.6, beta=0.2, printed=False):
    D, rows, labels = literal_distances(X, nominal), range(len(X)), range(Y.shape[1])
    irlbl = Y.sum(axis=0).max() / Y.sum(axis=0)
    is_minority = irlbl > irlbl.mean()

    def near(row, among, count=k):
        return literal_nearest(D, row, among, count)

    def mean_distance(row, others):
        return np.mean(D[row, others]) if others else 0

    def ratio(above, below):
        return min((above + 1e-9) / (below + 1e-9), 100)

    outer, inner = {}, {}
    for p in np.flatnonzero(is_minority):
        having, lacking = [i for i in rows if Y[i, p]], [i for i in rows if not Y[i, p]]
        companions = [q for q in labels if q != p and Y[having, q].any()]
        related = [i for i in rows if Y[i, companions].any()]
        on_outer, on_inner = set(), set()
        for q in labels:
            if q != p and (V[p, q] > tau if is_minority[q] else V[p, q] <= tau):
                on_outer.update(j for i in lacking if Y[i, q] for j in near(i, having))
        for q in companions:
            without_q = [i for i in having if not Y[i, q]]
            on_inner.update(j for i in having if Y[i, q] for j in near(i, without_q))
        for i in on_outer:
            same, other = mean_distance(i, near(i, having)), mean_distance(i, near(i, lacking))
            outer[i] = max(outer.get(i, 0), ratio(other, same) if printed else ratio(same, other))
        for i in on_inner:
            (opposite,) = near(i, related, 1)
            around = near(opposite, related)
            same = mean_distance(i, around if printed else near(i, having))
            inner[i] = min(inner.get(i, np.inf), ratio(same, mean_distance(opposite, around)))
    outer_weights, inner_weights = (np.array([w[i] for i in sorted(w)]) for w in (outer, inner))
    inner_weights[(inner_weights - inner_weights.min()) / np.ptp(inner_weights) < beta] = 0
    return (
        sorted(outer),
        outer_weights / outer_weights.sum(),
        sorted(inner),
        inner_weights / inner_weights.sum(),
    )


def assert_equals_the_definitions(data, k, printed):
    lcos = LCOS(k_neighbors=k, printed_equation_3=printed, printed_equation_5=printed).fit(data)
    expected = literal_lcos(data.X, data.Y, data.categorical_features, lcos.correlation_, k, printed=printed)
    found = lcos.outer_boundary_, lcos.outer_weights_, lcos.inner_boundary_, lcos.inner_weights_
    for ours, literal in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, literal, rtol=1e-9)


@pytest.mark.parametrize(
    ("seed", "k", "printed"), [(0, 5, False), (1, 1, False), (2, 2, True), (3, 3, False)]
)
def test_boundaries_and_weights_on_generated_data(seed, k, printed):
    data = mixed(200, seed)
    if seed == 3:  # Ties, and rows at distance 0.
        data.X[:] = np.round(data.X / 2)
    assert_equals_the_definitions(data, k, printed)


@pytest.mark.parametrize("k", [1, 5])
def test_boundaries_and_weights_on_flags(public, k):
    assert_equals_the_definitions(public("flags"), k, printed=False)


@pytest.mark.parametrize(("as_sparse", "hidden"), [(False, 0), (True, 0), (False, 0.3)])
def test_the_network_equals_autograd_and_torchs_adam(as_sparse, hidden):
    data, rng = mixed(), np.random.default_rng(0)
    X = np.nan_to_num(data.X[:, :5]) - 0.5
    X[rng.random(X.shape) < 0.9 * as_sparse] = 0
    soil = np.nan_to_num(data.X[:, 5])
    Y = np.where(rng.random(data.Y.shape) < hidden * (np.arange(6) > 0), np.nan, data.Y)
    x = torch.tensor(np.column_stack([(X - X.min(axis=0)) / np.ptp(X, axis=0), np.eye(3)[soil.astype(int)]]))
    known, y, off = torch.tensor(~np.isnan(Y)), torch.tensor(np.nan_to_num(Y)), 1 - torch.eye(6)
    U, V = (torch.zeros(6, width, dtype=torch.float64, requires_grad=True) for width in (8, 6))
    b = torch.log((y.sum(0) + 0.5) / (known.sum(0) - y.sum(0) + 0.5)).requires_grad_()
    adam = torch.optim.Adam([U, V, b], lr=0.05, weight_decay=1e-4)
    for _ in range(100):
        z = drive = x @ U.T + b
        for _ in range(2):
            z = drive + torch.sigmoid(z) @ (V * off).T
        adam.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(z[known], y[known]).backward()
        adam.step()
    expected = V.detach().numpy()[off == 1]
    lcos = LCOS(categorical_features=[5], unknown_labels="mask").fit(np.column_stack([X, soil]), Y)
    np.testing.assert_allclose(
        lcos.correlation_[off == 1], (expected - expected.min()) / np.ptp(expected), atol=2e-3
    )


def test_the_network_finds_the_reference_count_of_strong_pairs_on_yeast(public):
    assert np.count_nonzero(LCOS().fit(public("yeast")).correlation_ > 0.6) == 32
