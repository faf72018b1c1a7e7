import os
import subprocess
import sys

import pytest

from kbcheck.system import workers
from kbcheck.system.workers import Workers
from tests.support import PROJECT

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

CHECK = "len([one for one in kbcheck.check('.') if one.rule == 'dead-link'])"
SCRIPTS = {
    "where workers would be spawned": f"workers.can_fork = lambda: False\nprint({CHECK})",
    "twice": f"{CHECK}\nprint({CHECK})",
    "in a thread": f"import threading\nthreading.Thread(target=lambda: print({CHECK})).start()",
    "in a daemonic process": f"import multiprocessing\nmultiprocessing.current_process().daemon = True\nprint({CHECK})",
}


@pytest.fixture(autouse=True)
def three_jobs(isolated, monkeypatch):
    monkeypatch.setenv(workers.JOBS_VARIABLE, "3")


def run_script(folder, code):
    script = folder.path.parent / "script.py"
    script.write_text(f"import os, kbcheck\nfrom kbcheck.system import workers\nprint('started')\n{code}\n")
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    done = subprocess.run(
        [sys.executable, script], cwd=folder.path, env=environment, capture_output=True, text=True
    )
    assert done.stderr == ""
    return done.stdout.split()


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_needs_no_main_guard(folder, name):
    folder.write({f"wiki/{number}.md": "[[gone]]\n" for number in range(200)})
    assert run_script(folder, SCRIPTS[name]) == ["started", "200"]


@needs_fork
def test_every_batch_comes_in_order_from_this_process_or_another(folder):
    code = """
import time
done = list(workers.Workers().each(lambda batch: (batch * 2, time.sleep(0.002) or os.getpid()), int, 200, 200))
print([(number, double) for number, (double, _) in done] == [(n, n * 2) for n in range(200)])
print({os.getpid()} < {pid for _, (_, pid) in done}, workers.can_fork())
"""
    assert run_script(folder, code) == ["started", "True", "True", "True"]


@needs_fork
def test_the_work_of_a_worker_that_dies_is_done_again(folder):
    code = """
parent = os.getpid()
def work(batch):
    return os._exit(1) if batch == 7 and os.getpid() != parent else batch
print([result for _, result in workers.Workers().each(work, int, 200, 200)] == list(range(200)))
"""
    assert run_script(folder, code) == ["started", "True"]


@needs_fork
def test_more_batches_than_one_round_of_forks_takes_all_come_and_leave_no_process(folder):
    code = """
print([result for _, result in workers.Workers().each(str, int, 700, 700)] == list(map(str, range(700))))
try:
    os.wait()
except ChildProcessError:
    print("childless")
"""
    assert run_script(folder, code) == ["started", "True", "childless"]


def test_an_error_in_a_batch_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(Workers().each(lambda batch: 1 / (batch - 5), int, 10, 10))
