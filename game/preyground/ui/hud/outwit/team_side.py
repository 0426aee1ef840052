"""The panel on the right: the team's traits and those to come, trials, a birth, and the interest value."""

from typing import Final

import pygame
from pygame import Rect, Vector2

from preyground.interest import LOW_PURSUIT
from preyground.learning.trait_oll.family import Nemesis, TraitBirth
from preyground.match.modes.outwit.career.nemeses import epithet
from preyground.match.modes.outwit.wording import arrival, departure, evidence
from preyground.ui.hud.outwit.frame import BIRTH_SECONDS, Frame
from preyground.ui.layout import cut_bottom, cut_left, draw_bar, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.flourishes import faded
from preyground.ui.renderers.outwit.nemesis_art import GOLD, put_crown_on
from preyground.ui.renderers.outwit.trait_art import SPAN
from preyground.ui.text import Face, wrap, write
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAITS

# Heights, in units.
INTEREST_UNITS: Final = 126
TRIALS_UNITS: Final = 96
TRAIT_HEADING_UNITS: Final = 46
POSSIBLE_TRAIT_UNITS: Final = (36, 50)  # the least and the most for each
CHILD_UNITS: Final = (90, 200)  # the least and the most for its picture
BIRTH_WORDS_UNITS: Final = 235  # at most, below that picture
GROWING_SECONDS: Final = 0.35


def draw_team_side(frame: Frame, area: Rect) -> None:
    unit, theme, birth = frame.unit, frame.theme, frame.birth
    if frame.chart:
        _draw_interest(frame, cut_bottom(area, INTEREST_UNITS * unit))
        cut_bottom(area, 8 * unit)
    draw_panel(frame.surface, area, theme, unit)
    room = area.inflate(-24 * unit, -24 * unit)
    if birth:
        pygame.draw.rect(
            frame.surface, theme.opponent(birth.child.seat), area, round(4 * unit), round(8 * unit)
        )
        _draw_birth(frame, room, birth)
        return
    if frame.status.evolves:
        _draw_trials(frame, cut_bottom(room, TRIALS_UNITS * unit))
    _draw_team(frame, room)
    if frame.status.evolves:
        _draw_possible_traits(frame, room)


def _draw_interest(frame: Frame, area: Rect) -> None:
    assert frame.chart
    draw_panel(frame.surface, area, frame.theme, frame.unit)
    room = area.inflate(-24 * frame.unit, -14 * frame.unit)
    strip, value = frame.skip(room, 26), "-.--" if frame.interest is None else f"{frame.interest:.2f}"
    write(frame.surface, "INTEREST", frame.style(frame.theme.muted), strip.midleft, "midleft")
    write(frame.surface, value, frame.style(frame.theme.accent, 24, Face.BOLD), strip.midright, "midright")
    strip, is_low = frame.skip(room, 18), frame.pursuit is not None and frame.pursuit < LOW_PURSUIT
    style = frame.style(frame.theme.bad if is_low else frame.theme.muted)
    write(frame.surface, "Pursuit: low" if is_low else "Pursuit", style, strip.midleft, "midleft")
    value = "-.--" if frame.pursuit is None else f"{frame.pursuit:.2f}"
    write(frame.surface, value, style, strip.midright, "midright")
    frame.chart.draw(frame.surface, room, frame.unit)


def _draw_team(frame: Frame, room: Rect) -> None:
    """Opponents with the same trait share an entry. If room is short, the last entries lose their words."""
    seats_of: dict[int, list[int]] = {}
    for seat, trait in sorted(enumerate(frame.status.traits), key=lambda each: each[1] == NO_TRAIT):
        if not frame.renderer.nemesis_name(seat):
            seats_of.setdefault(trait, []).append(seat)
    if (nemesis := frame.status.nemesis) and nemesis.is_at_large:
        _draw_nemesis(frame, room, nemesis.who)
    frame.label(room, f"THE {frame.renderer.world.game.opponent.upper()}S")
    frame.skip(room, 3)  # a portrait is a little taller than its row
    heading = min(TRAIT_HEADING_UNITS, room.height / frame.unit / max(len(seats_of), 1))
    style = frame.style(frame.theme.text)
    for done, (trait, seats) in enumerate(seats_of.items(), 1):
        _draw_holders(frame, frame.skip(room, heading), trait, seats)
        spare = room.height - (len(seats_of) - done) * heading * frame.unit
        phrases = TRAITS[trait].strength, TRAITS[trait].weakness
        needed = (
            sum(len(wrap(each, style.columns(room.width - style.size))) for each in phrases)
            * style.line_height
        )
        if trait != NO_TRAIT and needed <= spare:
            frame.strength_and_weakness(room, TRAITS[trait])
            frame.skip(room, min((spare - needed) / frame.unit / len(seats_of), 10))


def _draw_nemesis(frame: Frame, room: Rect, nemesis: Nemesis) -> None:
    frame.label(room, "YOUR NEMESIS")
    row, pixels = frame.skip(room, 56), round(58 * frame.unit)
    at = cut_left(row, pixels + 4 * frame.unit).move(0, 3 * frame.unit).center
    sprites.stamp(frame.surface, frame.renderer.trait_portrait(nemesis.seat, nemesis.trait, pixels), at)
    put_crown_on(frame.surface, at, pixels / SPAN)
    frame.skip(row, 4)
    frame.figure(row, nemesis.name, GOLD, 22)
    write(frame.surface, epithet(nemesis), frame.style(GOLD, 15), row.topleft, width=row.width)
    if nemesis.trait != NO_TRAIT:
        frame.strength_and_weakness(room, TRAITS[nemesis.trait])
    frame.skip(room, 8)
    frame.surface.fill(frame.theme.line, frame.skip(room, 1))
    frame.skip(room, 8)


def _draw_holders(frame: Frame, row: Rect, trait: int, seats: list[int]) -> None:
    renderer, pixels = frame.renderer, round(1.1 * row.height)
    step = min(0.62 * pixels, (0.52 * row.width - pixels) / max(len(seats) - 1, 1))
    pictures = cut_left(row, pixels + step * (len(seats) - 1) + 4 * frame.unit)
    for number, seat in reversed(list(enumerate(seats))):
        at = (pictures.left + pixels / 2 + number * step, pictures.centery)
        sprites.stamp(frame.surface, renderer.trait_portrait(seat, trait, pixels), at)
    title = TRAITS[trait].name.title() or "No trait"
    colour = frame.theme.muted if trait == NO_TRAIT else frame.theme.opponent(seats[0])
    write(frame.surface, title, frame.style(colour, 17, Face.BOLD), row.midleft, "midleft", row.width)


def _draw_possible_traits(frame: Frame, room: Rect) -> None:
    """The traits that nobody has yet, if they all fit. The counter to the most used tactic stands out."""
    theme, unit, uses = frame.theme, frame.unit, frame.status.run.tactics
    traits = [each for each in frame.renderer.world.trait_choices if each not in frame.status.traits]
    least, most = POSSIBLE_TRAIT_UNITS
    height = min((room.height / unit - 40) / max(len(traits), 1), most)
    if not traits or height < least:
        return
    frame.skip(room, 12)
    frame.label(room, "THEY COULD BREED")
    for trait in traits:
        row, tactic = frame.skip(room, height), TACTICS[TRAITS[trait].resists]
        picture = frame.renderer.child_portrait(trait, round(38 * unit))
        sprites.stamp(frame.surface, picture, cut_left(row, 38 * unit).center)
        cut_left(row, 4 * unit)
        colour = theme.player if 0 < uses[tactic.name] == max(uses.values()) else theme.muted
        title = TRAITS[trait].name.title()
        write(frame.surface, title, frame.style(colour, face=Face.BOLD), row.midleft, "bottomleft")
        write(frame.surface, f"against {tactic.plural}", frame.style(colour, 13), row.midleft)


def _draw_trials(frame: Frame, room: Rect) -> None:
    """Each child, over the number of the player's escapes that it would have ended."""
    theme, trials = frame.theme, frame.status.trials
    frame.surface.fill(theme.line, frame.skip(room, 1))
    frame.skip(room, 6)
    if trials is None:
        frame.paragraph(
            room, "They remember how you get away, and breed a child to stop it.", frame.style(theme.muted)
        )
        return
    frame.paragraph(
        room, "Trying children: escapes each would have ended", frame.style(theme.accent, face=Face.BOLD)
    )
    choices, results = frame.renderer.world.trait_choices, {trial.trait: trial.ended for trial in trials}
    width = room.width / len(choices)
    for number, trait in enumerate(choices):
        x = room.left + (number + 0.5) * width
        picture = frame.renderer.child_portrait(trait, round(min(width, 40 * frame.unit)))
        sprites.stamp(frame.surface, picture, (x, room.bottom - 32 * frame.unit))
        if trait in results:
            colour = theme.accent if 0 < results[trait] == max(results.values()) else theme.muted
            write(
                frame.surface,
                str(results[trait]),
                frame.style(colour, face=Face.BOLD),
                (x, room.bottom + 4 * frame.unit),
                "midbottom",
            )


def _draw_birth(frame: Frame, room: Rect, birth: TraitBirth) -> None:
    surface, theme, unit, renderer = frame.surface, frame.theme, frame.unit, frame.renderer
    game, trait, colour = renderer.world.game, TRAITS[birth.child.trait], theme.opponent(birth.child.seat)
    age = frame.status.run.seconds - birth.seconds
    draw_bar(surface, cut_bottom(room, 4 * unit), 1 - age / BIRTH_SECONDS, colour, theme)
    for member, words in ((birth.replaced, departure(game, birth)), (birth.parent, arrival(game, birth))):
        row, style = frame.skip(room, 44), frame.style(theme.text, 15, Face.BOLD)
        at = Vector2(cut_left(row, 46 * unit).center)
        picture = renderer.trait_portrait(member.seat, member.trait, round(48 * unit))
        sprites.stamp(surface, faded(picture, 150) if member is birth.replaced else picture, at)
        for x in (-1, 1) if member is birth.replaced else ():
            arm = Vector2(x, 1) * 13 * unit
            pygame.draw.aaline(surface, theme.text, at - arm, at + arm, round(3 * unit))
        frame.skip(row, 2 if len(wrap(words, style.columns(row.width))) > 1 else 12)
        frame.paragraph(row, words, style)
    stand = frame.skip(room, min(max(room.height / unit - BIRTH_WORDS_UNITS, CHILD_UNITS[0]), CHILD_UNITS[1]))
    picture = renderer.trait_portrait(birth.child.seat, birth.child.trait, min(stand.size))
    if 0 < age < GROWING_SECONDS and theme.flashes and not frame.moment.held:
        picture = pygame.transform.scale_by(picture, 0.4 + 0.6 * age / GROWING_SECONDS)
    sprites.stamp(surface, picture, stand.center)
    write(
        surface, trait.name.upper(), frame.style(colour, 30, Face.BOLD), frame.skip(room, 38).center, "center"
    )
    frame.strength_and_weakness(room, trait, 16)
    frame.skip(room, 10)
    frame.paragraph(room, evidence(game, birth), frame.style(theme.player, 15))
