import sys

import psutil

from gridhouse.workers import children

WRAPPER = """
import subprocess, sys
sys.stdin.readline()
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"]).pid, flush=True)
sys.stdin.readline()
"""


def test_a_program_is_stopped_with_what_it_has_started():
    with children.start([sys.executable, "-c", WRAPPER]) as wrapper:
        wrapper.stdin.write(b"go\n")
        wrapper.stdin.flush()
        assert psutil.pid_exists(int(wrapper.stdout.readline()))
        children.stop(wrapper)
        assert wrapper.stdout.read() == b""  # both hold this pipe open for as long as they live
