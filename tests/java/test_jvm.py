"""How the JVM starts and stops. Each test needs a process of its own."""

import signal
import subprocess
import sys
import time

import pytest
from support import only_on_unix, run

from lcos_meka.java.runtime import jvm_library

TRAIN = """
import lcos_meka as lm
data = lm.make_imbalanced(60, random_state=0)
"""


def python(code, **options):
    return run(sys.executable, "-c", code, **options)


def test_importing_and_help_load_nothing_heavy():
    result = python("import sys, lcos_meka.cli.app; print({'numpy', 'torch', 'jpype'} & set(sys.modules))")
    assert result.stdout.strip() == "set()"


def test_the_start_is_quiet_and_only_the_network_loads_torch():
    code = """
import logging, sys
lm.MulanClassifier("HOMER").fit(lm.MLSOL().resample(data)), data.to_instances()
assert "torch" not in sys.modules and not logging.root.handlers
"""
    result = python(TRAIN + code)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_numpy_still_inverts_a_matrix_on_two_threads(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    code = "import numpy as np; lm.start_jvm(); print(np.linalg.inv(2 * np.eye(600)).trace())"
    assert python(TRAIN + code).stdout.strip() == "300.0"


@pytest.mark.parametrize(("flags", "collector"), [("", "MarkSweepCompact"), ("-XX:+UseG1GC", "G1")])
def test_the_serial_collector_is_used_unless_the_user_chose_one(flags, collector, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", flags)
    code = """
from lcos_meka.java.jvm import java_class
beans = java_class("java.lang.management.ManagementFactory").getGarbageCollectorMXBeans()
print(*(bean.getName() for bean in beans))
"""
    assert collector in python(code).stdout


def test_a_jvm_that_the_user_started_is_used_if_it_has_the_jars(monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jvm_library().parents[2]))  # On Windows the wrapper needs it.
    code = "from weka.core import jvm; jvm.start({}); lm.MulanClassifier().fit(data)"
    assert python(TRAIN + code.format("class_path=lm.classpath()")).returncode == 0
    assert "JavaError: The JVM was started without lcos-meka's jars" in python(TRAIN + code.format("")).stderr


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 7), (signal.SIGTERM, -signal.SIGTERM)])
@only_on_unix
def test_a_signal_ends_a_long_java_call(sent, status, tmp_path):
    code = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs start with it ignored.
lm.MulanClassifier().fit(data)
try:
    print(flush=True)
    lm.MulanClassifier("BR", "MultilayerPerceptron", "-N 100000000").fit(data)
except KeyboardInterrupt:
    raise SystemExit(7)
"""
    with subprocess.Popen(
        [sys.executable, "-c", TRAIN + code], stdout=subprocess.PIPE, cwd=tmp_path
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(1)
            process.send_signal(sent)
            assert process.wait(60) == status
        finally:
            process.kill()
    assert not list(tmp_path.iterdir())  # No crash report.
