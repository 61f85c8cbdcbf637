"""Every figure of the search beside its goal, with the peers run on the same folds."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from benchmarks import feynman
from benchmarks.peers import score_peers
from benchmarks.search import speed
from benchmarks.search.accuracy import planted_scores, score_suite

SEEDS = (0, 1, 2)
# What is measured, its value, and the goal.
type Figures = Iterator[tuple[str, str, str]]


def suite(data: Path, results: Path | None) -> Figures:
    runs = pd.concat({seed: score_suite(data / "suite", seed, results) for seed in SEEDS})
    tables, means = runs.groupby(level=1, sort=False).mean(), runs.groupby(level=0).mean()
    peers = score_peers(data / "suite", results)
    shown = tables[["map", "atlas", "mentions", "constants", "covered", "seconds"]].join(peers["score"])
    shown["published seconds"] = peers["seconds", "published"]
    shown.loc["mean"] = shown.mean(skipna=False)
    print(shown.round(3).to_string(), end="\n\n")
    for kind, goal in (("map", "0.825"), ("atlas", "0.85")):
        each = ", ".join(f"{score:.3f}" for score in means[kind])
        yield f"Mean held-out score of the {kind}", f"{means[kind].mean():.3f} ({each})", goal
    yield "Mentions, constants", "{mentions:.1f}, {constants:.1f}".format(**means.mean()), "16, 10"
    yield "One fit on one thread", f"{means['seconds'].mean():.1f} s", "10 s"
    covered = tables["covered"].dropna()
    span = f"tables {covered.min():.0%} to {covered.max():.0%}"
    yield "Held-out rows inside the 90% interval", f"{covered.mean():.1%} ({span})", "87% to 93%"


def planted(data: Path, results: Path | None) -> Figures:
    for seeds in range(20), range(200, 240):
        found = f"{(planted_scores(seeds) >= 0.98).sum()} of {len(seeds)}"
        yield f"Planted pairs {seeds[0]} to {seeds[-1]} predicted at R² 0.98", found, "80%"


def rate(data: Path, results: Path | None) -> Figures:
    own, published = speed.seconds_per_pair()
    times = f"{own * 1e6:.1f} µs, {published * 1e3:.1f} ms"
    yield "Pairs a second, against ten-fold SVR", f"{published / own:,.0f}× ({times})", "1,000×"
    yield "Two threads against one", f"{speed.gain_from_two_threads():.2f}×", "1.8×"


def limits(data: Path, results: Path | None) -> Figures:
    goal = pd.read_csv(data / "suite" / "anchors.csv")["published"].mean()
    for scorings in (25, 5):
        limit = scorings * speed.svr_scoring_seconds()
        runs = pd.concat(score_suite(data / "suite", seed, time_limit=limit) for seed in SEEDS)
        yield f"Map in {scorings} SVR scorings ({limit:.2f} s)", f"{runs['map'].mean():.3f}", f"{goal:.3f}"
        spent = f"{runs['wall'].mean() / limit:.0%}, {runs['slowest'].max() / limit:.0%}"
        yield "  share of that limit spent: mean, most", spent, "125%"


def scale(data: Path, results: Path | None) -> Figures:
    for rows in (10_000, 30_000, 100_000):
        seconds, gigabytes = speed.large_fit(rows)
        yield f"{rows:,} rows by 500 columns", f"{seconds:.1f} s, {gigabytes:.2f} GB", "2 GB"


def equations(data: Path, results: Path | None) -> Figures:
    for (kind, method), row in feynman.summary(feynman.score_all(data, results)).iterrows():
        value = f"{row.recovered:.0f} of {row.equations:.0f}, {row.mean_distance:.2f}"
        yield f"Feynman, {kind}, {method}: recovered, edit distance", value, "ahead" * (method == "isopleth")


PARTS: dict[str, Callable[[Path, Path | None], Figures]] = {
    part.__name__: part for part in (suite, planted, rate, limits, scale, equations)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds suite/ and srsd_feynman.csv")
    parser.add_argument("--results", type=Path, help="finished fits are kept here, and not run again")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    speed.warm_up()
    figures = [figure for name in arguments.parts for figure in PARTS[name](arguments.data, arguments.results)]
    print(pd.DataFrame(figures, columns=["", "measured", "goal"]).set_index("").to_string())


if __name__ == "__main__":
    main()
