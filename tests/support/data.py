"""Public test data, read where it lies."""

import json
import os
from pathlib import Path

from tests.support import ROOT, unavailable


def data_path(name):
    path = Path(os.environ.get("LIZZY_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        unavailable("the public test data is absent; set LIZZY_TEST_DATA to its folder")
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def data_rows(name):
    return read_lines(data_path(name))
