"""A program written against a release keeps working: the names, parameters and flags of its docs stay."""

import inspect
import json
import sys

import pytest
import typer
from support import TESTS, run

import lcos_meka
from lcos_meka.cli.app import app
from lcos_meka.java.jvm import java_class

RELEASED = json.loads((TESTS / "interface.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_public_name_keeps_its_members_and_each_parameter_its_name_place_and_default(name):
    thing = getattr(lcos_meka, name)
    for member, released in RELEASED["names"][name].items():
        found = getattr(thing, member) if member else thing
        if released is None:
            continue
        today = inspect.signature(found).parameters
        for place, (parameter, kind, default) in enumerate(released):
            if kind == "POSITIONAL_OR_KEYWORD":
                assert list(today)[place] == parameter and today[parameter].kind.name == kind
            if default is not None:
                assert repr(today[parameter].default) == default, parameter
        required = {n for n, p in today.items() if p.default is p.empty and "VAR" not in p.kind.name}
        assert required <= {parameter for parameter, _, default in released if default is None}
        assert {parameter for parameter, _, _ in released} <= today.keys()


def test_every_command_keeps_its_flags():
    commands = typer.main.get_command(app).commands
    for name, flags in RELEASED["flags"].items():
        assert set(flags) <= {flag for parameter in commands[name].params for flag in parameter.opts}


def test_every_java_class_keeps_its_options():
    for name, options in RELEASED["java"].items():
        assert set(options) <= {str(option.name()) for option in java_class(name)().listOptions()}


def test_importing_the_package_loads_nothing_heavy():
    heavy = "{'numpy', 'sklearn', 'torch', 'jpype'} & set(sys.modules)"
    assert run(sys.executable, "-c", f"import lcos_meka, sys; print({heavy})").stdout.strip() == "set()"
