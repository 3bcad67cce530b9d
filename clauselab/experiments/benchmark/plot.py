"""One figure from a comparison's two tables. The notebook draws it from the saved CSV files."""

from pathlib import Path
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogLocator

from clauselab.experiments.benchmark.advice import seconds
from clauselab.experiments.markdown import dollars, printable

BY_CLAUSE, BY_ARM = "comparison_metrics.csv", "comparison_arms.csv"
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#999999")
"""Okabe and Ito's palette, which colour-blind readers can tell apart."""


def draw_saved(folder: Path) -> Figure:
    return draw(pd.read_csv(folder / BY_CLAUSE), pd.read_csv(folder / BY_ARM))


def draw(by_clause: pd.DataFrame, by_arm: pd.DataFrame, title: str = "") -> Figure:
    arms = by_arm.assign(colour=np.resize(COLOURS, len(by_arm)))
    types = by_clause["clause_type"].nunique()
    heights = 0.8 + 0.45 * len(arms), 0.8 + types * (0.2 + 0.07 * len(arms))
    figure = Figure(
        figsize=(12, sum(heights) + 0.5), layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.12)
    )
    grid = figure.add_gridspec(2, height_ratios=heights)
    top, bottom = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    quality, latency, cost = top.subplots(1, 3, sharey=True)
    figure.suptitle(title, fontweight="bold")

    quality.set_yticks(range(len(arms)), map(_label, arms["arm"]))
    quality.set(ylim=(len(arms) - 0.4, -0.8), title="F1, with its 95% interval", xlim=(0, 1.04))
    _points(quality, arms, "f1", arms["f1"].map("{:.3f}".format), "no F1", "f1_low", "f1_high")
    quality.set_xlim(left=max(np.nan_to_num(arms["f1_low"].min()) - 0.1, 0) - 0.01)

    latency.set(title="Seconds: mean and range")
    labels = arms["seconds_mean"].map(seconds)
    _points(latency, arms, "seconds_mean", labels, "not timed", "seconds_min", "seconds_max")
    cost.set(title="Dollars per contract")
    _points(cost, arms, "cost", arms["cost"].map(dollars), "unpriced", "cost", "cost")
    for axes, values in ((latency, arms[["seconds_min", "seconds_max"]]), (cost, arms[["cost"]])):
        known = values.stack().dropna().to_numpy(dtype=float)
        if not len(known):
            axes.set_xticks([])
        elif known.min() > 0:
            margin = 3 * (known.max() / known.min()) ** 0.1
            axes.set(xscale="log", xlim=(known.min() / margin, known.max() * margin))
            axes.xaxis.set_major_locator(
                LogLocator(subs=(1, 3) if known.max() < 10 * known.min() else (1,))
            )
            axes.xaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()

    _clause_types(bottom.subplots(), by_clause, arms)
    for axes in figure.axes:
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x", color="0.88")
        axes.set_axisbelow(True)
    return figure


def _label(text: object) -> str:
    return fill(printable(str(text)), 32, max_lines=2).replace("$", r"\$")


def _points(
    axes: Axes, arms: pd.DataFrame, column: str, labels: pd.Series, blank: str, low: str, high: str
) -> None:
    for place, (arm, label) in enumerate(zip(arms.to_dict("records"), labels, strict=True)):
        if pd.isna(arm[column]):
            across = axes.get_yaxis_transform()
            axes.text(0.5, place, blank, transform=across, ha="center", va="center", color="0.45")
            continue
        axes.plot([arm[low], arm[high]], [place, place], color=arm["colour"], linewidth=2)
        axes.plot(arm[column], place, "o", color=arm["colour"], markersize=8)
        at = arm[column], place
        axes.annotate(_label(label), at, (0, 7), textcoords="offset points", ha="center")


def _clause_types(axes: Axes, by_clause: pd.DataFrame, arms: pd.DataFrame) -> None:
    order = by_clause.groupby("clause_type")["f1"].mean().sort_values(ascending=False).index
    places = np.arange(len(order))
    for number, arm in enumerate(arms.to_dict("records")):
        rows = by_clause[by_clause["arm"] == arm["arm"]].set_index("clause_type").loc[order]
        shifted = places + 0.8 * ((number + 0.5) / len(arms) - 0.5)
        axes.hlines(shifted, rows["f1_low"], rows["f1_high"], color=arm["colour"], alpha=0.45)
        axes.plot(rows["f1"], shifted, "o", color=arm["colour"], label=_label(arm["arm"]))
    for place in places[::2]:
        axes.axhspan(place - 0.5, place + 0.5, color="0.96", zorder=0)
    present = (by_clause["tp"] + by_clause["fn"]).groupby(by_clause["clause_type"]).max()
    axes.set_yticks(places, [f"{_label(name)} ({present[name]})" for name in order])
    axes.set(
        title="F1 by clause type, with its 95% interval (in brackets: contracts that have it)",
        xlim=(-0.02, 1.02),
        ylim=(len(order) - 0.5, -0.5),
    )
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
