"""The paper's loop, with a trait for a genome. One generation takes about half a minute.

1. Each opponent's fitness is its catches, and then how far its own moves closed on the player. One that the
   player ate is the weakest.
2. The fittest has a child with each trait: a clone, and a mutant for each of the others.
3. Pre-evaluation: the player's recent encounters are replayed, with each child standing in for the opponent.
4. The child that makes the most catches replaces the weakest opponent whose trait makes fewer.

It does not know what any trait does. Trials begin at a set tick and the birth comes at a set tick, so a run
does not depend on how much spare time its frames had.
"""

from collections import Counter
from typing import Final

import numpy as np

from preyground.learning.learner import Learner, LearnerContext, Slices
from preyground.learning.trait_oll import GENERATION_SECONDS, TraitOllOptions
from preyground.learning.trait_oll.encounters import CATCHES, Encounter, EncounterLog, would_catch
from preyground.learning.trait_oll.family import Member, Nemesis, NemesisInRun, TraitBirth, Trial
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.seats import COMMANDED, Player, Team
from preyground.worlds.engine.state import Progress, State, new_rounds
from preyground.worlds.outwit.tables.settings import TICKS_A_SECOND, ticks_in
from preyground.worlds.outwit.world.base import OutwitWorld

TRIAL_TICKS: Final = ticks_in(3)  # from the first trial to the birth
RETRY_TICKS: Final = ticks_in(10)  # until the next generation, when no child was good enough
LEAST_SECONDS_LEFT: Final = 5  # or the player would never meet the child
SHARING: Final = 0.3  # fitness sharing: a trait's catches count for less, the more opponents have it already


class TraitOll(Learner):
    name = "oll"
    learns = True
    waits_for_kernels = False  # its trials use the one that plays the run

    def __init__(
        self, world: OutwitWorld, team: Team, generation_seconds: float = GENERATION_SECONDS
    ) -> None:
        traits = team.traits if len(team.traits) else np.zeros(world.opponent_count, np.int8)
        super().__init__(team._replace(traits=traits))
        self.world, self._generation_ticks = world, ticks_in(generation_seconds)
        self.members = [Member(seat, seat, trait) for seat, trait in enumerate(traits.tolist())]
        self.founders = tuple(self.members)
        self.family: list[TraitBirth] = []
        self.nemesis: NemesisInRun | None = None
        self.last_ended_escape: Encounter | None = None  # one that the newest child would have ended
        self.trials: list[Trial] = []  # of the generation that is being tried, or else of the last
        self._log = EncounterLog(world)
        self._events_seen = 0
        self._catches, self._times_eaten = Counter[int](), Counter[int]()  # by seat, in this generation
        self._birth_at = self._generation_ticks
        self._tried_on: list[Encounter] | None = None  # while trials are under way
        self._ended: dict[int, list[Encounter]] = {}  # by trait
        self._work: Slices = iter(())

    @classmethod
    def create(cls, context: LearnerContext) -> "TraitOll":
        assert isinstance(context.world, OutwitWorld)
        assert isinstance(context.options, TraitOllOptions)
        return cls(context.world, context.team, context.options.generation_seconds)

    @property
    def is_trying_children(self) -> bool:
        return self._tried_on is not None

    @property
    def protected(self) -> Member | None:
        """The nemesis, which no child replaces until it has been eaten."""
        return self.founders[self.nemesis.who.seat] if self.nemesis and self.nemesis.is_at_large else None

    def bring_back(self, nemesis: Nemesis, state: State) -> None:
        """Makes it one of the founders. Call before the first tick."""
        seat, traits = nemesis.seat, self.team.traits.copy()
        traits[seat], self.members[seat] = nemesis.trait, Member(seat, seat, nemesis.trait)
        self.team, self.founders = self.team._replace(traits=traits), tuple(self.members)
        self.nemesis = NemesisInRun(nemesis)
        self.world.stand_in(state, seat, nemesis.trait)

    def warm_up(self) -> None:
        self.world.advance(self.world.new_state(0), self.team, Player(COMMANDED), new_rounds(1), max_steps=0)

    def before_play(self, state: State) -> int:
        if not state.clock["mid_step"].item():
            self._log.before_step(state, self.team)
        return 1

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        if not progress.steps:
            return
        events = self.world.events_since(state, self._events_seen)
        self._events_seen = self.world.event_count(state)
        self._log.after_step(state, events)
        for event in events:
            if event.opponent is not None:
                self._catches[event.opponent] += event.kind in CATCHES
                self._times_eaten[event.opponent] += event.kind is EventKind.OPPONENT_EATEN
        tick = self.world.run_tick(state)
        if self._tried_on is None and tick >= self._birth_at - TRIAL_TICKS:
            self._tried_on = self._log.recent(tick)
            self._work = self._try_children(self._tried_on)
        elif self._tried_on is not None and tick >= self._birth_at and not progress.rounds:
            self._end_generation(state, tick)

    def interrupt(self) -> None:
        self._log.forget_unfinished()
        self._finish_trials()  # paused, they would keep this learner and its world from being freed

    def spare_work(self) -> Slices:
        for _ in self._work:  # not `yield from`, which would close the work along with this generator
            yield

    def _try_children(self, encounters: list[Encounter]) -> Slices:
        self.trials = []
        for trait in dict.fromkeys([*self.world.trait_choices, *self.team.traits.tolist()]):
            caught_in = []
            for encounter in encounters:
                yield
                if would_catch(self.world, encounter, trait):
                    caught_in.append(encounter)
            self._ended[trait] = ended = [each for each in caught_in if each.is_escape]
            self.trials.append(Trial(trait, len(ended), len(caught_in) - len(ended)))

    def _finish_trials(self) -> None:
        for _ in self._work:
            pass

    def _end_generation(self, state: State, tick: int) -> None:
        self._finish_trials()
        assert self._tried_on is not None
        escapes, self._tried_on = Counter(each.tactic for each in self._tried_on if each.is_escape), None
        self.generation += 1
        ranking = self._weakest_first(state)
        has_time_to_play = self.world.status(state).seconds_left >= LEAST_SECONDS_LEFT
        birth = self._choose_birth(ranking, escapes, tick) if ranking and has_time_to_play else None
        self._birth_at = tick + (
            self._generation_ticks if birth else min(RETRY_TICKS, self._generation_ticks)
        )
        if birth:
            self._give_birth(birth)
            ended = self._ended[birth.child.trait]
            self.last_ended_escape = next(each for each in reversed(ended) if each.tactic == birth.tactic)
            self._catches.clear()
            self._times_eaten.clear()
            self.world.open_period(state)

    def _weakest_first(self, state: State) -> list[Member]:
        def fitness(member: Member) -> tuple[float, ...]:
            return -self._times_eaten[member.seat], self._catches[member.seat], state.approach[member.seat]

        return sorted(self.members[self.world.settings.has_rival :], key=fitness)

    def _choose_birth(self, ranking: list[Member], escapes: Counter[int], tick: int) -> TraitBirth | None:
        catches = {trial.trait: trial.ended + trial.repeated for trial in self.trials}
        holders = Counter(member.trait for member in self.members)

        def worth(trait: int, others_with_it: int) -> float:
            return catches[trait] / (1 + SHARING * others_with_it)

        children = [trial for trial in self.trials if trial.ended and trial.trait in self.world.trait_choices]
        if not children:
            return None
        best = max(
            children,
            key=lambda each: (worth(each.trait, holders[each.trait]), each.trait == ranking[-1].trait),
        )
        to_beat = worth(best.trait, holders[best.trait])
        weaker = (each for each in ranking if worth(each.trait, holders[each.trait] - 1) < to_beat)
        replaced = next((each for each in weaker if each != self.protected), None)
        if replaced is None:
            return None
        parent = next((each for each in reversed(ranking) if each != replaced), replaced)
        child = Member(len(self.founders) + len(self.family), replaced.seat, best.trait)
        ((tactic, ended),) = Counter(each.tactic for each in self._ended[best.trait]).most_common(1)
        was_eaten = self._times_eaten[replaced.seat] > 0
        return TraitBirth(
            tick / TICKS_A_SECOND, child, parent, replaced, was_eaten, tactic, ended, escapes[tactic]
        )

    def _give_birth(self, birth: TraitBirth) -> None:
        seat, weights, traits = birth.child.seat, self.team.weights.copy(), self.team.traits.copy()
        weights[seat], traits[seat] = weights[birth.parent.seat], birth.child.trait
        self.field(self.team._replace(weights=weights, traits=traits), {seat: birth.parent.seat})
        self.members[seat] = birth.child
        self.family.append(birth)
