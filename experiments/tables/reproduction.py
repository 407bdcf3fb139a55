"""Excerpts of the page that `lcos-meka reproduce` writes."""

import re

import pandas as pd

from experiments.recording import RESULTS
from lcos_meka.reproduction import page
from lcos_meka.reproduction.claims import TITLES as METRICS
from lcos_meka.reproduction.findings import PUBLISHED, Findings
from lcos_meka.reproduction.lcos_tables import TABLE_3

FOUND = Findings(RESULTS)
LEARNERS = ["BR", "CC", "MLkNN", "CLR", "HOMER", "ECC"]
_HEADINGS = {"yes": "These hold:", "in part": "These hold in some cases:", "no": "These do not hold:"}


def claims() -> str:
    """By verdict. Tuned Table 3 makes the claims of Table 3, and the ranks show it."""
    by_verdict: dict[str, list[str]] = {"yes": [], "in part": [], "no": []}
    part = ""
    for title, claim in page.verdicts(FOUND):
        part = title or part
        if "tuned" not in part:
            place = re.sub(r", with .*| \(.*", "", part)
            cases = "" if claim.verdict in by_verdict else f", {claim.verdict}"
            line = f"- **{claim.text}**{cases} ({place}). {claim.evidence}".strip()
            by_verdict.get(claim.verdict, by_verdict["in part"]).append(line)
    return "\n\n".join(
        f"{_HEADINGS[verdict]}\n\n" + "\n".join(lines) for verdict, lines in by_verdict.items()
    )


def ranks() -> pd.DataFrame:
    rows = []
    for metric, title in METRICS.items():
        rows.append([title, "the paper", *(cell.split()[0] for cell in PUBLISHED["table3"][metric]["all"])])
        for study, name in (("table3", "ours"), ("table3-tuned", "tuned")):
            ours = FOUND.ranking(study, metric, list(TABLE_3))["rank"]
            rows.append([title, name, *ours.map("{:.2f}".format)])
    return pd.DataFrame(rows, columns=["average rank", "from", *TABLE_3.values()])


TABLES = {"claims": claims, "ranks": ranks}
