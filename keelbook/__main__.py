import sys
from pathlib import Path

# "python -m" looks in the current folder first, where a user's own commands.py or ledger.py may lie.
if sys.path[0] == str(Path.cwd()) and Path.cwd() != Path(__file__).parents[1]:
    del sys.path[0]

from keelbook.cli import main

main()
