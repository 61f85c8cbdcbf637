"""Running plans and jobs on the calling thread."""

import pickle

from isopleth.jobs.catalog import parse_spec, plan_job
from isopleth.jobs.uploads import Upload
from isopleth.plans import drive


def run(plan, rounds=None):
    """Tasks and results are pickled, as on their way to another process. The rounds are added to `rounds`."""

    def run_round(round_):
        if rounds is not None:
            rounds.append(round_)
        return [pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(task))())) for task in round_.tasks]

    return drive(plan, run_round)


def run_job(kind, sources, rounds=None, **options):
    uploads = {key: Upload.of(source) for key, source in sources.items()}
    return run(plan_job(parse_spec({"kind": kind, **options}), uploads), rounds)
