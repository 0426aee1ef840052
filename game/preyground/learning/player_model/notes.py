"""Puts into words what sets a player apart from most people, once the evidence is strong.

A note does not read the fitted weights, which stand in for one another. It compares how often the player
chose a kind of move with how often the population model would have, in the same positions.
"""

from collections.abc import Generator, Iterable, Mapping
from math import log, sqrt
from typing import Final

import numpy as np

from preyground.learning.player_model.fit import Fit, Tally
from preyground.worlds.engine.state import Records
from preyground.worlds.player_model.definition import OPTIONS, USUAL_DELAY, Modelling, Norm, Trait
from preyground.worlds.player_model.likelihood import new_scratch, predict
from preyground.worlds.player_model.modelled_player import Tables

# A trait is mentioned when the near end of its confidence interval is further from people's mean than both
# of these: so many of people's standard deviations, and so much in log odds.
STANDARD_ERRORS: Final = 3.0
UNUSUAL_DEVIATIONS, LEAST_EFFECT = 1.5, 0.5
LEAST_CHANCES: Final = 20
UNMEASURED: Final = Norm(mean=0.0, std=0.5)  # assumed where no people have been measured
SURE_DELAY_LOG_ODDS: Final = 5.0
SLOW_DELAY: Final = 3  # steps


def tally_traits(
    modelling: Modelling,
    slices: Iterable[tuple[Tables, Records]],
    earlier: Mapping[str, Tally],
    fading: float,
) -> Generator[None, None, dict[str, Tally]]:
    """The earlier tallies, faded, plus those of the new choices."""
    traits, names, usual = modelling.traits, modelling.features.names, modelling.priors[0].weights
    sums = fading * np.array([[*vars(earlier.get(trait.feature, Tally())).values()] for trait in traits])
    for tables, choices in slices:
        yield
        expected = np.zeros((len(choices), OPTIONS))
        predict(tables, choices, usual, 0.0, expected, new_scratch(len(names)))
        is_open = (choices["open"][:, None] >> np.arange(OPTIONS) & 1).astype(bool)
        is_chosen = choices["move"][:, None] == np.arange(OPTIONS)
        for index, trait in enumerate(traits):
            yield
            has, lacks = _contrast(trait, names, tables[:, USUAL_DELAY]) & is_open
            counts = choices["weight"] * (has.any(1) & lacks.any(1) & ((has | lacks) & is_chosen).any(1))
            share = (expected * has).sum(1) / np.maximum((expected * (has | lacks)).sum(1), 1e-12)
            sums[index] += counts.sum(), counts @ (has & is_chosen).any(1), counts @ share
    return {trait.feature: Tally(*row) for trait, row in zip(traits, sums.tolist(), strict=True)}


def _contrast(trait: Trait, names: list[str], table: Tables) -> Records:
    """Two masks, [choice, move]: the moves that show the trait, and those that they are compared with."""
    amounts = table[..., names.index(trait.feature)]
    if trait.versus == trait.feature:
        return np.array([amounts > 0, amounts < 0])
    has = (amounts > 0) & (amounts == amounts.max(axis=1, keepdims=True))
    return np.array([has, table[..., names.index(trait.versus)] > 0 if trait.versus else ~has])


def log_odds_ratio(tally: Tally) -> tuple[float, float]:
    """The player's against the population's, and its standard error, with Haldane's correction."""
    shown, not_shown = tally.observed + 0.5, max(tally.chances - tally.observed, 0) + 0.5
    expected_odds = (tally.expected + 0.5) / (max(tally.chances - tally.expected, 0) + 0.5)
    # Whichever of the two is better attested sets the error, or "never" could never be sure.
    variance = 1 / max(shown, min(tally.expected, not_shown)) + 1 / max(
        not_shown, min(tally.chances - tally.expected, shown)
    )
    return log(shown / not_shown / expected_odds), sqrt(variance)


def describe(fit: Fit, modelling: Modelling) -> list[str]:
    """The notes on a player, the most telling first. For most people there are none."""
    found = []
    for trait in modelling.traits:
        tally, norm = fit.tallies.get(trait.feature, Tally()), modelling.norms.get(trait.feature, UNMEASURED)
        effect, error = log_odds_ratio(tally)
        words = trait.more if effect > max(norm.mean, 0) else trait.less if effect < min(norm.mean, 0) else ""
        sure_effect = abs(effect - norm.mean) - STANDARD_ERRORS * error
        strength = sure_effect / max(UNUSUAL_DEVIATIONS * norm.std, LEAST_EFFECT)
        if words and strength >= 1 and tally.chances >= LEAST_CHANCES:
            found.append((strength, trait.topic or trait.feature, words))
    by_topic: dict[str, str] = {}
    for _, topic, words in sorted(found, reverse=True):
        by_topic.setdefault(topic, words)
    is_slow = fit.delay >= SLOW_DELAY and fit.delay_lead >= SURE_DELAY_LOG_ODDS
    return [f"You react {fit.delay} steps late"] * is_slow + list(by_topic.values())
