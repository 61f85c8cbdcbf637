"""Screening and designing on Ray give what one process gives."""

import pytest

from isopleth import Client
from tests.support.alloy_models import hardness_model, phase_model

METALS = dict.fromkeys(["Mo", "Nb", "Ta", "W", "V", "Ti", "Zr"], (5, 35))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("screen", {"goal": ["max:HV", "phase=bcc"], "step": 1, "constraint": "Mo+W<=30"}),
        ("design", {"goal": ["max:HV", "max:phase=bcc"], "step": 3, "vary": METALS | {"Zr": (1, 40)}}),
    ],
)
def test_shards_on_ray_give_the_same_result(serve, kind, options):
    models, options = [hardness_model(), phase_model()], {"vary": METALS, "report": False} | options
    with serve.client() as remote, Client(n_jobs=1) as local:
        there, here = (getattr(client, kind)(models, **options) for client in (remote, local))
        assert there.result() | {"seconds": 0} == here.result() | {"seconds": 0}
        assert there.files("melts.csv") == here.files("melts.csv")
        assert here.result()["status"] == "ok"
