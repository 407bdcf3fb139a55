"""What every sampler promises."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from support import assert_same_rows, mixed

from lcos_meka import DataError, MLRkNNOS, ParameterError, TaughtSampler, TooLargeError, make_sampler
from lcos_meka.samplers.checks import check_sampler
from lcos_meka.samplers.names import SAMPLERS

pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning", "error::RuntimeWarning")
OVERSAMPLERS = [name for name in SAMPLERS if "n_new_rows" in make_sampler(name).get_params()]


@pytest.fixture(params=SAMPLERS)
def sampler(request):
    return make_sampler(
        request.param, {"threshold": 0.3} if request.param in ("mltl", "mlenn") else {}, seed=3
    )


def test_the_public_checks(sampler):
    assert len(check_sampler(sampler)) == 9


def test_scikit_learns_conventions(sampler):
    data = mixed()
    frame = pd.DataFrame(data.X, columns=data.feature_names, index=np.arange(150)[::-1]).assign(note="text")
    X, Y = sampler.fit_resample(X=frame, y=data.Y)
    np.testing.assert_array_equal(clone(sampler).fit_resample(X=frame, y=data.Y)[1], Y)
    assert list(sampler.feature_names_in_) == list(sampler.get_feature_names_out()) == list(frame)
    assert sampler.n_features_in_ == 8 and X.index.equals(pd.RangeIndex(len(X)))
    kept = ~sampler.is_synthetic_
    np.testing.assert_array_equal(X[kept].iloc[:, :7], frame.iloc[sampler.sample_indices_[kept], :7])
    assert not hasattr(sampler.fit(data.X, y=data.Y), "feature_names_in_")


def test_values_near_the_largest_float_give_the_rows_of_small_ones(sampler):
    data = mixed()
    X = np.where(data.X[:, :5] == 0, -1.9, np.tanh(data.X[:, :5]) * 1.9)
    small, Y = sampler.fit_resample(X, data.Y)
    huge, huge_Y = sampler.fit_resample(X * 2.0**1023, data.Y)
    np.testing.assert_array_equal(huge, small * 2.0**1023)
    if not isinstance(sampler, TaughtSampler):  # Its labels are the teacher's, which clips such values.
        np.testing.assert_array_equal(huge_Y, Y)


def test_the_same_seed_gives_the_same_rows_and_the_input_is_untouched(sampler):
    data = mixed()
    result = sampler.resample(data)
    assert len(result) != len(data)
    assert_same_rows(result, clone(sampler).resample(data))
    assert_same_rows(data, mixed())


def test_sparse_and_dense_agree_and_keep_their_kind(sampler):
    data = mixed()
    sampler.set_params(categorical_features=data.categorical_features)
    X, Y = sampler.fit_resample(data.X, data.Y.astype(int))
    sparse_X, sparse_Y = sampler.fit_resample(sparse.csc_array(data.X), sparse.csr_matrix(data.Y))
    assert isinstance(sparse_X, sparse.csc_array) and sparse.issparse(sparse_Y) and Y.dtype == int
    np.testing.assert_array_equal(sparse_X.toarray(), X)
    np.testing.assert_array_equal(sparse_Y.toarray(), Y)
    np.testing.assert_array_equal(sampler.resample(data).X, X)


def test_frames_bring_their_types_and_come_back_as_frames(sampler):
    data = mixed()
    frame = pd.DataFrame(data.X[:, :5], columns=list("abcde")).assign(
        note=[f"row {i}" for i in range(len(data))]
    )
    for j in data.categorical_features:
        codes = np.nan_to_num(data.X[:, j], nan=-1).astype(int)
        frame[data.feature_names[j]] = pd.Categorical.from_codes(codes, data.features[j].values)
    X, Y = sampler.fit_resample(frame, pd.DataFrame(data.Y == 1, columns=data.label_names))
    assert X.dtypes.equals(frame.dtypes) and list(Y) == data.label_names and set(Y.dtypes) == {np.dtype(bool)}
    assert X["note"].tolist() == [f"row {i}" for i in sampler.parents_[:, 0]]
    np.testing.assert_array_equal(X[list("abcde")], sampler.resample(data).X[:, :5])


def test_parents_are_true_and_nominal_values_stay_declared(sampler):
    data = mixed()
    result = sampler.resample(data)
    seeds, references = data.X[sampler.parents_.T]
    original = ~sampler.is_synthetic_
    assert np.all(np.diff(sampler.parents_[original, 0]) > 0) and np.all(np.diff(original.astype(int)) <= 0)
    np.testing.assert_array_equal(result.X[original], seeds[original])
    np.testing.assert_array_equal(np.isnan(result.X), np.isnan(seeds))
    outside = (np.fmin(seeds, references) - 1e-12 > result.X) | (
        np.fmax(seeds, references) + 1e-12 < result.X
    )
    assert not outside[:, :5].any()
    for j in data.categorical_features:
        assert set(result.X[~np.isnan(result.X[:, j]), j]) <= set(range(len(data.features[j].values)))
    assert set(np.unique(result.Y)) == {0, 1}


def test_empty_single_row_and_identical_labels_do_no_harm(sampler):
    data = mixed()
    Y = np.column_stack([data.Y, np.zeros(len(data)), np.arange(len(data)) == 7, data.Y[:, -1]])
    X, resampled = sampler.fit_resample(np.nan_to_num(data.X), Y)
    assert np.isfinite(X).all() and not resampled[:, -3].any()
    if not isinstance(sampler, MLRkNNOS):  # It sets one of the twins, and lets an SVM guess the other.
        np.testing.assert_array_equal(resampled[:, -1], resampled[:, -4])


@pytest.mark.parametrize("Y", [[[1, 0]], [[0, 0]] * 4, [[1, 1]] * 4, [[1], [0], [0]], [[np.nan, np.nan]] * 3])
def test_data_with_nothing_to_learn_from_comes_back(sampler, Y):
    X, resampled = sampler.fit_resample(np.ones((len(Y), 2)), np.array(Y, dtype=float))
    assert len(X) == len(resampled) > 0 and np.all(X == 1)


def test_a_row_with_an_unknown_label_is_kept_and_takes_no_part(sampler):
    data = mixed()
    data.Y[::10, 0] = np.nan
    if "unknown_labels" in sampler.get_params():
        sampler.set_params(unknown_labels="skip")
    result = sampler.resample(data)
    assert_same_rows(result.take(np.isnan(result.Y[:, 0])), data.take(slice(None, None, 10)))
    assert np.all(sampler.parents_[sampler.is_synthetic_] % 10 != 0)


def test_new_rows_respect_a_hierarchy(sampler):
    data = mixed()
    data.Y[:, 0] = np.maximum(data.Y[:, 0], data.Y[:, 4])
    result = sampler.resample(replace(data, hierarchy={"rare": "common"}))
    assert np.all(result.Y[:, 0] >= result.Y[:, 4])


def test_bad_input_is_named(sampler):
    with pytest.raises(DataError, match="label 1 has 2 in row 0"):
        sampler.fit_resample(np.ones((2, 2)), [[0, 2], [1, 0]])
    with pytest.raises(DataError, match="infinity"):
        sampler.fit_resample([[np.inf], [0]], [[0, 1], [1, 0]])
    with pytest.raises(ParameterError, match=r"no .* parameter 'neighbours'"):
        sampler.configured({"neighbours": 3})


@pytest.mark.parametrize("name", OVERSAMPLERS)
def test_oversamplers_add_an_exact_number_and_refuse_what_cannot_fit(name):
    for count in (0, 7, 500):
        assert len(make_sampler(name, {"n_new_rows": count}, 0).resample(mixed())) == 150 + count
    with pytest.raises(TooLargeError, match=r"needs about [\d,.]+ GB"):
        make_sampler(name, {"n_new_rows": 10**13}).resample(mixed())
