"""`python -m experiments.tables` writes the docs' generated parts, from the code and experiments/results."""

from experiments.tables._pages import pages, with_tables
from lcos_meka._utils.atomic import write_atomically

for page in pages():
    write_atomically(page, with_tables(page.read_text(encoding="utf-8")))
