"""Follows one run, and enters what it earns in the player's career. It needs no window."""

from collections import Counter
from datetime import date
from secrets import token_hex

from msgspec.structs import replace

from preyground.learning.trait_oll.encounters import CATCHES
from preyground.learning.trait_oll.family import Member, NemesisInRun
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.match import Match
from preyground.match.modes.outwit.career.feats import FEATS, FeatFigures
from preyground.match.modes.outwit.career.nemeses import fresh_name, make_nemesis
from preyground.match.modes.outwit.career.unlocks import unlocked_tools
from preyground.store.careers import Career, NemesisRecord
from preyground.worlds.contract.events import Event, EventKind


class CareerRun:
    def __init__(self, career: Career, match: Match, brings_nemesis: bool) -> None:
        """Make it before the match's first tick."""
        assert isinstance(match.learner, TraitOll)
        self.career, self._match, self._learner = career, match, match.learner
        self._world, self._key = self._learner.world, token_hex(4)
        self._events_seen = self._world.event_count(match.state)
        self._catches = Counter[Member]()
        self.figures = FeatFigures()
        self.new_feats: list[str] = []
        self.new_tools: list[str] = []
        self.named: Member | None = None  # that became the nemesis as this run ended
        self.returned = career.nemesis_in(self._world.game.name) if brings_nemesis else None
        if self.returned:
            nemesis = self.returned.nemesis
            nemesis = replace(nemesis, seat=nemesis.seat % self._world.opponent_count)
            self._learner.bring_back(nemesis, match.state)

    @property
    def nemesis(self) -> NemesisRecord | None:
        """The one that the next run will have."""
        return self.career.nemesis_in(self._world.game.name)

    def follow(self) -> list[str]:
        """Call after each tick or step. Returns what there is to announce."""
        world, state = self._world, self._match.state
        events, self._events_seen = world.events_since(state, self._events_seen), world.event_count(state)
        if not events:
            return []
        run, tools_before = world.status(state), unlocked_tools(self.career)
        self._catches.update(
            self._learner.members[event.opponent or 0] for event in events if event.kind in CATCHES
        )
        self._follow_nemesis(events, run.seconds)
        self.figures.observe(run, events, world.traits_on_field(state).tolist())
        feats = [name for name in self.figures.achieved() if name not in self.career.feats]
        self.career.feats += feats
        tools = [tool for tool in unlocked_tools(self.career) if tool not in tools_before]
        self.new_feats += feats
        self.new_tools += tools
        return [
            *(f"Feat done: {FEATS[name].title}. {FEATS[name].task}." for name in feats),
            *(f"Tool unlocked: {tool.title()}. You can carry it from your next run." for tool in tools),
        ]

    def end(self) -> None:
        """Names a nemesis, if the player has none. Of two with as many catches, it is the younger."""
        last = self._learner.nemesis
        beaten = self._learner.founders[last.who.seat] if last else None
        candidates = [member for member in self._catches if member != beaten]
        if self.nemesis or not candidates:
            return
        self.named = member = max(candidates, key=lambda each: (self._catches[each], each.number))
        name = fresh_name(self.career, self._match.seed)
        nemesis = make_nemesis(name, member, self._learner.family, last.who if last else None)
        self.career.nemeses[self._key] = NemesisRecord(
            self._world.game.name, nemesis, date.today(), {self._key: self._catches[member]}
        )

    def _follow_nemesis(self, events: list[Event], seconds: float) -> None:
        member, on_field = self._learner.protected, self._learner.nemesis
        if member and on_field and self.returned:
            self.returned.catches[self._key] = self._catches[member]
            if any(each.kind is EventKind.OPPONENT_EATEN and each.opponent == member.seat for each in events):
                self._learner.nemesis = NemesisInRun(on_field.who, eaten_at=seconds)
                self.returned.eaten_on = date.today()
