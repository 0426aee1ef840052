"""Sounds as lists of notes, and their synthesis. Nothing here needs an audio device."""

from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

FADE_SECONDS: Final = 0.006  # at both ends of a note, or it clicks

Wave = Literal["sine", "triangle", "square"]


class Note(NamedTuple):
    hertz: float  # 0 is a rest
    seconds: float
    glide_to: float | None = None  # hertz
    wave: Wave = "triangle"
    loudness: float = 0.5


Tune = tuple[Note, ...]


def melody(*hertz: float, seconds: float, wave: Wave = "triangle", loudness: float = 0.5) -> Tune:
    """A tune whose notes have equal length, except for a longer last note."""
    lengths = [seconds] * (len(hertz) - 1) + [2.5 * seconds]
    return tuple(
        Note(pitch, length, None, wave, loudness) for pitch, length in zip(hertz, lengths, strict=True)
    )


COUNT: Final = (Note(440, 0.1),)
GO: Final = (Note(880, 0.22),)
BITES: Final = ((Note(300, 0.07, 470, loudness=0.35),), (Note(440, 0.07, 280, loudness=0.35),))
CAUGHT: Final = (
    *(Note(pitch, 0.13, pitch * 0.7, "square", 0.25) for pitch in (620, 520, 420, 330)),
    Note(180, 0.3, 50, "square", 0.25),
)
WON: Final = melody(392, 523, 659, 587, 784, 1047, seconds=0.09)
SURVIVED: Final = melody(392, 494, 587, seconds=0.11)
PROMOTED: Final = melody(523, 784, 1047, 1568, seconds=0.07, wave="sine", loudness=0.35)
REPLACED: Final = (Note(900, 0.12, 1700, "sine", 0.18),)
FAKEOUT: Final = melody(659, 880, 1319, seconds=0.05, wave="square", loudness=0.22)
NOT_READY: Final = (Note(150, 0.06, 120, "square", 0.15),)
MENU_MOVE: Final = (Note(520, 0.035, loudness=0.25),)
MENU_CHOOSE: Final = melody(660, 990, seconds=0.04, loudness=0.3)


def synthesise(tune: Tune, rate: int) -> NDArray[np.int16]:
    """Mono samples, `rate` a second."""
    return (np.concatenate([_samples(note, rate) for note in tune]) * np.iinfo(np.int16).max).astype(np.int16)


def oscillator(hertz: NDArray[np.float64], wave: Wave, rate: int) -> NDArray[np.float64]:
    """Samples from -1 to 1, given the pitch at each."""
    samples: NDArray[np.float64] = np.sin(2 * np.pi * np.cumsum(hertz) / rate)
    if wave == "triangle":
        samples = np.arcsin(samples) * 2 / np.pi
    elif wave == "square":
        samples = np.tanh(5 * samples)  # rounded corners: a true square is harsh
    return samples


def _samples(note: Note, rate: int) -> NDArray[np.float64]:
    count = round(note.seconds * rate)
    wave = oscillator(np.linspace(note.hertz, note.glide_to or note.hertz, count), note.wave, rate)
    edge = np.minimum(np.arange(count), np.arange(count)[::-1]) / (FADE_SECONDS * rate)
    samples: NDArray[np.float64] = wave * np.minimum(edge, 1) * np.linspace(1, 0.55, count) * note.loudness
    return samples
