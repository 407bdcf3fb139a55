"""The process that the Java classes start under plain `java`."""

import gc
import threading
import warnings
from importlib import import_module

from lcos_meka._utils.errors import LcosMekaWarning
from lcos_meka._utils.pipes import serve
from lcos_meka.messages.protocol import GREETING

# In the background, so that Java hears the greeting at once however slow the disk is.
_importing = threading.Thread(target=import_module, args=["lcos_meka.bridge.resampling"], daemon=True)


def _answer(request: bytes) -> bytes:
    _importing.join()
    from lcos_meka.bridge.service import answer
    from lcos_meka.messages.message import pack, unpack

    with warnings.catch_warnings(record=True) as caught:  # Nobody sees this process's own output.
        reply = answer(request)
    said = dict.fromkeys(str(w.message) for w in caught if issubclass(w.category, LcosMekaWarning))
    if said:
        return pack({**unpack(reply), "python_warnings": list(said)})
    return reply


if __name__ == "__main__":
    gc.set_threshold(100_000)  # At its default the collector slows the imports.
    _importing.start()
    serve(_answer, GREETING)
