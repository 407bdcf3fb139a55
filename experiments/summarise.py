"""python -m experiments.summarise RUNS: from the study folders in RUNS to experiments/results."""

import argparse
from pathlib import Path

from experiments.recording import RESULTS
from lcos_meka.reproduction.findings import Findings, means_of
from lcos_meka.study.results import open_study


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the means of the finished data sets.")
    parser.add_argument(
        "runs", type=Path, help="the folder that holds one folder for each study, by its name"
    )
    for manifest in sorted(parser.parse_args().runs.glob("*/study.json")):
        name, results = manifest.parent.name, open_study(manifest.parent)
        means = means_of(results)
        finished = means[~means["dataset"].isin(results.failures["dataset"])]
        print(f"{name}: {finished['dataset'].nunique()} of {len(results.manifest['datasets'])} data sets")
        if len(finished):
            Findings(RESULTS).add(f"{name}-means", finished)


if __name__ == "__main__":
    main()
