import re

import pytest
from pydantic import SecretStr
from typer.testing import CliRunner

from isopleth.cli.app import build
from isopleth_services.settings import Settings
from tests.support.processes import ROOT


def test_the_operators_page_gives_every_setting_with_its_default():
    page = (ROOT / "docs/operations.md").read_text()
    documented = dict(re.findall(r"^\| `([A-Z3_]+)` \| (?:`(.*?)` )?\|", page, re.MULTILINE))
    defaults = {name.upper(): field.default for name, field in Settings.model_fields.items()}
    assert documented == {
        name: "" if value is None or isinstance(value, SecretStr) else str(value) for name, value in defaults.items()
    }


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({}, "Set ISOPLETH_DATABASE_URL, or ISOPLETH_DATA"),
        ({"ISOPLETH_PORT": "many"}, "port = 'many'"),
        ({"ISOPLETH_DATABASE_URL": "mysql://user:hunter2@127.0.0.1/db"}, "must look like postgresql://"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(environment, message):
    result = CliRunner().invoke(build(), ["admin", "migrate"], env=environment)
    assert (result.exit_code, message in result.stderr, "hunter2" in result.output) == (2, True, False)


def test_an_operator_can_migrate_and_sweep(tmp_path):
    outputs = [
        CliRunner().invoke(build(), ["admin", job, "--data", str(tmp_path)]).stdout for job in ("migrate", "sweep")
    ]
    assert outputs == ["The database is up to date.\n", "Removed 0 artifacts.\n"]
