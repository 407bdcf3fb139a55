from pathlib import Path

import typer

from lcos_meka.cli import options
from lcos_meka.cli.study_output import print_results

_SAMPLERS = "none,lcos,taught"
_LEARNERS = "BR,CC,CLR,HOMER,ECC,MLkNN"


def run(
    output: options.Folder = Path("lcos-meka-demo"), seed: options.Seed = 0, heap: options.Heap = None
) -> None:
    """Try LCOS and taught rows under the six Java learners, on generated data."""
    from lcos_meka import compare, make_imbalanced, save, show_progress

    data = make_imbalanced(random_state=seed)
    file = output / "generated.arff"
    save(data, file)
    typer.echo(
        f"Wrote {file}: {len(data)} rows with {data.Y.shape[1]} correlated labels, half of them rare.\n"
    )
    with show_progress():
        results = compare(
            data, _SAMPLERS, _LEARNERS, output=output, repeats=1, seed=seed, base_learner="FastSMO"
        )
    print_results(results)
