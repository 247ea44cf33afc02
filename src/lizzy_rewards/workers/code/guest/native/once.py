"""One job, in a sandbox that a service made for it. The referee runs there too, so it guards itself."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

from ..referee.jobs import run_job
from ..referee.session import Limits
from ..wire import decode, encode
from . import privileges, spawner
from .landlock import restrict_files
from .processes import Processes
from .protocol import JOB_FILE, LIMITS_FILE, OUTCOME_FILE


def main() -> None:
    privileges.hide_memory()
    limits = Limits(*decode(Path(LIMITS_FILE).read_text()))
    scratch = Path(tempfile.mkdtemp())
    scratch.chmod(0o777)
    tempfile.tempdir = str(scratch)
    control, theirs = socket.socketpair()
    child = os.fork()  # It comes before the job is read, so that no fork holds the tests.
    if child == 0:
        control.close()
        _be_the_spawner(theirs, limits, scratch)
    theirs.close()
    token, job = decode(Path(JOB_FILE).read_text())
    Path(JOB_FILE).unlink()
    try:
        outcome = run_job(Processes(control, child, limits), limits, job)
    finally:
        control.close()
        shutil.rmtree(scratch, ignore_errors=True)
    # The code may be able to write this file, but it cannot know the token.
    Path(OUTCOME_FILE).write_text(encode([token, outcome]))


def _be_the_spawner(control: socket.socket, limits: Limits, scratch: Path) -> None:
    try:
        privileges.give_up_root()
        restrict_files(scratch, jobs=Path.cwd())
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        spawner.serve(control, limits, [], is_confined=False)
    finally:
        os._exit(0)
