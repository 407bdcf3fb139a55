"""A trained Java object that Python can copy, pickle and save."""

from collections.abc import Callable

from lcos_meka._utils.types import JavaObject
from lcos_meka.java.jvm import Result, call, java_bytes, java_class


class JavaModel:
    """Holds `jobject`, and travels as Weka serialises it."""

    def __init__(self, jobject: JavaObject) -> None:
        self.jobject = jobject

    def to_bytes(self) -> bytes:
        models = java_class("lcosmeka.data.Models")
        return call("The model cannot be saved", lambda: bytes(memoryview(models.serialise(self.jobject))))

    @staticmethod
    def from_bytes(content: bytes) -> "JavaModel":
        models = java_class("lcosmeka.data.Models")
        return JavaModel(call("The model cannot be opened", lambda: models.deserialise(java_bytes(content))))

    def __reduce__(self) -> tuple[JavaObject, ...]:
        return JavaModel.from_bytes, (self.to_bytes(),)


def call_model(task: str, work: Callable[[], Result]) -> Result:
    """`call`, for work with a trained model. It may come from a file, so it can run nothing that it names."""
    allowed = java_class("lcosmeka.data.AllowedClasses")

    def confined() -> Result:
        allowed.enforceOnThisThread()
        return work()

    return call(task, confined)
