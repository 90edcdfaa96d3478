"""A Gomocup engine that plays the first free point, or misbehaves as its argument says."""

import os
import sys
import time
from pathlib import Path

manner, log = sys.argv[1], Path(sys.argv[2])
log.with_suffix(".pid").write_text(str(os.getpid()))
taken = set()
for line in map(str.strip, sys.stdin):
    with log.open("a") as file:
        print(line, file=file)
    word = line.split()[-1]
    if line.startswith("START"):
        print("MESSAGE hello\nOK", flush=True)
    elif line == "RESTART":
        print("UNKNOWN", flush=True)
    elif "," in word:
        taken.add(",".join(word.split(",")[:2]))
    if line in ("BEGIN", "DONE") or line.startswith("TURN"):
        if manner == "crash":
            sys.exit(1)
        if manner == "hang":
            time.sleep(600)
        while manner == "babble":
            print("DEBUG " + "x" * 10_000)
        free = next(f"{x},0" for x in range(15) if f"{x},0" not in taken)
        reply = {"cheat": min(taken, default=free), "astray": "99,3", "error": "ERROR no\x1b[2J"}
        taken.add(free)
        print(f"DEBUG 3,3\n{reply.get(manner, free)}\r", flush=True)
