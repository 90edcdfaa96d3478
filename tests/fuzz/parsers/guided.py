"""Coverage-guided fuzzing of one parser. atheris ends its process, so each gets its own."""

import hashlib
import re
import subprocess
import sys
import traceback
from pathlib import Path
from random import Random

from tests.fuzz.parsers.mutation import mutated, swept

ROOT = Path(__file__).parents[3]
FINDINGS = ROOT / "build/fuzz"
_LIMITS = ("-max_len=12000", "-timeout=30", "-rss_limit_mb=1500")


def fuzz(name, seconds, seed):
    """Returns how many faults were found. Inputs that reached new code are kept for next time."""
    corpus = FINDINGS / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    options = (
        f"-max_total_time={seconds}",
        f"-seed={seed}",
        f"-artifact_prefix={FINDINGS}/{name}-",
    )
    command = [sys.executable, "-m", __spec__.name, name, corpus, *_LIMITS, *options]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=ROOT)
    runs = re.search(r"#([0-9]+)\s+DONE", done.stderr)
    print(f"{name}: {int(runs[1]):,} inputs" if runs else f"{name}: {done.stderr[-2000:]}")
    print(done.stdout, end="", flush=True)
    return done.stdout.count("fault: ") + (not runs)


def keep(name, data):
    path = FINDINGS / f"{name}-{hashlib.sha256(data).hexdigest()[:8]}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path.relative_to(ROOT)


def main(name, corpus, *options):
    import atheris

    # It stays on, since the program imports much of itself late.
    atheris.instrument_imports(include=["gridhouse"]).__enter__()
    from tests.fuzz.parsers.targets import TARGETS

    target, seen = TARGETS[name], set()
    for number, seed in enumerate(target.seeds):
        Path(corpus, f"seed-{number}").write_bytes(seed)

    def attempt(data):
        """A fault is reported once, and the search goes on."""
        try:
            target.check(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if place not in seen:
                seen.add(place)
                print(f"  fault: {place}, {str(error)[:120]!a}, in {keep(name, data)}", flush=True)

    def mutate(data, most, seed):
        if seed % 3 == 0:
            return atheris.Mutate(data, most)
        return mutated(Random(seed), data, target.seeds)[:most]

    for seed in target.seeds:
        for data in swept(seed):
            attempt(data)
    atheris.Setup([name, corpus, *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
