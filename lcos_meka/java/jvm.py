"""Starting the JVM once and quietly, and calling into it so that Ctrl-C works."""

import atexit
import logging
import os
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

import jpype
import jpype.config

from lcos_meka._utils.errors import JavaError, LcosMekaError
from lcos_meka._utils.records import Record
from lcos_meka._utils.system import ON_WINDOWS, for_java
from lcos_meka._utils.types import JavaObject
from lcos_meka.java import installation
from lcos_meka.java.runtime import jvm_library

Result = TypeVar("Result")
_start_lock = threading.Lock()
_kept: Record = {}
_interrupted: set[Future[JavaObject]] = set()
_SECONDS_TO_STOP = 2  # A learner that ignores interrupts must not keep Python from ending.
# Java cuts the stack of the thread that starts it to this. OpenBLAS's LU overruns its default of 1 MB.
_STACK = "-Xss8m"


def start_jvm(heap: str | None = None, *, packages: bool = False) -> None:
    """Start the JVM with Weka, MEKA, Mulan and our filters. Whatever needs Java calls this by itself.

    Parameters
    ----------
    heap : str, optional
        Java's memory, such as "4g". The default is LCOS_MEKA_HEAP, else a quarter of the machine's.
    packages : bool, default=False
        Also load the Weka packages installed in WEKA_HOME. No server is contacted.

    Examples
    --------
    >>> from lcos_meka import start_jvm
    >>> start_jvm()
    """
    with _start_lock:
        if _kept.get("process", os.getpid()) != os.getpid():
            raise JavaError("A forked process cannot use its parent's JVM. Use the 'spawn' start method.")
        if jpype.isJVMStarted() and (heap or packages) and _kept.get("settings") != (heap, packages):
            raise JavaError("The JVM is already running. Call start_jvm before anything that needs Java.")
        if "process" in _kept:
            return
        if not jpype.isJVMStarted():
            _launch(heap, packages)
        _check_class_path()
        _tell_the_wrapper()
        _host_the_filters()
        _kept.update(process=os.getpid(), settings=(heap, packages))


def start_jvm_early() -> None:
    """Start the JVM in the background, while Python goes on importing. Its first user reports any failure."""

    def start() -> None:
        with suppress(LcosMekaError):
            start_jvm()
            jpype.JClass("java.lang.Thread").detach()

    if not jpype.isJVMStarted():
        threading.Thread(target=start).start()  # No daemon: Python must not end under a starting JVM.


def _collector_flags() -> list[str]:
    """Java's default collector spreads over memory that Python needs. Java refuses to be given two."""
    users_flags = " ".join(os.environ.get(name, "") for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"))
    if re.search(r"-XX:\+Use\w+GC\b", users_flags):
        return []
    return ["-XX:+UseSerialGC"]


def _launch(heap: str | None, packages: bool) -> None:
    # -Xrs leaves signals to Python: Java's shutdown on SIGTERM crashes a Python that is still running.
    flags = [*installation.jvm_flags(heap), "-Xrs", _STACK, "-Djava.awt.headless=true", *_collector_flags()]
    flags.append(f"-Dweka.packageManager.loadPackages={str(packages).lower()}")
    library = for_java(jvm_library())
    jars = installation.jars()
    jpype.config.destroy_jvm = False  # Waiting for Java's threads would hang the exit.
    try:
        jpype.startJVM(*flags, jvmpath=library, classpath=jars, convertStrings=True, interrupt=False)
    except (OSError, RuntimeError) as error:
        raise JavaError(f"The Java at {library} did not start ({error}). Use Java 11 or newer.") from None
    except SystemError as error:
        raise JavaError(
            f"Java cannot read this installation ({error}). Install lcos-meka in a folder whose whole path "
            "has only English letters."
        ) from None
    atexit.register(_leave_python, os.getpid())
    # Weka's linear algebra warns that it is not native. Java forgets a logger that nobody holds.
    _kept["logger"] = jpype.JClass("java.util.logging.Logger").getLogger("com.github.fommil")
    _kept["logger"].setLevel(jpype.JClass("java.util.logging.Level").OFF)
    jpype.JClass("weka.core.WekaPackageManager").loadPackages(False)


def _leave_python(process: int) -> None:
    """A thread that comes back from Java while Python shuts down aborts the process."""
    if process != os.getpid() or not jpype.isJVMStarted():
        return
    wait(_interrupted, timeout=_SECONDS_TO_STOP)
    if ON_WINDOWS and _would_end_at_once():
        # Windows ends Java's threads before JPype's last calls to a running JVM, which would wait for them.
        jpype.config.destroy_jvm = True
    else:
        jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()
        jpype.JClass("java.lang.Thread").detach()  # A thread that is not Java's makes none of those calls.


def _would_end_at_once() -> bool:
    threads = jpype.JClass("java.lang.Thread")
    others = (thread for thread in threads.getAllStackTraces().keySet() if thread != threads.currentThread())
    return all(thread.isDaemon() for thread in others)


def _check_class_path() -> None:
    """A jar added after the start is found by JClass but not by Weka, so ask Weka."""
    try:
        for name in ("weka.filters.supervised.instance.LCOS", "meka.classifiers.multilabel.BR"):
            jpype.JClass("weka.core.Utils").forName(jpype.JClass("java.lang.Object"), name, None)
    except (jpype.JException, TypeError):
        raise JavaError(
            "The JVM was started without lcos-meka's jars. Call lcos_meka.start_jvm() instead, "
            "or weka.core.jvm.start(class_path=lcos_meka.classpath())."
        ) from None


def _tell_the_wrapper() -> None:
    handlers = logging.root.handlers[:]
    from weka.core import jvm

    logging.root.handlers[:] = handlers  # Importing it calls logging.basicConfig.
    jvm.logger.setLevel(logging.WARNING)
    jvm.started = True


def _host_the_filters() -> None:
    def answer(request: JavaObject) -> JavaObject:
        from lcos_meka.bridge import service

        return java_bytes(service.answer(request))

    methods = {"answer": answer, "interpreter": lambda: sys.executable}
    _kept["host"] = jpype.JProxy("lcosmeka.bridge.Python$Host", dict=methods)
    jpype.JClass("lcosmeka.bridge.Python").setHost(_kept["host"])


def java_class(name: str) -> JavaObject:
    start_jvm()
    return jpype.JClass(name)


def java_bytes(content: bytes) -> JavaObject:
    return jpype.JObject(
        content, jpype.JArray(jpype.JByte)
    )  # A cast copies in bulk; the constructor does not.


def call(task: str, work: Callable[[], Result]) -> Result:
    """Run Java work on a thread of its own, so that Ctrl-C reaches this one. `task` opens any error."""
    threads = java_class("java.lang.Thread")
    outcome: Future[Result] = Future()
    running = []

    def run() -> None:
        threads.attachAsDaemon()
        running.append(threads.currentThread())
        try:
            outcome.set_result(work())
        except jpype.JException as error:
            outcome.set_exception(JavaError(f"{task}: {_explain(error)}"))
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            threads.detach()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], timeout=0.1).done:
            pass
    except KeyboardInterrupt:
        for thread in running:
            thread.interrupt()
        _interrupted.add(outcome)
        outcome.add_done_callback(_interrupted.discard)
        raise
    return outcome.result()


def _explain(error: JavaObject) -> str:
    while error.getCause() is not None and not isinstance(error, jpype.JClass("java.lang.OutOfMemoryError")):
        error = error.getCause()
    if isinstance(error, jpype.JClass("java.lang.OutOfMemoryError")):
        heap = jpype.JClass("java.lang.Runtime").getRuntime().maxMemory() >> 20
        return (
            f"Java ran out of memory with a heap of {heap} MiB. Give it more with --heap 4g, "
            f"{installation.HEAP_VARIABLE}=4g or start_jvm(heap='4g')."
        )
    return " ".join(str(error.getMessage() or error.getClass().getName()).split())
