"""Lets the learners of one fold of a study share a teacher."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import joblib

from lcos_meka.teaching.course import Course


class SharedCourses:
    """It keeps the latest course, with and without hints, since a fold's learners run one after another."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Course, float]] = {}
        self.seconds_saved = 0.0
        """What the last block would have spent on teaching, had it been alone."""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.seconds_saved = 0.0
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def of(self, key: str, make: Callable[[], Course]) -> Course:
        if key in self._kept:
            self.seconds_saved += self._kept[key][1]
        else:
            start = time.perf_counter()
            self._kept = dict(list(self._kept.items())[-1:])
            self._kept[key] = make(), time.perf_counter() - start
        return self._kept[key][0]


_in_use: ContextVar[SharedCourses | None] = ContextVar("shared courses", default=None)


def shared(make: Callable[[], Course], made_of: object) -> Course:
    """`made_of` is all that the course depends on."""
    courses = _in_use.get()
    if courses is None:
        return make()
    return courses.of(joblib.hash(made_of), make)
