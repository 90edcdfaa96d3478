"""An outside Xiangqi engine with a manner. It logs what it hears, and its process id."""

import os
import sys
import time
from pathlib import Path

manner, log = sys.argv[1], Path(sys.argv[2])
log.with_suffix(".pid").write_text(str(os.getpid()))
ucci = manner.startswith("ucci")
from_one = manner == "from-one"
ANSWERS = {
    "plain": "info depth 7 score cp -35 pv h9g7 h0g2 a9a1 i0h0\n"
    "info depth 7 multipv 2 score cp -90 pv h9g7\ninfo string score 5\nbestmove h9g7 ponder h0g2",
    "from-one": "info depth 3 score mate -2 pv h10g8 h1g3\nbestmove h10g8",
    "ucci-strict": "info depth 4 score 9997 pv h9g7\nbestmove h9g7",
    "ucci-deaf": "bestmove h9g7",
    "no-move": "nobestmove",
    "none": "bestmove (none)",
    "rubbish": "bestmove \x1b[2J",
    "illegal": "bestmove a9a1",
}


def say(text):
    print(text, flush=True)


for line in map(str.strip, sys.stdin):
    with log.open("a") as file:
        print(line, file=file)
    if manner == "mute":
        continue
    if line == "uci" and manner == "ucci-strict":
        break
    if line == "uci" and not ucci:
        say("option name UCI_Variant type combo default chess var xiangqi\n" * from_one + "uciok")
    elif line == "ucci" and ucci:
        say("option usemillisec type check default false\nucciok")
    elif line == "isready":
        say("readyok")
    elif line == "go depth 1":
        say("bestmove b3e3" if from_one else "bestmove b2e2")
    elif (line.startswith("go") and manner != "ucci-deaf") or (line == "stop" and ucci):
        if manner == "crash":
            break
        while manner == "babble":
            say("info nodes 1")
        if manner == "hang":
            time.sleep(60)
        say(ANSWERS[manner])
