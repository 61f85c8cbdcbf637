"""proto/ against the stubs, against buf's rules, and against what clients of format 1 were promised."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT
from tests.support.servers import tool

PROMISED = Path(__file__).parent / "format_1/contract.binpb"


def buf(*arguments):
    return subprocess.run([tool("buf"), *arguments], capture_output=True, text=True)


def test_the_stubs_are_those_of_the_contract(tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run([ROOT / "scripts/generate-stubs", tmp_path], env=os.environ | {"PATH": path}, check=True)
    stubs = list(tmp_path.glob("isopleth/client/v1/*"))
    assert len(stubs) == 3
    for stub in stubs:
        assert stub.read_text() == (ROOT / "sdk" / stub.relative_to(tmp_path)).read_text()


@pytest.mark.cluster
def test_the_contract_is_clean_and_breaks_no_client():
    for verdict in buf("lint", ROOT / "proto"), buf("breaking", ROOT / "proto", "--against", PROMISED):
        assert verdict.returncode == 0, verdict.stdout + verdict.stderr


@pytest.mark.cluster
def test_a_breaking_change_would_be_noticed(tmp_path):
    contract = shutil.copytree(ROOT / "proto", tmp_path / "proto") / "isopleth/v1/jobs.proto"
    contract.write_text(contract.read_text().replace("int64 sequence", "string sequence"))
    assert "changed type" in buf("breaking", tmp_path / "proto", "--against", PROMISED).stdout
