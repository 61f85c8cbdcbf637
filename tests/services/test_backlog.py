from hypothesis import given, settings
from hypothesis import strategies as st

from isopleth_services.workers.backlog import MOST_DEATHS, Backlog, Work


def backlog_of(*works, actors=2):
    backlog = Backlog(actors)
    for work in works:
        backlog.add(work)
    return backlog


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 40), max_size=4), st.randoms(use_true_random=False))
def test_each_task_gets_its_own_record_however_batches_are_cut_short(sizes, random):
    works = [Work("job", [bytes([task]) for task in range(size)], urgent=False) for size in sizes]
    backlog, under_way = backlog_of(*works), []
    while under_way := [*under_way, *filter(None, [backlog.take(0), backlog.take(0)])]:
        batch = under_way.pop(random.randrange(len(under_way)))
        backlog.deliver(batch, batch.tasks[: random.randint(1, len(batch.tasks))])
    assert all(work.over.is_set() and work.records == dict(enumerate(work.tasks)) for work in works)


def test_urgent_rounds_come_first_and_the_others_take_turns():
    backlog = backlog_of(Work("a", [None] * 2, False), Work("b", [None] * 2, False), Work("urgent", [None] * 2, True))
    assert [backlog.take(0).work.job_id for _ in range(6)] == ["urgent", "urgent", "a", "b", "a", "b"]


def test_a_round_fails_only_when_one_task_keeps_killing_actors():
    backlog = backlog_of(work := Work("job", [None] * 100, False))
    backlog.lose(backlog.take(0), "it crashed")
    for _ in range(MOST_DEATHS - 1):
        assert not work.over.is_set()
        batch = backlog.take(0)
        assert batch.indices == [0]
        backlog.lose(batch, "it ran out of memory")
    assert "it ran out of memory" in work.failure.message
    assert backlog.take(0) is None
