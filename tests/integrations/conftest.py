import os
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture(scope="session")
def tools():
    """The folder that `tests/integrations/setup.sh` fills."""
    return Path(os.environ.get("LIZZY_TEST_TOOLS", ROOT / ".cache")).resolve()
