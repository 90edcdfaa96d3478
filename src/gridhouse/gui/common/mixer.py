"""Adds up the sounds that are playing. Samples are 16-bit mono."""

import threading
import wave
from array import array
from functools import cache
from pathlib import Path

SAMPLE_RATE = 22_050

_FOLDER = Path(__file__).with_name("sounds")
_MOST_VOICES = 8


@cache
def samples_of(name: str) -> "array[int]":
    with wave.open(str(_FOLDER / f"{name}.wav")) as file:
        return array("h", file.readframes(file.getnframes()))


class Mixer:
    """Fed from one thread and drained from another."""

    def __init__(self) -> None:
        self._voices: list[tuple[memoryview, float]] = []
        self._lock = threading.Lock()

    @property
    def silent(self) -> bool:
        return not self._voices

    def add(self, samples: "array[int]", gain: float) -> None:
        with self._lock:
            if len(self._voices) < _MOST_VOICES:
                self._voices.append((memoryview(samples), gain))

    def take(self, frames: int) -> "array[int]":
        with self._lock:
            voices = self._voices
            self._voices = [(rest[frames:], gain) for rest, gain in voices if len(rest) > frames]
        if not voices:
            return array("h", bytes(2 * frames))
        total = [0.0] * frames
        for rest, gain in voices:
            for index, sample in enumerate(rest[:frames]):
                total[index] += sample * gain
        return array("h", [int(max(-32767, min(32767, sample))) for sample in total])
