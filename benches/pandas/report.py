"""What an analyst might write in place of `qtetris report`: its main tests, its mixed model and four box plots.

Usage: report.py clean.csv FOLDER
"""

import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats
from statsmodels.regression.mixed_linear_model import MixedLM  # type: ignore[import-untyped]

VERSIONS = ["classical", "minimal_age", "fixed_age", "entangled"]
OUTCOMES = {"score": VERSIONS, "enjoyment": VERSIONS[1:], "difficulty": VERSIONS[1:]}
GROUP = "quantum_familiarity"

Test = tuple[str, str, float, float]


def tests(people: pd.DataFrame, columns: list[str]) -> Iterator[Test]:
    """Yield the name, subject, statistic and p-value of each test of one outcome."""
    complete = people[columns].dropna()
    overall = stats.friedmanchisquare(*(complete[column].to_numpy(float) for column in columns))
    yield "friedman", " ".join(columns), float(overall.statistic), float(overall.pvalue)
    for first, second in combinations(columns, 2):
        pair = stats.wilcoxon((people[first] - people[second]).dropna().to_numpy(float))
        yield "wilcoxon", f"{first} {second}", float(pair.statistic), float(pair.pvalue)
    for column in columns:
        known = people[[GROUP, column]].dropna()
        groups = stats.kruskal(*(group[column].to_numpy(float) for _, group in known.groupby(GROUP)))
        yield "kruskal_wallis", column, float(groups.statistic), float(groups.pvalue)
        trend = stats.kendalltau(known[GROUP].to_numpy(float), known[column].to_numpy(float))
        yield "kendall", column, float(trend.statistic), float(trend.pvalue)


def model(people: pd.DataFrame) -> pd.DataFrame:
    """Fit log(score + 100) by version and group, with an intercept for each person, as our report does."""
    scores = [f"score_{version}" for version in VERSIONS]
    games = people.melt(["participant", GROUP], scores, var_name="version", value_name="score").dropna()
    games["log_score"] = np.log(games["score"] + 100)
    fit = MixedLM.from_formula(f"log_score ~ version * {GROUP}", games, groups="participant").fit(reml=True)
    return pd.DataFrame({"estimate": fit.fe_params, "se": fit.bse_fe, "p": fit.pvalues}).dropna()


def box_plot(people: pd.DataFrame, version: str, out: Path) -> None:
    """Draw the scores of one version by group, as SVG and as PNG at 300 dpi, as our report does."""
    groups = {str(level): group[f"score_{version}"].dropna() for level, group in people.groupby(GROUP)}
    figure = Figure(figsize=(7, 4))
    axes = figure.subplots()
    axes.boxplot(list(groups.values()), tick_labels=list(groups))
    axes.set(title=version, xlabel="Familiarity with quantum mechanics", ylabel="Score")
    for extension in ("svg", "png"):
        figure.savefig(out / f"{version}.{extension}", dpi=300)


def main(source: Path, out: Path) -> None:
    """Write the tables and the figures."""
    people = pd.read_csv(source, dtype={"participant": str})
    out.mkdir()
    outcomes = [[f"{outcome}_{version}" for version in versions] for outcome, versions in OUTCOMES.items()]
    results = [test for columns in outcomes for test in tests(people, columns)]
    pd.DataFrame(results, columns=["test", "of", "statistic", "p"]).to_csv(out / "tests.csv", index=False)
    model(people).to_csv(out / "models.csv", index_label="term")
    people.describe().to_csv(out / "descriptives.csv")
    for version in VERSIONS:
        box_plot(people, version, out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
