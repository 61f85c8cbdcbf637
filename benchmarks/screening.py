"""The screen's rate through the command line, with skipping and without, beside numpy with an SVM.

python -m benchmarks.screening [--model FILE] [--goal GOAL] [--cases NAME ...]

Without a model, one is fitted to the shipped hardness table at default settings. Every run is on one core.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

import isopleth
from isopleth.alloys import Compositions
from isopleth.models import Model
from isopleth.plans import one_blas_thread
from isopleth.tables.datasets import hardness_table

METALS = ["Mo", "Nb", "Ta", "W", "V", "Ti", "Zr", "Hf"]
CASES = {
    "1 % steps": ["--step", "1"],
    "anywhere": ["--step", "1", "--anywhere"],
    "density": ["--step", "1", "--max-density", "10"],
    "0.5 % steps": ["--step", "0.5"],
    "no skipping": ["--step", "1", "--no-skip"],
}


def run(model: Path, goal: str, flags: list[str]) -> tuple[dict, float, float]:
    """The result, and the whole command's seconds on the clock and on the processor."""
    ranges = [word for metal in METALS for word in ("--vary", f"{metal}=5:35")]
    command = ["isopleth", "screen", str(model), *ranges, "--goal", goal, "--jobs", "1", "--json", *flags]
    used, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return json.loads(output), time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def numpy_rate(model: Model, count: int = 40_000) -> float:
    """The first paper's way: the two formulas by numpy, and an SVM over them. Making the alloys is not timed."""
    part = model.target()
    machine = make_pipeline(StandardScaler(), SVR(C=10, epsilon=0.1)).fit(
        part.fit.axes, (part.fit.target - part.fit.target.mean()) / part.fit.target.std()
    )
    alloys = Compositions.of(METALS, 5 + np.random.default_rng(0).multinomial(60, [1 / 8] * 8, count), "at")
    with one_blas_thread():
        start = time.process_time()
        machine.predict(part.fit.transform(part.rules.matrix(part.rules.samples(alloys, {}), part.map_inputs)))
        return count / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--goal", default="max:HV")
    parser.add_argument("--cases", nargs="+", choices=list(CASES), default=list(CASES))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not (path := arguments.model):
            path = Path(scratch, "model.json")
            isopleth.Client().fit(hardness_table(), target="HV", folds=0, report=False).result().save(path)
        model = isopleth.load(path)
        print(model, flush=True)
        run(path, arguments.goal, ["--step", "2"])  # so that the kernels are compiled
        for name in arguments.cases:
            result, clock, processor = run(path, arguments.goal, CASES[name])
            millions = result["screened"] / 1e6
            print(
                f"{name:12} {result['screened']:15,} alloys, {result['scored'] / result['screened']:8.3%} scored; "
                f"command {clock:5.1f} s ({processor:.1f} CPU s) = {millions / clock:6,.0f} million/s; "
                f"without start-up {result['seconds']:5.1f} s = {millions / result['seconds']:6,.0f} million/s; "
                f"best {result['candidates'][0]['alloy'] if result['candidates'] else None}",
                flush=True,
            )
        print(f"numpy and an SVM: {numpy_rate(model) / 1e6:.3f} million/s")
    print(f"Peak memory of a command: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3:.0f} MB")


if __name__ == "__main__":
    main()
