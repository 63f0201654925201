"""Finding a server, losing it, and giving up on a job."""

import signal
import subprocess
import sys
import threading

import pytest

import latentql
from latentql import LatentError
from proxy import Proxy
from support import COMMAND, until


@pytest.fixture
def proxy(client):
    with Proxy(client.url) as proxy:
        yield proxy


def statuses(corpus, name):
    return corpus.models(include_replaced=True).query("name == @name")["status"].tolist()


def is_serving(url):
    try:
        latentql.connect(url).close()
    except LatentError:
        return False
    return True


def test_a_wait_survives_a_dropped_connection(proxy, answers, tmp_path):
    faults = ["drop", "cut", "502"]

    def fault(request):
        if "progress" in request and faults:
            return faults.pop()
        if not faults:
            (tmp_path / "gate").touch()

    proxy.fault = fault
    with latentql.connect(proxy.url) as client:
        model = client.corpus("answers").fit("gated", name="patient", topics=2, gate_file=tmp_path / "gate")
        assert len(model.topics()) == 2
    assert not faults


def test_a_download_that_is_cut_starts_again(proxy, model):
    faults = ["cut"]
    proxy.fault = lambda request: faults.pop() if ".parquet" in request and faults else None
    with latentql.connect(proxy.url) as client:
        assert client.job(model.id).mixtures().equals(model.mixtures())
    assert not faults


def test_a_fit_whose_answer_is_lost_is_not_submitted_twice(proxy, answers):
    proxy.fault = lambda request: "drop" if "fitModel(" in request else None
    with latentql.connect(proxy.url) as client, pytest.raises(LatentError, match="before you repeat"):
        client.corpus("answers").fit("lsa", name="once", topics=2)
    assert len(statuses(answers, "once")) == 1


def test_a_wait_that_runs_out_of_patience_says_how_to_take_it_up(proxy, client, answers):
    job = answers.fit("lsa", name="left", topics=2, wait=False)
    proxy.fault = lambda request: "drop" if "status progress" in request else None
    with latentql.connect(proxy.url, patience=0.1) as other, pytest.raises(LatentError, match=job.id):
        other.job(job.id).wait()
    assert len(client.job(job.id).wait().topics()) == 2


@pytest.mark.parametrize("moment", ["fitModel(", "status progress"])
def test_ctrl_c_cancels_the_job(proxy, answers, tmp_path, moment):
    name = f"interrupted-{len(moment)}"
    with latentql.connect(proxy.url) as client, pytest.raises(KeyboardInterrupt):
        pending = [threading.main_thread().ident]
        proxy.fault = lambda request: (
            moment in request and pending and signal.pthread_kill(pending.pop(), signal.SIGINT)
        )
        client.corpus("answers").fit("gated", name=name, topics=2, gate_file=tmp_path / "never")
    assert statuses(answers, name) == ["CANCELLED"]


def test_a_job_that_someone_else_cancels_ends_the_wait(answers, tmp_path):
    job = answers.fit("gated", name="cancelled", topics=2, gate_file=tmp_path / "never", wait=False)
    job.cancel()
    with pytest.raises(LatentError, match="CANCELLED"):
        job.wait()


def test_a_server_that_has_the_directory_open_is_used_and_left_running(client, data_dir):
    with latentql.connect(data_dir=data_dir, command=COMMAND) as guest:
        assert guest.url == client.url
    assert is_serving(client.url)


def test_a_started_server_outlasts_ctrl_c_but_not_python(tmp_path):
    script = f"""
import latentql, os, signal
client = latentql.connect(command={COMMAND!r})
signal.signal(signal.SIGINT, signal.SIG_IGN)
os.killpg(0, signal.SIGINT)
client.corpus("kept").add(["soup"])
print(client.url, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    ended = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    assert ended.returncode == -signal.SIGKILL
    until(lambda: not is_serving(ended.stdout.strip()))

    with latentql.connect(data_dir=tmp_path / ".latentql", command=COMMAND) as client:
        assert client.corpus("kept").document_count == 1
    assert not is_serving(client.url)


def test_a_server_that_cannot_start_says_why(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(LatentError, match="notes.txt"):
        latentql.connect(data_dir=tmp_path / "notes.txt", command=COMMAND)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LatentError, match="not on the PATH"):
        latentql.connect(data_dir=tmp_path)
