"""The build hook that runs Maven and puts the jars in the package."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MavenHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        project, jars = Path(self.root, "java_glue"), Path(self.root, "lcos_meka", "java", "jars")
        maven = shutil.which("mvn")
        if maven is None:
            raise SystemExit(
                "Building lcos-meka needs a JDK and Maven, and mvn is not on PATH. Install them, or have "
                "./run setup do it (on Windows: .\\run setup)."
            )
        shutil.rmtree(project / "target" / "lib", ignore_errors=True)
        command = [maven, "--batch-mode", "--quiet", "-Dmaven.test.skip=true", "package"]
        if subprocess.run(command, cwd=project).returncode:
            raise SystemExit("Maven could not build java_glue; its error is above.")
        shutil.rmtree(jars, ignore_errors=True)
        shutil.copytree(project / "target" / "lib", jars)
        shutil.copy(project / "target" / "lcos-meka.jar", jars)
