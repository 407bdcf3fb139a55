"""`python -m lcos_meka` is the same as `lcos-meka`."""

from lcos_meka.cli.app import main

main()
