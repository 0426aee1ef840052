import operator
import os
import socket
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from preyground.errors import UserError
from preyground.lab.jobs import Failure, Pool

call = operator.call  # workers cannot import a test module, so jobs are made of the standard library


@pytest.mark.parametrize("workers", [1, 2])
def test_results_keep_the_order_of_the_jobs_batch_after_batch(workers):
    with Pool(workers) as pool:
        assert list(pool.map(call, [partial(time.sleep, 0.1), partial(abs, -2)])) == [None, 2]
        first = set(pool.map(call, [os.getpid] * 4))
        assert set(pool.map(call, [os.getpid] * 4)) == first
        assert len(first) == workers
        assert list(pool.map(abs, [])) == []


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_loses_no_other_job(workers):
    with Pool(workers) as pool:
        results = dict(pool.attempt(int, ["1", "two", "3"]))
        assert (results[0], results[2]) == (1, 3)
        assert "invalid literal" in results[1].message
        with pytest.raises(ValueError, match="invalid literal"):
            list(pool.map(int, ["two"]))


def test_a_job_that_kills_its_process_is_the_only_one_blamed():
    jobs = [partial(abs, -1), partial(os._exit, 1), partial(abs, -3), partial(abs, -4)]
    with Pool(2) as pool:
        results = dict(pool.attempt(call, jobs))
    failure = results.pop(1)
    assert isinstance(failure, Failure)
    assert "died twice" in failure.message
    assert results == {0: 1, 2: 3, 3: 4}


def test_workers_end_when_their_parent_is_killed():
    script = (
        "import operator, os, time\nfrom preyground.lab.jobs import Pool\npool = Pool(2)\n"
        "print(*pool.map(operator.call, [os.getpid] * 2), flush=True)\nlist(pool.map(time.sleep, [600] * 2))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        workers = set(parent.stdout.readline().split())
        parent.kill()
        assert len(workers) == 2
        parent.communicate(timeout=60)  # the workers hold the pipe open for as long as they live


@pytest.mark.usefixtures("dask")
@pytest.mark.parametrize("address", [" ", "nonsense://127.0.0.1:1"])
def test_a_bad_scheduler_address_names_the_remedy(address):
    with pytest.raises(UserError, match="dask scheduler"):
        Pool(scheduler=address)


@pytest.mark.usefixtures("dask")
def test_a_scheduler_that_does_not_answer_is_a_plain_error(monkeypatch):
    monkeypatch.setattr("preyground.lab.jobs.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match="Cannot reach a Dask scheduler"):
            Pool(scheduler="tcp://{}:{}".format(*deaf.getsockname()))


def test_a_missing_dask_names_the_python_to_install_it_into(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(sys, "executable", "my games/python")
    with pytest.raises(UserError, match='"my games/python" -m pip install distributed'):
        Pool(scheduler="tcp://127.0.0.1:1")


def test_a_pool_raises_a_limit_on_open_files_that_is_too_low_for_its_workers():
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 20, hard))
    try:
        with Pool(3) as pool:
            assert list(pool.map(abs, [-1, -2, -3])) == [1, 2, 3]
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
