"""`lcos-meka reproduce`, on generated rows that stand in for a public data set."""

import shutil

import pandas as pd
import pytest
from support import TESTS, cli

from lcos_meka import compare, load_dataset, make_imbalanced, save
from lcos_meka.reproduction import claims, page
from lcos_meka.reproduction.findings import Findings
from lcos_meka.reproduction.lcos_tables import TABLE_3
from lcos_meka.reproduction.studies import LCOS_SETS, LEARNERS, STUDIES, specification
from lcos_meka.study.specification import read_specification


@pytest.fixture
def reproduce(tmp_path):
    save(make_imbalanced(200, random_state=0), tmp_path / "data" / "flags.arff")
    return lambda *options: cli("reproduce", "-o", "out", "--data", "data", *options, cwd=tmp_path)


def test_it_states_the_cost_runs_shares_cells_resumes_and_leaves_a_missing_set_out(reproduce, tmp_path):
    options = "--only", "table1,table6,table8,figure3,figure10,figure11", "--datasets", "flags,rcv1subset1"
    assert "To run: 125 of 125 cells" in reproduce(*options, "--dry-run").stdout
    assert not (tmp_path / "out").exists()
    done = reproduce(*options)
    assert done.returncode == 0 and done.stdout.startswith("To run: 125 of"), done.stderr
    assert "rcv1subset1 is left out" in done.stderr and "mldr.datasets" in done.stderr
    assert "Table 6 (1 of 16 sets)" in done.stdout

    means = pd.read_csv(tmp_path / "out" / "table6-means.csv").set_index(["learner", "sampler"])
    direct = compare(
        load_dataset("flags", tmp_path / "data"), "lcos(boundaries=inner)", "FastMLkNN", repeats=1
    )
    assert means.at[("FastMLkNN", "LCOS-O"), "macro_f1"] == pytest.approx(
        direct.summary()["macro_f1"][0], abs=1e-6
    )

    assert "To run: 60 of 90" in reproduce("--only", "table4", "--datasets", "flags", "--dry-run").stdout
    again = reproduce("--only", "figure11")
    assert again.stdout.startswith("No model needs training")
    text = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "1.78" in text and "Ours lacks birds" in text and text.count("<img") == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--only", "table9"], "part 'table9'"),
        (["--datasets", "flag"], "data set 'flag'"),
        (["--only", "table5", "--datasets", "flags"], "They use yeast, enron, bibtex"),
    ],
)
def test_a_wrong_name_is_refused_before_any_work(reproduce, tmp_path, options, cause):
    done = reproduce(*options)
    assert done.returncode == 1 and cause in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", STUDIES)
def test_every_study_is_valid(name):
    assert read_specification(specification(name, STUDIES[name]["datasets"], 1)).learners


@pytest.mark.parametrize(("best", "verdict"), [("lcos", "yes"), ("mlsol", "no")])
def test_a_verdict_follows_the_results(tmp_path, best, verdict):
    rows = pd.MultiIndex.from_product([LCOS_SETS, LEARNERS, TABLE_3], names=["dataset", "learner", "sampler"])
    means = rows.to_frame(index=False)
    merit = 1.0 * (means["sampler"] == best)
    found = Findings(tmp_path)
    found.add(
        "table3-means",
        means.assign(macro_f1=merit, macro_auc=merit, hamming_loss=-merit, ranking_loss=-merit),
    )
    assert [claim.verdict for claim in claims.table3(found, "table3")][:5] == [verdict] * 5


def test_the_committed_results_make_the_whole_page(tmp_path):
    for table in (TESTS.parent / "experiments" / "results").glob("*.csv"):
        shutil.copy(table, tmp_path)
    text = page.write(Findings(tmp_path)).read_text(encoding="utf-8")
    assert "Not run" not in text and text.count("<img") == 7 and "nan" not in text.split("<img")[0]
