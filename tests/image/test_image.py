"""The Dockerfile, unchanged, built with buildah on a stand-in for its base, and then run.

The stand-in is Debian's own Python 3.11, so that no image registry is needed.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support import ROOT, eventually, free_port, unavailable
from tests.support.aligning import A_CENT_A_CALL, obedient_judge, rated_rows
from tests.support.api import Api, outcome
from tests.support.endpoint import judge_at
from tests.support.files import as_parquet
from tests.support.labelled import ratings, train
from tests.support.spans import chat, send, span

BASE = re.match(r"FROM (\S+)", (ROOT / "Dockerfile").read_text())[1]
MOST_MB = 650  # that the image adds to its base
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if os.getuid() or not all(map(shutil.which, ("buildah", "debootstrap"))):
        unavailable("it needs root, buildah and debootstrap")
    folder = tmp_path_factory.mktemp("image")
    yield folder
    shutil.rmtree(folder)


def command(folder, *arguments):
    storage = ["--root", folder / "storage", "--runroot", folder / "run", "--storage-driver", "vfs"]
    return ["buildah", *storage, *arguments]


def buildah(folder, *arguments):
    return subprocess.check_output(command(folder, *arguments), text=True).strip()


@pytest.fixture(scope="module")
def container(folder):
    base = buildah(folder, "from", "scratch")
    root = Path(buildah(folder, "mount", base))
    bootstrap = [
        "debootstrap",
        "--variant=minbase",
        "--include=python3-venv,ca-certificates",
        "bookworm",
        root,
    ]
    subprocess.run(bootstrap, check=True, stdout=subprocess.DEVNULL)
    (root / "usr/local/bin/python").symlink_to("/usr/bin/python3")
    # So that pip trusts whatever this machine's does.
    shutil.copy(f"/{CERTIFICATES}", root / CERTIFICATES)
    (root / "etc/pip.conf").write_text(f"[global]\ncert = /{CERTIFICATES}\n")
    buildah(folder, "config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", base)
    buildah(folder, "commit", "--rm", "--quiet", base, f"docker.io/library/{BASE}")
    options = ["--isolation", "chroot", "--pull-never", "--format", "docker", "--tag", "lizzy"]
    subprocess.run(command(folder, "bud", *options, ROOT), check=True)
    return buildah(folder, "from", "--pull-never", "lizzy")


def test_it_is_small(folder, container):
    files = Path(buildah(folder, "mount", container), "opt/lizzy").rglob("*")
    added_mb = sum(path.lstat().st_size for path in files) / 1e6
    print(f"The image adds {added_mb:.0f} MB to its base.")
    assert added_mb < MOST_MB


def test_it_serves_and_runs_code_as_its_own_user(folder, container, endpoint):
    config = json.loads(buildah(folder, "inspect", container))["Docker"]["config"]
    (data := folder / "data").mkdir(mode=0o700)
    os.chown(data, int(config["User"]), int(config["User"]))
    inside = [
        "run",
        "--isolation",
        "chroot",
        "--volume",
        f"{data}:/data",
        "--env",
        "LIZZY_OUTBOUND_ALLOW=127.0.0.1",
        container,
        "--",
    ]
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    serve = [*config["Cmd"], "--host", "127.0.0.1", "--port", str(port)]  # It shares this machine's network.
    with subprocess.Popen(command(folder, *inside, *serve)) as process:
        try:
            check = [part.replace(":8000", f":{port}") for part in config["Healthcheck"]["Test"][1:]]
            eventually(
                lambda: subprocess.run(command(folder, *inside, *check), capture_output=True).returncode == 0,
                90,
            )
            servers = [one for one in psutil.Process(process.pid).children(True) if "serve" in one.cmdline()]
            assert {one.uids().effective for one in servers} == {10001}
            with Api(url, buildah(folder, *inside, "lizzy", "keys", "create", "--mode", "test")) as api:
                use_each_extra(api, endpoint)
            assert httpx.get(f"{url}/docs/swagger-ui.css", trust_env=False).is_success
        finally:
            for child in psutil.Process(process.pid).children(True):
                with contextlib.suppress(psutil.NoSuchProcess):  # One may end with another.
                    if "serve" in child.cmdline():
                        child.send_signal(signal.SIGTERM)
            process.wait(60)


def use_each_extra(api, endpoint):
    answers = [{"candidate": f"def f(): return {value}", "reference": "assert f() == 1"} for value in (1, 2)]
    assert list(map(outcome, api.score(api.reward({"check": "code_tests"}), answers))) == [1, 0]
    assert outcome(api.test(api.reward({"check": "math"}), r"\boxed{(x+1)^2}", reference="x^2+2x+1")) == 1
    assert api.load(as_parquet(ratings(300)))["imported"] == 300
    assert train(api)["status"] == "active"
    assert send(api, span(chat())) == {}
    judge = api.reward(judge_at(endpoint(obedient_judge), price=A_CENT_A_CALL), "judge")
    dataset = api.dataset(rated_rows(), holdout=0.3)
    asked = {"dataset_version": dataset, "max_cost_usd": 50}
    assert api.create(f"/rewards/{judge}/alignments", asked, params={"wait": 50})["better"]
    assert api.get(f"/dataset_versions/{dataset}/export", params={"format": "verl"}).content.startswith(
        b"PAR1"
    )
