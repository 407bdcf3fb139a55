import os

import typer


def run() -> None:
    """Print the class path for plain java. It has Weka, MEKA, Mulan and the plugin."""
    from lcos_meka.java.installation import classpath

    typer.echo(os.pathsep.join(classpath()))
