"""The `isopleth` program with the probe among its kinds of job. With the probe alone it starts much sooner."""

import os

from isopleth.cli import main
from isopleth.jobs import catalog
from tests.support import probe

if not os.environ.get("TEST_ALL_KINDS"):
    catalog._MODULES = {"probe": probe.__name__}

if __name__ == "__main__":
    main()
