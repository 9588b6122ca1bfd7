import threading

import pytest

from engine.errors import UnavailableError
from leian.http.turns import Priority, Turns


def test_people_go_in_order_and_before_jobs(eventually):
    turns, order, threads = Turns(), [], []

    def work(name, priority):
        with turns.take(priority):
            order.append(name)

    with turns.take(Priority.PERSON):
        for waiter in [("job", Priority.JOB), ("a", Priority.PERSON), ("b", Priority.PERSON)]:
            threads.append(threading.Thread(target=work, args=waiter))
            threads[-1].start()
            eventually(lambda: len(turns._waiting) == len(threads))
        turns.give_way()
        order.append("long question")
    for thread in threads:
        thread.join()
    assert order == ["a", "b", "long question", "job"]


def test_one_who_gives_up_leaves_the_queue():
    turns, taken, over = Turns(), threading.Event(), threading.Event()

    def hold():
        with turns.take(Priority.JOB):
            taken.set()
            over.wait()

    threading.Thread(target=hold, daemon=True).start()
    taken.wait()
    with pytest.raises(UnavailableError, match="busy"), turns.take(Priority.PERSON, 0.01):
        pytest.fail("two threads had the turn")
    over.set()
    with turns.take(Priority.JOB, 30):
        assert not turns._waiting
