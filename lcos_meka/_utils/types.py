"""Names for what many functions take, after scikit-learn's glossary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator

if TYPE_CHECKING:
    from jpype import JObject as JavaObject
    from weka.classifiers import Classifier as WrappedClassifier
    from weka.core.dataset import Instances
else:  # Importing them would load the JVM's bridge.
    JavaObject = WrappedClassifier = Instances = object

__all__ = ["Instances", "JavaObject"]

Seed: TypeAlias = int | np.random.Generator | np.random.RandomState | None
Estimator: TypeAlias = BaseEstimator
"""A sampler or a classifier. One of the user's need only have its methods, not its base class."""
Method: TypeAlias = Estimator | str
"""An estimator, or text that names one."""
JavaClassifier: TypeAlias = str | WrappedClassifier
"""A command such as "J48 -M 5", or python-weka-wrapper3's object."""
TableLike: TypeAlias = ArrayLike | pd.DataFrame | pd.Series | sparse.spmatrix | sparse.sparray
Columns: TypeAlias = Sequence[int] | Sequence[str] | np.ndarray | None
"""By their numbers, by their names, or as a mask."""
Rows: TypeAlias = Sequence[int] | np.ndarray | slice
"""By their numbers, or as a mask."""
