"""What the volunteer's card says. Each sentence rests on a figure of their run."""

from collections import Counter
from collections.abc import Sequence

from preyground.learning.trait_oll.family import TraitBirth
from preyground.match.modes.volunteer.habits import DANGER_CELLS, Evidence
from preyground.match.modes.volunteer.mode import Verdict
from preyground.worlds.outwit.tables.tactics import POWER_PILL, TACTICS, TUNNEL, TURN_BACK
from preyground.worlds.outwit.tables.traits import TRAITS

NO_HABIT = "No trick stood out from both random keys and ordinary play."


def against_chance(habit: Evidence) -> str:
    uses = f"{habit.uses} {TACTICS[habit.tactic].plural}"
    chance = f"about {habit.by_chance:.0f}" if habit.by_chance >= 1 else "less than 1"
    if habit.tactic == TUNNEL:
        return f"You made {uses}. Random keys would make {chance}."
    if habit.tactic == POWER_PILL:
        how = f"after a wait, or with a ghost within {DANGER_CELLS} cells"
        return f"You ate {habit.counted} of your {uses} {how}. Random keys would give {chance}."
    where = "close ahead" if habit.tactic == TURN_BACK else f"within {DANGER_CELLS} cells"
    return f"{habit.counted} of your {uses} had a ghost {where}. Random keys would give {chance}."


def answer(verdict: Verdict, births: Sequence[TraitBirth]) -> str:
    """How evolution answered. `births` are all of the run's."""
    if counters := verdict.counters:
        trait, seconds = TRAITS[counters[0].child.trait], round(counters[0].seconds)
        if len(counters) == 1:
            return f"It {trait.strength}, and was born after {seconds} s."
        share = f"{len(counters)} of the {len(births)} children"
        return f"It {trait.strength}. {share} had this trait, the first after {seconds} s."
    if not births:
        return "No child did better on your replayed escapes."
    traits = Counter(TRAITS[birth.child.trait].name for birth in births)
    born = ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in traits.most_common())
    return f"Born against other tricks: {born}." if verdict.habit else f"Born from your escapes: {born}."


def conclusion(verdict: Verdict) -> str:
    if not verdict.habit:
        return "We measured no habit, so we claim none."
    if verdict.counters:
        return "Nobody told them your trick. They found its counter."
    return "This time, evolution did not answer your habit."
