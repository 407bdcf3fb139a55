"""The module paths that stored pickles name, and that have moved since."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "core": (),
    "core.encoder": ("neighbors.encoder",),
    "core.table": ("data.table",),
    "java.learners": ("java.mulan", "java.meka", "java.weka"),
}
"""Each old module, and the modules that now hold its classes."""


class _MovedModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != __package__ or old not in MOVED:
            return None
        return ModuleSpec(name, self, is_package="." not in old)

    def exec_module(self, module: ModuleType) -> None:
        for home in MOVED[module.__name__.partition(".")[2]]:
            names = vars(import_module(f"{__package__}.{home}"))
            vars(module).update({name: value for name, value in names.items() if isinstance(value, type)})


def let_pickles_find_their_classes() -> None:
    sys.meta_path.append(_MovedModules())
