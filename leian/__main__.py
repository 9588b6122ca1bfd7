"""`python -m leian`."""

from leian.cli import main

main()
