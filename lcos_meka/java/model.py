"""A trained Java object that Python can copy, pickle and save."""

from typing import Any

from lcos_meka.java.jvm import call, java_bytes, java_class


class JavaModel:
    """Holds `jobject`, and travels as Weka serialises it."""

    def __init__(self, jobject: Any) -> None:
        self.jobject = jobject

    def to_bytes(self) -> bytes:
        models = java_class("lcosmeka.data.Models")
        return call("The model cannot be saved", lambda: bytes(memoryview(models.serialise(self.jobject))))

    @staticmethod
    def from_bytes(content: bytes) -> "JavaModel":
        models = java_class("lcosmeka.data.Models")
        return JavaModel(call("The model cannot be opened", lambda: models.deserialise(java_bytes(content))))

    def __reduce__(self) -> tuple[Any, ...]:
        return JavaModel.from_bytes, (self.to_bytes(),)
