"""A fold's sampler, which resamples the same rows only once however many learners ask."""

from typing import Self

from lcos_meka.data.dataset import Dataset
from lcos_meka.samplers.base import Sampler
from lcos_meka.study.fingerprints import fingerprint


class SharedSampler(Sampler):
    """It keeps its first result, which is the whole training fold's, and its latest."""

    def __init__(self, sampler: Sampler) -> None:
        self.sampler = sampler
        self._results: dict[str, tuple[Dataset, str | None]] = {}

    def resample_quietly(self, data: Dataset) -> tuple[Dataset, str | None]:
        key = fingerprint(data)
        if key not in self._results:
            if len(self._results) > 1:
                self._results.popitem()
            self._results[key] = self.sampler.resample_quietly(data)
        return self._results[key]

    def __sklearn_clone__(self) -> Self:
        return self
