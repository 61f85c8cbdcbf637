"""Print the peers' held-out scores on the suite, and the CPU seconds of one fit."""

import argparse
from pathlib import Path

from benchmarks.peers import METHODS, score_peers

parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
parser.add_argument("tables", nargs="*")
parser.add_argument("--data", type=Path, required=True, help="the folder that holds suite/")
parser.add_argument("--results", type=Path, help="finished fits are kept here, and not run again")
parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
arguments = parser.parse_args()
table = score_peers(arguments.data / "suite", arguments.results, arguments.tables, arguments.methods)
table.loc["mean"] = table.mean()
print(table.round(3).to_string())
