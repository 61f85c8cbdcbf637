import json

import pandas as pd
import pytest

from isopleth import Client
from isopleth.client.campaign_entries import name_after, read_requests
from isopleth.client.folders import write_folder
from isopleth.errors import InputError, JobError
from tests.support import probe

TOML = """
kind = "probe"
table = "sheets/δ.csv"
each.seed = [1, 2]

[[jobs]]
name = "short"
rounds = 1

[[jobs]]
each.tasks = [3, 4]
"""
JSON = {"kind": "probe", "table": "sheets/δ.csv", "each": {"seed": [1, 2]}} | {
    "jobs": [{"name": "short", "rounds": 1}, {"each": {"tasks": [3, 4]}}]
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets/δ.csv").write_text("a,b")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text"),
    [("c.toml", TOML), ("c.toml", "\ufeff" + TOML.replace("\n", "\r\n")), ("c.JSON", json.dumps(JSON))],
)
def test_a_file_gives_every_combination_and_reads_each_table_once(folder, name, text):
    (folder / name).write_bytes(text.encode())
    requests = read_requests(folder / name)
    assert [(job.name, job.spec.seed, job.spec.rounds, job.spec.tasks) for job in requests] == [
        ("short-1", 1, 1, 4),
        ("short-2", 2, 1, 4),
        ("3", 1, 3, 3),
        ("4", 1, 3, 4),
        ("5", 2, 3, 3),
        ("6", 2, 3, 4),
    ]
    assert len({id(job.uploads["table"].content) for job in requests}) == 1


def test_screens_may_share_a_space_from_a_file(folder):
    (folder / "sheets/space.toml").write_text('vary = {Al = "0:20"}\nbalance = "Ni"')
    entry = {"kind": "screen", "space": "sheets/space.toml", "goal": "max:HV", "each": {"vary": ["Cr=0:5", "Co=0:9"]}}
    (folder / "c.json").write_text(json.dumps(entry))
    assert [job.spec.vary for job in read_requests(folder / "c.json")] == [
        {"Al": "0:20", "Cr": "0:5"},
        {"Al": "0:20", "Co": "0:9"},
    ]


def test_a_changed_table_makes_a_new_campaign(folder):
    (file := folder / "c.toml").write_text(TOML)
    before = name_after(file, read_requests(file))
    assert name_after(file, read_requests(file)) == before
    (folder / "sheets/δ.csv").write_text("a,c")
    assert name_after(file, read_requests(file)) != before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind = probe", "Cannot read c.toml as a campaign"),
        ("jobs = []", "1 to 100,000 jobs"),
        ("jobs = [1]", "must be a list"),
        ('kind = "probe"\neach.seed = 3', "a list of values"),
        ('kind = "probe"\neach.seed = [1, "two"]', "Job 2 of the campaign.*seed = 'two'"),
        ('kind = "probe"\ntable = "gone.csv"', "Cannot read .*gone.csv"),
        ('kind = "probe"\nname = "a"\njobs = [{}, {}]', "2 jobs of the campaign are named 'a'"),
    ],
)
def test_a_faulty_file_submits_nothing(tmp_path, text, message):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        (client := Client()).campaign(tmp_path / "c.toml")
    assert list(client.jobs()) == []


def test_a_boundless_campaign_is_refused_at_once():
    with pytest.raises(InputError, match="1 to 100,000 jobs"):
        read_requests([{"kind": "probe", "each": {"seed": range(10**12), "tasks": range(10**12)}}])


def test_a_jobs_name_stays_text_in_the_results(tmp_path):
    results = pd.read_csv(Client().campaign([{"kind": "probe", "name": "=1+1"}]).save(tmp_path))
    assert (results.name[0], results.total[0]) == ("'=1+1", probe.expected_total())


@pytest.mark.parametrize(("name", "error"), [("../beside", JobError), ("taken", InputError)])
def test_a_folder_gets_all_files_or_none(tmp_path, name, error):
    (tmp_path / "out/taken").mkdir(parents=True)
    (tmp_path / "out/model.json").write_text("old")
    with pytest.raises(error):
        write_folder(tmp_path / "out", {"model.json": b"new", name: b""})
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["old"]
