import subprocess
import sys
import time
from contextlib import closing, nullcontext
from functools import partial

import psutil

from engine.processes import Processes

SET_UP = partial(partial, nullcontext, "state")
PARENT = """
import os, time
from contextlib import nullcontext
from engine.processes import Processes
processes = Processes(lambda: nullcontext, 1, None)
print(processes.submit(lambda _: os.getpid()).result(), flush=True)
time.sleep(120)
"""


def test_what_was_begun_ahead_is_found_by_its_key_and_only_once():
    def work(state, item):
        return state, item, time.time()

    with closing(Processes(SET_UP, 1, None)) as processes:
        [first] = processes.each(work, ["a"], ["b"], str)
        between = processes.submit(work, "").result()
        [ahead], [again] = (processes.each(work, ["b"], [], str) for _ in range(2))
    assert [one[:2] for one in (first, ahead, again)] == [("state", item) for item in "abb"]
    assert ahead[2] <= between[2] <= again[2]


def test_they_end_with_a_parent_that_is_killed():
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    _, alive = psutil.wait_procs([child], 10)
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in alive)
