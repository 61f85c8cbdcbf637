import re
import tomllib
from importlib.metadata import version

from isopleth_services.workers.ray_environment import QUIET
from tests.support.containers import DOCKERFILE, IMAGE_ENVIRONMENT
from tests.support.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_the_image_keeps_ray_quiet_and_runs_as_the_charts_user():
    assert QUIET.items() <= IMAGE_ENVIRONMENT.items()
    [user] = re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE)
    assert int(user) > 0
    assert f"runAsUser: {user}" in (ROOT / "deploy/chart/templates/_helpers.tpl").read_text()


def test_the_build_sees_all_that_the_package_is_made_of():
    seen = set(re.findall(r"^!(.*)", (ROOT / "deploy/Dockerfile.dockerignore").read_text(), re.MULTILINE))
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {PROJECT["project"]["readme"], "pyproject.toml", *(path.split("/")[0] for path in packages)} <= seen
    [extras] = re.findall(r"/source\[(.*)]", DOCKERFILE)
    assert set(extras.split(",")) <= PROJECT["project"]["optional-dependencies"].keys()


def test_the_chart_names_the_versions_in_the_image():
    assert f"appVersion: {PROJECT['project']['version']}\n" in (ROOT / "deploy/chart/Chart.yaml").read_text()
    assert f"rayVersion: {version('ray')}\n" in (ROOT / "deploy/chart/templates/ray.yaml").read_text()
