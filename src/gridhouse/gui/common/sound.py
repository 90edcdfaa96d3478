"""Plays effects and music. With no audio device it stays silent, and says nothing about it."""

import ctypes
import queue
import sys
import threading
from array import array
from collections.abc import Generator
from contextlib import suppress
from typing import TYPE_CHECKING

from gridhouse.storage.settings import Settings

if TYPE_CHECKING:
    from gridhouse.gui.common.mixer import Mixer

_TUNE = "tune"
_LINGER_SECONDS = 1.5
_ALSA_HANDLER = ctypes.CFUNCTYPE(None)(lambda: None)  # ALSA keeps the pointer, so it must live on


class Sounds:
    """The device is opened by a thread of its own at the first sound, and rests between sounds."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._requests: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._music_wanted = False
        self._music_gain = 0.0

    def play(self, name: str) -> None:
        if gain := self._gain(self._settings.general.effects_volume):
            self._send(name, gain)

    def set_music(self, wanted: bool) -> None:
        self._music_wanted = wanted
        self.follow_settings()

    def follow_settings(self) -> None:
        gain = self._gain(self._settings.general.music_volume) if self._music_wanted else 0.0
        if gain != self._music_gain:
            self._music_gain = gain
            self._send(_TUNE, gain)

    def _gain(self, percent: int) -> float:
        return 0.0 if self._settings.general.muted else (percent / 100) ** 2

    def _send(self, name: str, gain: float) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="sound", daemon=True)
            self._thread.start()
        if self._thread.is_alive():
            self._requests.put((name, gain))

    def close(self) -> None:
        if self._thread:
            self._requests.put(None)
            self._thread.join(1)

    def _serve(self) -> None:
        try:
            import miniaudio
        except ImportError:
            return
        from gridhouse.gui.common.mixer import SAMPLE_RATE, Mixer, samples_of

        _hush_alsa()
        mixer = Mixer()
        backend = miniaudio.Backend
        # Not the null backend, which would spend time on playing to nobody.
        backends = [backend.WASAPI, backend.COREAUDIO, backend.PULSEAUDIO, backend.ALSA]
        with (
            suppress(miniaudio.MiniaudioError),
            miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=30,
                backends=backends,
                app_name="Gridhouse",
            ) as device,
        ):
            while True:
                try:
                    request = self._requests.get(
                        timeout=_LINGER_SECONDS if device.running else None
                    )
                except queue.Empty:
                    if mixer.silent:
                        device.stop()
                    continue
                if request is None:
                    return
                name, gain = request
                (mixer.loop if name == _TUNE else mixer.add)(samples_of(name), gain)
                if not device.running:
                    stream = _stream(mixer)
                    next(stream)
                    device.start(stream)


def _stream(mixer: "Mixer") -> "Generator[bytes | array[int], int, None]":
    frames = yield b""
    while True:
        frames = yield mixer.take(frames)


def _hush_alsa() -> None:
    """ALSA prints a page of complaints to stderr when there is no sound card."""
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_ALSA_HANDLER)
