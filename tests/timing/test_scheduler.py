"""The scheduler against trying everything, on chains small enough for that."""

import math
import random
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import pytest

from subshrink.text.timeline import Ruler, Timeline
from subshrink.timing.scheduler import Option, Window, schedule


def random_chain(chance, unit=1, rulers=(None,)):
    edges, time = [], 5
    for _ in range(chance.randint(1, 5)):
        start, end = time, time + chance.randint(2, 6)
        time = end + chance.randint(0, 3)
        edges.append(
            [
                Window(
                    *(
                        unit * (t + shift)
                        for shift in (-chance.randint(0, 2), 0, chance.randint(0, 2))
                    )
                )
                for t in (start, end)
            ]
        )
    chain = []
    for place, (start, end) in enumerate(edges):
        own = [Option("stay", 50.0, start.fixed(), end.fixed(), end.ideal - start.ideal, 0)]
        for _ in range(chance.randint(0, 3)):
            covers = chance.randint(1, min(2, len(edges) - place))
            need, gap = unit * chance.randint(1, 8 * covers), unit * chance.randint(0, 1)
            closing, cost = edges[place + covers - 1][1], chance.randint(0, 60)
            on = chance.choice(rulers), chance.choice(rulers)
            own.append(Option("move", cost, start, closing, need, gap, covers, *on))
        chain.append(own)
    return chain


def times_in(window, ruler, unit):
    times = range(window.earliest, window.latest + 1, unit)
    return [time for time in times if ruler is None or ruler.allows(time)]


def cheapest(chain, unit):
    """Every option of every cue, at every start and end."""

    @cache
    def rest(first, free_from):
        if first == len(chain):
            return 0
        costs = [
            option.cost + rest(first + option.covers, end + option.gap)
            for option in chain[first]
            for start, end in product(
                times_in(option.start, option.start_ruler, unit),
                times_in(option.end, option.end_ruler, unit),
            )
            if start >= free_from and end - start >= option.need
        ]
        return min(costs, default=math.inf)

    return rest(0, 0)


def assert_optimal(chain, unit=1):
    chosen = schedule(chain)
    assert sum(timed.option.cost for timed in chosen) == cheapest(chain, unit)
    covered = [t.first + n for t in chosen for n in range(t.option.covers)]
    assert covered == list(range(len(chain)))
    for first, option, start, end in chosen:
        assert option in chain[first]
        assert start in times_in(option.start, option.start_ruler, unit)
        assert end in times_in(option.end, option.end_ruler, unit)
        assert end - start >= option.need
    assert all(a.end + a.option.gap <= b.start for a, b in pairwise(chosen))


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_cheapest_schedule(seed):
    chance = random.Random(seed)
    for _ in range(100):
        assert_optimal(random_chain(chance))


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_cheapest_schedule_round_shot_changes(seed):
    chance = random.Random(seed)
    for _ in range(100):
        shots = sorted(100 * chance.randint(5, 40) for _ in range(2))
        timeline = Timeline(1, Fraction(10), tuple(shots))
        rulers = Ruler(timeline), Ruler(timeline, 0), Ruler(timeline, 2)
        assert_optimal(random_chain(chance, 100, rulers), 100)


def test_an_edge_moves_only_as_far_as_it_must():
    # The first cue needs 12 of its 10; the second, with time to spare, starts 2 later.
    first = Option(None, 0, Window(0, 0, 3), Window(5, 10, 15), 12, 0)
    second = Option(None, 0, Window(7, 10, 13), Window(25, 30, 35), 5, 0)
    assert [(t.start, t.end) for t in schedule([[first], [second]])] == [(0, 12), (12, 30)]
