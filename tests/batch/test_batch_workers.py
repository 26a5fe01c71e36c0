import multiprocessing
from contextlib import closing

from subshrink.batch.processes import Processes
from subshrink.batch.work import Recipe, Task, perform
from subshrink.profile_files import load_profile

CUE = b"1\n00:00:01,000 --> 00:00:05,000\nThe harbour is closed until Monday morning.\n"
TASK = Task(7, "a.srt", CUE, (Recipe(load_profile("mobile", cut="none")),))


def test_a_worker_is_reused_and_its_death_while_idle_costs_nothing():
    others = set(multiprocessing.active_children())

    def worker_that_answers(processes):
        processes.submit(TASK)
        assert processes.collect() == perform(TASK)
        (worker,) = set(multiprocessing.active_children()) - others
        return worker

    with closing(Processes(2)) as processes:
        first = worker_that_answers(processes)
        assert worker_that_answers(processes) is first
        first.kill()
        first.join()
        assert worker_that_answers(processes) is not first
    assert set(multiprocessing.active_children()) == others
