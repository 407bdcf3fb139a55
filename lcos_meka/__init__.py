"""Resampling for imbalanced multi-label data, in Python and as a Weka, MEKA and Mulan filter."""

import lazy_loader

from lcos_meka._moved import let_pickles_find_their_classes

__version__ = "0.3.0"

# The names of __init__.pyi load on first use, so that importing the package and `--help` are instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
let_pickles_find_their_classes()
