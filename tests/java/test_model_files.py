"""Opening a model and predicting runs nothing that the file names. Every file here is harmless."""

import os
import pickle
import sys
import zipfile

import numpy as np
import pytest
from support import ANY_FILTER, TESTS, first_columns, java, mixed, only_on_unix, run

from lcos_meka import JavaError, MekaClassifier, WekaClassifier, load, load_model, save, save_model
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import jars, java_program
from lcos_meka.java.jvm import java_class
from lcos_meka.java.model import JavaModel, call_model
from lcos_meka.java.options import meka_classifier
from lcos_meka.java.runtime import jvm_library

PYTHON_CLASSIFIER = "meka.classifiers.multilabel.PythonClassifier"
NOT_NEEDED = "java.awt.Point"


@pytest.fixture
def interpreter(tmp_path):
    """A real Python that leaves the file `started` beside it."""
    path = tmp_path / "noted-python"
    path.write_text(
        f'#!/bin/sh\ntouch "{tmp_path}/started"\nexec "{sys.executable}" "$@"\n', encoding="utf-8"
    )
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    "command", ["PythonClassifier {}", "TunedThresholds {}", 'ResampledClassifier -F "LCOS {}"']
)
def test_the_python_option_survives_wekas_copying_but_is_not_stored(command):
    classifier = meka_classifier(command.format("-python /opt/my/python"), None)
    copy = java_class("weka.classifiers.AbstractClassifier").makeCopy(classifier)
    assert "/opt/my/python" in " ".join(copy.getOptions())
    assert b"/opt/my" not in JavaModel(classifier).to_bytes()


@only_on_unix
def test_a_model_saved_with_one_python_predicts_with_the_machines(interpreter, tmp_path):
    save(with_labels_first(mixed()), tmp_path / "plots.arff")
    common = PYTHON_CLASSIFIER, "-T", "plots.arff", "-threshold", 0.5
    options = "-learner", "FastMLkNN", "-python", interpreter
    java(*common, "-t", "plots.arff", "-d", "saved.model", *options, cwd=tmp_path)
    (tmp_path / "started").unlink()
    assert "Accuracy" in java(*common, "-l", "saved.model", cwd=tmp_path).stdout
    assert not (tmp_path / "started").exists()


@only_on_unix
def test_the_path_in_a_model_of_the_first_release_is_not_started(interpreter):
    """The file ends with the empty `python`. Java writes a text as 't', its length and its bytes."""
    stored = (TESTS / "stored/v2/weka/PythonClassifier.model").read_bytes()
    path, empty_text_again = bytes(interpreter), b"q\x00~\x00"
    start = stored.rindex(empty_text_again)
    assert len(stored) - start == len(empty_text_again) + 1
    named = stored[:start] + b"t" + len(path).to_bytes(2, "big") + path
    model, unchanged = (JavaModel.from_bytes(content).jobject for content in (named, stored))
    row = load(TESTS / "stored/v2/plots.arff").to_instances().jobject.get(0)
    assert list(model.distributionForInstance(row)) == list(unchanged.distributionForInstance(row))
    assert model.getPython() == "" and not interpreter.with_name("started").exists()


@pytest.mark.parametrize("name", [NOT_NEEDED, "weka.core.converters.CSVLoader", "javax.swing.ImageIcon"])
def test_a_saved_model_or_pickle_with_a_class_that_no_learner_needs_is_refused(name, tmp_path):
    model = MekaClassifier().fit(mixed(60))
    model.model_ = JavaModel(java_class("java.util.ArrayList")([java_class(name)()]))
    save_model(model, tmp_path / "odd.model")
    for opening in (lambda: load_model(tmp_path / "odd.model"), lambda: pickle.loads(pickle.dumps(model))):
        with pytest.raises(JavaError, match=r"none of the Java classes.*LCOS_MEKA_JAVA_CLASSES="):
            opening()


def test_the_inner_stream_of_a_serialized_object_is_filtered():
    packed = java_class("weka.core.SerializedObject")(java_class(NOT_NEEDED)(1, 2))
    opened = JavaModel.from_bytes(JavaModel(packed).to_bytes()).jobject
    assert call_model("unpacking", opened.getObject) is None  # Weka swallows the refusal.
    assert opened.getObject().y == 2


def test_a_file_that_a_model_opens_as_it_predicts_is_filtered_too_and_the_users_own_reading_is_not(tmp_path):
    helper, path = java_class("weka.core.SerializationHelper"), str(tmp_path / "inner.ser")
    helper.write(path, java_class(NOT_NEEDED)(1, 2))
    reader = java_class("weka.classifiers.misc.SerializedClassifier")()
    field = reader.getClass().getDeclaredField("m_ModelFile")  # Its setter would read the file at once.
    field.setAccessible(True)
    field.set(reader, java_class("java.io.File")(path))
    model = WekaClassifier("ZeroR").fit([[0.0], [1.0]], [0, 1])
    model.model_ = JavaModel(reader)
    with pytest.raises(JavaError, match=r"It holds a java\.awt\.Point"):
        pickle.loads(pickle.dumps(model)).predict([[0.0]])
    assert helper.read(path).y == 2


def test_a_lazy_learner_cannot_have_python_import_a_class_as_it_predicts():
    sampler = f"{ANY_FILTER} -labels -1 -sampler some_module:Sampler"
    model = WekaClassifier("LWL", f'-W weka.classifiers.meta.FilteredClassifier -- -F "{sampler}"')
    with pytest.raises(JavaError, match="asks Python to train or resample as it predicts"):
        model.fit([[0.0], [1.0], [2.0]], [0, 1, 1]).predict([[0.0]])


@pytest.mark.parametrize(
    "command",
    [
        "BPNN",
        "PLST -W CR -- -W GaussianProcesses",
        "MLCBMaD -size 3",
        "Maniac -numberAutoencoders 1 -W CR -- -W LinearRegression",
        "BCC -W RandomForest -- -I 3",
        "MULAN -S BR",
        "BR -W AttributeSelectedClassifier",
        "BR -W weka.classifiers.meta.FilteredClassifier -- -F MathExpression",
        "CC -W BayesNet",
        "LC -W MultilayerPerceptron -- -N 2",
        "BR -W weka.classifiers.lazy.LWL",
    ],
)
@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
def test_learners_that_hold_other_libraries_classes_open(command):
    data = first_columns(mixed(40), 5, 5)
    data = data.take(~np.isnan(data.X).any(axis=1))[:12]
    model = MekaClassifier(command).fit(data)
    np.testing.assert_allclose(
        pickle.loads(pickle.dumps(model)).predict_proba(data), model.predict_proba(data)
    )


@pytest.fixture(scope="module")
def own_jar(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    source = TESTS / "java/programs/OwnLearner.java"
    compiled = run(java_program().with_name("javac"), "-cp", os.pathsep.join(jars()), "-d", folder, source)
    assert compiled.returncode == 0, compiled.stderr
    with zipfile.ZipFile(folder / "own.jar", "w") as jar:
        for path in folder.glob("example/*.class"):
            jar.write(path, path.relative_to(folder))
    return folder / "own.jar"


def reopened(start, **environment):
    """What a new Python prints that starts Java so, and then pickles and opens the learner."""
    code = f"""
import pickle, lcos_meka as lm
{start}
model = lm.WekaClassifier("example.OwnLearner", "-M 1").fit([[0.0], [1.0], [8.0], [9.0]], list("aabb"))
print(*pickle.loads(pickle.dumps(model)).predict([[0.5], [8.5]]))
"""
    result = run(sys.executable, "-c", code, env=environment)
    return result.stdout.strip() or result.stderr


def test_a_learner_from_a_weka_package_that_was_loaded_opens(own_jar, tmp_path):
    package = tmp_path / "packages" / "own"
    package.mkdir(parents=True)
    (package / "own.jar").write_bytes(own_jar.read_bytes())
    (package / "Description.props").write_text("PackageName=own\nVersion=1.0.0\nDepends=weka (>=3.9.6)\n")
    assert reopened("lm.start_jvm(packages=True)", WEKA_HOME=str(tmp_path)) == "a b"


def test_on_the_class_path_its_other_classes_must_be_named_also_beside_the_users_own_filter(own_jar):
    place = f"{str(jvm_library())!r}, classpath=[*lm.classpath(), {str(own_jar)!r}]"
    start = f"import jpype; jpype.startJVM({place}, convertStrings=True)"
    users_filter = {"JAVA_TOOL_OPTIONS": "-Djdk.serialFilter=maxdepth=500 -Dweka.packageManager.offline=true"}
    assert "LCOS_MEKA_JAVA_CLASSES='example.Part'" in reopened(start, **users_filter)
    assert reopened(start, LCOS_MEKA_JAVA_CLASSES="example.Part", **users_filter) == "a b"
