"""The tables and figures of the LCOS and LDAML papers, ours beside theirs."""
