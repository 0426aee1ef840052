"""Watches a player, and after each round chooses the prior, the delay and the weights that explain them."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.learning.player_model.care import with_care
from preyground.learning.player_model.choices import ChoiceLog
from preyground.learning.player_model.fit import Fit, usual_player
from preyground.learning.player_model.notes import describe, tally_traits
from preyground.learning.player_model.posterior import Fitting, Posterior, starting_weights
from preyground.worlds.engine.state import State
from preyground.worlds.player_model.definition import DELAYS, Modelling, Prior

FADING: Final = 0.92  # of a choice's weight, with each later fit
FADING_CHOICES: Final = 200  # fewer new ones than this fade the old ones less
NEW_PLAYER_LOG_ODDS: Final = 10.0  # in favour of a fresh model, before all that came earlier is dropped
WIDENING_AFTER_ABSENCE: Final = 2.0  # of a remembered fit's standard deviations: people change between visits
_RULED_OUT: Final = 20.0  # a delay's lag in log odds


def _remembered_prior(fit: Fit, modelling: Modelling) -> Prior:
    kind = modelling.prior_named(fit.prior.name)
    return kind._replace(
        weights=fit.weights,
        std=np.minimum(WIDENING_AFTER_ABSENCE * fit.std, kind.std),
        slip_strength=max(kind.slip_strength, 200),
        log_odds=0.0,
        other_delay_log_odds=-4.0,
    )


def _most_evident(fits: Iterable[Fit]) -> Fit:
    return max(fits, key=lambda fit: fit.log_evidence)


class PlayerModel:
    def __init__(
        self, modelling: Modelling, remembered: Fit | None = None, infers_care: bool = False
    ) -> None:
        self.modelling, self._infers_care = modelling, infers_care
        self.log = ChoiceLog(modelling, remembered.routes if remembered else None)
        self.is_known = remembered is not None
        self._is_new = not self.is_known
        self.fit = remembered or usual_player(modelling)
        self._priors = list(modelling.priors)  # those that compete to explain all the remembered choices
        if remembered:
            others = [each._replace(log_odds=each.log_odds - NEW_PLAYER_LOG_ODDS) for each in self._priors]
            self._priors = [_remembered_prior(remembered, modelling), *others]
        self._starts: dict[str, Floats] = {self.fit.prior.name: self.fit.weights}  # by the prior's name
        self._first = self._fitted = 0  # the numbers of this player's first choice, and of the first new one
        self._delay_log_odds = np.zeros(DELAYS)  # summed over fits to single rounds
        self._newest_delay_log_odds = np.zeros(DELAYS)

    def see_options(self, board: Any, state: State) -> None:
        self.log.see_options(board, state)

    def see_move(self, move: int) -> None:
        self.log.see_move(move)

    def end_round(self) -> bool:
        """Tells whether the player had stopped playing, so that the round's outcome says nothing of them."""
        return self.log.end_round()

    def notes(self) -> list[str]:
        """What sets the player apart from most people, the most telling first. Often nothing does."""
        return describe(self.fit, self.modelling)

    def refit(self) -> Generator[None, None, bool]:
        """Fits the new moves too, and returns whether they look like another player's."""
        log = self.log
        new = range(max(self._fitted, log.oldest), log.settled)
        self._fitted, new_weight = log.settled, log.weight_of(new)
        if not new_weight:
            return False
        old = range(max(self._first, log.oldest), new.start)
        own, is_newcomer = range(min(old.start, new.start), new.stop), False
        fading = FADING ** min(new_weight / FADING_CHOICES, 1)
        log.scale(old, fading)
        fit = alone = yield from self._fit_alone(new, fading)
        if self.is_known:
            fit = yield from self._fit_all(own)
            before = _most_evident((yield from self._fits(old, self._priors, [self.fit.delay])))
            is_newcomer = before.log_evidence + alone.log_evidence > fit.log_evidence + NEW_PLAYER_LOG_ODDS
        if is_newcomer:
            self._priors, self._first, fit, own = list(self.modelling.priors), new.start, alone, new
            self._delay_log_odds = self._newest_delay_log_odds
            log.routes.fill(0)
        fit = replace((yield from self._polish(own, fit)), delay_lead=fit.delay_lead)
        earlier = {} if is_newcomer else self.fit.tallies
        tallies = yield from tally_traits(self.modelling, log.slices(new), earlier, fading)
        self.fit, self.is_known = replace(fit, tallies=tallies, routes=log.routes.copy()), True
        return is_newcomer

    def _fit_alone(self, new: range, fading: float) -> Fitting:
        """Fits only the new choices, as if a new player made them. It also updates each delay's odds."""
        best = _most_evident((yield from self._fits(new, self.modelling.priors, [self.fit.delay])))
        by_delay = yield from self._fits(new, [best.prior], sorted(set(range(DELAYS)) - {best.delay}))
        by_delay.insert(best.delay, best)
        self._newest_delay_log_odds = np.array([fit.log_evidence for fit in by_delay])
        self._delay_log_odds = fading * self._delay_log_odds + self._newest_delay_log_odds
        return self._best_delay(by_delay)

    def _fit_all(self, choices: range) -> Fitting:
        """Chooses the prior at the likeliest delay, and then the delay among those not ruled out."""
        likeliest = int(self._delay_log_odds.argmax())
        by_prior = yield from self._fits(choices, self._priors, [likeliest])
        self._starts |= {
            fit.prior.name: fit.weights for fit in sorted(by_prior, key=lambda f: f.log_evidence)
        }
        best = _most_evident(by_prior)
        is_likely = self._delay_log_odds > self._delay_log_odds.max() - _RULED_OUT
        delays = sorted({self.fit.delay, *np.flatnonzero(is_likely).tolist()} - {likeliest})
        return self._best_delay([best, *(yield from self._fits(choices, [best.prior], delays))])

    def _fits(
        self, choices: range, priors: Sequence[Prior], delays: Sequence[int]
    ) -> Generator[None, None, list[Fit]]:
        fits = []
        for prior in priors:
            for delay in delays:
                start = starting_weights(self._starts.get(prior.name, prior.weights), prior, delay)
                posterior = Posterior(self.log, choices, prior)
                fit = yield from posterior.maximise(start)
                if prior.is_wide and len(priors) > 1:  # or it may lose to a narrow prior for want of trying
                    fit = yield from posterior.try_sharper(fit)
                fits.append(fit)
        return fits

    @staticmethod
    def _best_delay(fits: list[Fit]) -> Fit:
        best, *others = sorted(fits, key=lambda fit: -fit.log_evidence)
        return replace(best, delay_lead=best.log_evidence - others[0].log_evidence if others else _RULED_OUT)

    def _polish(self, choices: range, fit: Fit) -> Fitting:
        posterior = Posterior(self.log, choices, fit.prior)
        if fit.prior.is_wide:
            fit = yield from posterior.try_sharper(fit)
        fit = yield from posterior.try_lapses(fit)
        if fit.prior.is_wide:
            fit = yield from posterior.determine_relevance(fit)
        self._starts[fit.prior.name] = fit.weights
        if self._infers_care and not fit.prior.is_wide:
            fit = yield from with_care(self.modelling, self.log, choices, fit, self._is_new)
        return fit
