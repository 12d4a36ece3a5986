"""A real Dask cluster of separate processes on loopback."""

import time
from contextlib import contextmanager

import psutil
import pytest

from helpers import SAMPLE, assert_same_pairs
from lexpair import LexpairError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.annotating import annotate
from lexpair.lexicon.list_reader import list_of
from lexpair.parallel import Compute

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def killer(client):
    """A progress callback that kills a worker the first time that some of the work is done."""
    client.wait_for_workers(2)
    victims = [next(iter(client.run(lambda: psutil.Process().pid).values()))]

    def progress(stage, done):
        if victims and stage in ("Reading", "Counting") and 0 < done < 1:
            psutil.Process(victims.pop()).kill()

    return progress, victims


def test_a_cluster_gives_the_local_results_even_if_a_worker_dies(client, workspace, write):
    files = [write(f"{n}.conllu", SAMPLE.replace("note", f"note{n}") * (n % 3 + 1)) for n in range(24)]
    local = workspace.add_corpus("local", files, piece_bytes=9000)
    progress, victims = killer(client)
    remote = workspace.add_corpus(
        "remote", files, piece_bytes=9000, scheduler=client.scheduler.address, progress=progress
    )
    assert not victims and remote.info()["fingerprint"] == local.info()["fingerprint"]
    progress, victims = killer(client)
    first, second = (
        workspace.run_study("local"),
        workspace.run_study("remote", scheduler=client.scheduler.address, progress=progress),
    )
    assert not victims and first.rows("frames") == second.rows("frames")
    assert_same_pairs(first, second)


def test_a_batch_is_appended_on_a_cluster(client, workspace, write):
    files = [write(f"{n}.conllu", SAMPLE.replace("note", f"note{n}")) for n in range(4)]
    workspace.add_corpus("whole", files), workspace.add_corpus("batched", files[:2])
    workspace.add_corpus("batched", files, append=True, scheduler=client.scheduler.address)
    assert_same_pairs(workspace.run_study("whole"), workspace.run_study("batched"))


def test_documents_constructions_repeats_and_scores_on_a_cluster(client, workspace, write):
    files = [write(f"{n}.conllu", SAMPLE.replace("night", f"night{n % 4}")) for n in range(6)]
    corpus, address = workspace.add_corpus("c", files, piece_bytes=9000), client.scheduler.address
    local = workspace.run_study("c", "local", drop_repeats=True)
    remote = workspace.run_study("c", "remote", drop_repeats=True, scheduler=address)
    assert_same_pairs(local, remote)
    for table in ("constructions", "coordination", "binomials", "checks"):
        assert local.rows(table) == remote.rows(table)
    pair = remote.pair("hot", "cold")
    assert (pair["n"], pair["documents"]) == (5, 5) and remote.rows("constructions")
    assert local.details["repeats"] == remote.details["repeats"] > 0

    listed = list_of(write("list.csv", "word1,word2\nhot,cold\nday,night1\nhot,nowhere\n"), {})
    scores = corpus.score_table(listed, "local", Compute(scheduler=address)).frame
    assert scores.equals(corpus.score_table(listed, "local").frame) and scores.n[:2].tolist() == [5, 1]


def test_annotate_on_a_cluster(client, write, tmp_path):
    files = [write(f"{n}.txt", "The days are hot and the nights are cold. " * 40) for n in range(4)]
    for name, scheduler in (("local", None), ("remote", client.scheduler.address)):
        annotate(files, tmp_path / name, ReadOptions(piece_bytes=2000), Compute(scheduler=scheduler))
    assert (tmp_path / "local").read_bytes() == (tmp_path / "remote").read_bytes() != b""


def test_a_worker_with_another_version_is_refused(client, small, monkeypatch):
    monkeypatch.setattr("lexpair.parallel.__version__", "99")
    with pytest.raises(LexpairError, match="Install lexpair 99 there"):
        small.run_study("small", scheduler=client.scheduler.address)


def test_a_worker_that_cannot_see_the_workspace_is_refused(client, tmp_path):
    with (
        pytest.raises(LexpairError, match="cannot see"),
        Compute(scheduler=client.scheduler.address).pool([tmp_path / "unmounted"]),
    ):
        pass


@contextmanager
def small_cluster():
    """One worker, in this process."""
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        yield cluster


def worker_after(seconds):
    time.sleep(seconds)
    return distributed.get_worker().address


def test_workers_that_join_late_are_used(monkeypatch):
    monkeypatch.setattr("lexpair.parallel.SECONDS_BETWEEN_LOOKS", 0.02)
    with small_cluster() as cluster, Compute(scheduler=cluster.scheduler_address).pool([]) as pool:
        cluster.scale(6)
        cluster.wait_for_workers(6)
        assert len(set(pool.in_order(worker_after, [(0.05,)] * 40))) == pool.width == 6


def test_losing_the_last_worker_is_a_message(monkeypatch):
    monkeypatch.setattr("lexpair.parallel.SECONDS_BETWEEN_LOOKS", 0.02)
    monkeypatch.setattr("lexpair.parallel.SECONDS_WITHOUT_WORKERS", 0.2)
    with (
        small_cluster() as cluster,
        pytest.raises(LexpairError, match="last Dask worker is gone"),
        Compute(scheduler=cluster.scheduler_address).pool([]) as pool,
    ):
        cluster.scale(0)
        list(pool.in_order(worker_after, [(0.05,)] * 400))
