"""Trains an agent over many processes, with checkpoints, and draws its learning curve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Final

import numpy as np

from preyground.errors import UserError
from preyground.files import is_stream, replacing
from preyground.interest import Floats
from preyground.lab.jobs import Pool
from preyground.learning.agent_training import RETEST_GAMES, Referee, Result, Training, Trial, play_trial
from preyground.learning.recipe import CMA
from preyground.match.build import world_of
from preyground.match.setup import Setup
from preyground.store.agents import save_agent
from preyground.worlds.contract.trainable import AgentWorld

CHECKPOINT_SECONDS: Final = 2.0
SMOOTHING_SHARE: Final = 0.04  # of the run, for the mean of lone candidates


def pooled_referee(pool: Pool, setup: Setup) -> Referee:
    def referee(trials: Sequence[Trial]) -> Iterator[Floats]:
        return pool.map(partial(_play, setup), trials)

    return referee


def _play(setup: Setup, trial: Trial) -> Floats:
    return play_trial(world_of(setup), trial)


def train_with_checkpoints(
    world: AgentWorld, training: Training, referee: Referee, out: Path, report: Callable[[Training], None]
) -> None:
    """Saves now and then, at the end, and when stopped. Resuming replays a generation cut short."""
    saved_at = monotonic()
    while not training.is_done:
        try:
            means = training.judge(referee)
        except BaseException:
            if training.history:
                save_agent(out, world, training)
            raise
        training.record(means)
        report(training)
        is_due = monotonic() - saved_at >= CHECKPOINT_SECONDS and not is_stream(out)
        if is_due and not training.is_done:
            with suppress(UserError):  # another program may have it open; the last save reports any fault
                save_agent(out, world, training)
            saved_at = monotonic()
    save_agent(out, world, training)


def draw_curve(path: Path, title: str, training: Training, results: Sequence[Result] = ()) -> None:
    """`results` add the re-test, which a training that was stopped does not have."""
    from matplotlib.figure import Figure

    recipe, curves = training.recipe, training.curves()
    generations = np.arange(1, len(training.history) + 1)
    means = np.mean(training.history, axis=(1, 2))
    window = np.ones(1 if recipe.algorithm == CMA else max(1, int(SMOOTHING_SHARE * len(means))))
    trend = np.convolve(means, window)[: len(means)] / np.minimum(generations, len(window))
    figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    marker = "o" if len(means) == 1 else ""
    if recipe.runs > 1:
        axes.plot(generations, curves.T, color="tab:blue", alpha=0.2, linewidth=0.8)
    best = "best so far" if recipe.runs == 1 else f"best so far, mean of {recipe.runs} runs"
    mean = "mean of the candidates" if len(window) == 1 else f"mean of the last {len(window)} evaluations"
    axes.plot(generations, curves.mean(axis=0), color="tab:blue", linewidth=2, marker=marker, label=best)
    axes.plot(generations, trend, color="tab:orange", linewidth=2, marker=marker, label=mean)
    if results:  # the best score in training is largely luck, so the curve alone would flatter the agent
        retests = [result.retest_mean for result in results]
        label = f"re-test: {np.mean(retests):,.0f}, the final agent's mean on {RETEST_GAMES} fresh games"
        axes.axhline(float(np.mean(retests)), color="black", linestyle="--", linewidth=1.2, label=label)
        axes.plot([len(means)] * len(retests), retests, "D", color="black", markersize=4)  # one for each run
    axes.set(xlabel="generation" if recipe.algorithm == CMA else "evaluation", ylabel="score", ylim=(0, None))
    axes.set_title(title, parse_math=False)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format="png")
