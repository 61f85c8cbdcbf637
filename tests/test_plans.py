from concurrent.futures import ThreadPoolExecutor
from functools import partial

from threadpoolctl import threadpool_info, threadpool_limits

from isopleth.plans import Round, alongside, drive, one_blas_thread, spanning, threads, together


def doubled(value):
    return {"value": 2 * value}


def doubling(value, rounds):
    for index in range(rounds):
        (record,) = yield Round([partial(doubled, value)], "Doubling", (index + 1) / rounds)
        value = record["value"]
    return value


def test_plans_of_any_length_run_together_with_rising_progress():
    seen = []
    with threads(2) as run:
        plan = spanning(together([doubling(1, 3), doubling(5, 0), doubling(7, 1)]), 0.5, 1)
        values = drive(plan, lambda round_: seen.append((len(round_.tasks), round_.done)) or run(round_))
    assert values == [8, 5, 14]
    assert [count for count, _ in seen] == [2, 1, 1]
    assert 0.5 < seen[0][1] < seen[1][1] < seen[2][1] == 1


def test_tasks_alongside_a_plan_get_their_own_results():
    with threads(1) as run:
        assert drive(alongside(doubling(1, 2), [partial(doubled, 10)]), run) == (4, [{"value": 20}])


def counts():
    return {pool["num_threads"] for pool in threadpool_info() if pool["internal_api"] == "openblas"}


def test_any_thread_can_limit_blas_whoever_did_so_before():
    limited = one_blas_thread()(counts)
    assert limited() == {1}
    with threadpool_limits(2, "blas"), ThreadPoolExecutor() as elsewhere:
        assert elsewhere.submit(limited).result() == {1}
        assert counts() == {2}


def test_blas_keeps_to_one_thread_until_the_last_of_overlapping_users_is_done():
    with one_blas_thread():
        pass
    with threadpool_limits(2, "blas"):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert counts() == {1}
        second.__exit__(None, None, None)
        assert counts() == {2}
