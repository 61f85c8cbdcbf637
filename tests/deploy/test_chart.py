"""The Helm chart against a real API server and Ray's own autoscaler, with its containers run as processes."""

import json
import os
import signal
import subprocess
import sys
from base64 import b64decode
from urllib.request import urlopen

import pytest
import trustme
import yaml

from isopleth import Client
from isopleth_services.workers.ray_environment import LOOPBACK_ONLY
from tests.support import kubernetes
from tests.support.isolation import LOOPBACK
from tests.support.processes import ROOT, accepts, free_port
from tests.support.quick_fit import QUICK_FIT, model_on_one_thread, small_table
from tests.support.servers import tool
from tests.support.services import NAMED_TOKENS, TOKENS, started

pytestmark = pytest.mark.cluster
CHART = ROOT / "deploy/chart"
SECRETS = dict.fromkeys(["database_url", "s3_access_key", "s3_secret_key", "tokens", "auth_token"], "secret")
USUAL = {
    "image": "isopleth:1",
    "s3": {"url": "https://s3.example/bucket"},
    "secrets": SECRETS,
    "gateway": {"tlsSecret": "tls"},
}
OTHERWISE = USUAL | {
    "existingSecret": "ours",
    "imagePullSecrets": [{"name": "pull"}],
    "settings": {"ISOPLETH_MAX_QUEUED_JOBS": 1_000_000, "ISOPLETH_LOG_LEVEL": "WARNING"},
    "gateway": {"allowPlaintext": True, "serviceType": "LoadBalancer"},
    "ray": {"nodes": {"nodeSelector": {"cpu": "epyc"}, "tolerations": [{"key": "spot", "operator": "Exists"}]}},
    "networkPolicy": {"clients": [{"ipBlock": {"cidr": "10.1.0.0/16"}}], "monitors": [{"namespaceSelector": {}}]},
}
# KubeRay's own definition is not at hand. This one accepts any RayCluster, whose parts are checked one by one.
ANY_RAY_CLUSTER = yaml.safe_load("""
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rayclusters.ray.io}
spec:
  group: ray.io
  scope: Namespaced
  names: {kind: RayCluster, plural: rayclusters}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
""")
STRICTLY = ["kubectl", "apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with kubernetes.kubernetes(tmp_path_factory.mktemp("kubernetes")) as running:
        running.run("kubectl", "apply", "--filename=-", objects=[ANY_RAY_CLUSTER])
        running.run("kubectl", "wait", "--for=condition=Established", "--timeout=3m", "crd/rayclusters.ray.io")
        running.run("kubectl", "label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted")
        yield running


def rendering(values):
    command = [tool("helm"), "template", "lab", CHART, "--values=-"]
    return subprocess.run(command, input=json.dumps(values), env={"PATH": os.defpath}, capture_output=True, text=True)


def render(values):
    outcome = rendering(values)
    assert outcome.returncode == 0, outcome.stderr
    return list(filter(None, yaml.safe_load_all(outcome.stdout)))


def find(objects, kind, name=""):
    [found] = [each for each in objects if each["kind"] == kind and each["metadata"]["name"].endswith(name)]
    return found


def ray_groups(objects):
    spec = find(objects, "RayCluster")["spec"]
    return [spec["headGroupSpec"], *spec["workerGroupSpecs"]]


def pod_of(objects, name):
    return find(objects, "Deployment", name)["spec"]["template"]["spec"]


def environment_of(container, objects):
    secrets = {key: b64decode(value).decode() for key, value in find(objects, "Secret")["data"].items()}
    return {
        each["name"]: each["value"] if "value" in each else secrets[each["valueFrom"]["secretKeyRef"]["key"]]
        for each in container["env"]
    }


def flags_of(group):
    return [f"--{name}={value}" for name, value in group["rayStartParams"].items()]


@pytest.mark.parametrize("values", [USUAL, OTHERWISE], ids=["usual", "otherwise"])
def test_the_api_server_accepts_every_object_under_its_strictest_rules(cluster, values):
    objects = render(values)
    templates = [
        {"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "ray"}, "template": group["template"]}
        for group in ray_groups(objects)
    ]
    assert cluster.run(*STRICTLY, objects=objects + templates).count("created") == len(objects) + 2


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"livenesProbe": {}}, "unknown field"), ({"securityContext": {"runAsUser": 0}}, "violate PodSecurity")],
)
def test_the_api_server_would_notice_a_fault(cluster, change, complaint):
    pod_of(objects := render(USUAL), "gateway")["containers"][0].update(change)
    outcome = cluster.attempt(*STRICTLY, objects=objects)
    assert outcome.returncode
    assert complaint in outcome.stderr


def test_an_upgrade_replaces_ray_and_points_the_workers_at_the_new_one(cluster):
    def upgrade(*changes):
        command = ["helm", "upgrade", "--install", "--force-conflicts", "upgraded", CHART, "--values=-", *changes]
        cluster.run(*command, objects=[USUAL])
        [ray] = json.loads(cluster.run("kubectl", "get", "rayclusters", "--output=json"))["items"]
        name = ray["metadata"]["name"]
        assert f"{name}-head-svc:6379" in cluster.run("kubectl", "get", "deployment/upgraded-worker", "--output=json")
        return name

    first = upgrade()
    scale_up = [{"op": "add", "path": "/spec/workerGroupSpecs/0/replicas", "value": 3}]  # as the autoscaler does
    cluster.run("kubectl", "patch", "rayclusters", first, "--type=json", "--patch", json.dumps(scale_up))
    assert upgrade("--set=ray.nodes.max=9") == first != upgrade("--set=image=isopleth:2")


@pytest.mark.parametrize(
    ("missing", "advice"),
    [("image", "Set image"), ("s3", "Set s3.url"), ("secrets", "Set secrets."), ("gateway", "Set gateway.tlsSecret")],
)
def test_a_missing_value_is_named(missing, advice):
    assert advice in rendering({key: value for key, value in USUAL.items() if key != missing}).stderr


def test_settings_arrive_as_they_were_written():
    [worker] = pod_of(render(OTHERWISE), "worker")["containers"]
    for name, value in OTHERWISE["settings"].items():
        assert {"name": name, "value": str(value)} in worker["env"]


READ_WITH_RAY = """
import json, sys
from ray.autoscaler._private.kuberay.run_autoscaler import run_kuberay_autoscaler
from ray.autoscaler._private.kuberay.autoscaling_config import _derive_autoscaling_config_from_ray_cr
from ray.scripts.scripts import start
cluster, commands = json.load(sys.stdin)
for flags in commands:
    start.make_context("start", flags)
print(json.dumps(_derive_autoscaling_config_from_ray_cr(cluster)["available_node_types"]))
"""


def test_ray_understands_the_cluster_and_every_nodes_flags(machine):
    objects = render(USUAL)
    commands = [*map(flags_of, ray_groups(objects)), pod_of(objects, "worker")["initContainers"][0]["command"][2:]]
    given, environment = json.dumps([find(objects, "RayCluster"), commands]), machine.environment(LOOPBACK_ONLY)
    kinds = json.loads(
        subprocess.check_output([sys.executable, "-c", READ_WITH_RAY], input=given, env=environment, text=True)
    )
    sizes = {name: (kind["resources"]["CPU"], kind["min_workers"], kind["max_workers"]) for name, kind in kinds.items()}
    assert sizes == {"headgroup": (0, 0, 0), "compute": (8, 1, 4)}


def test_rays_head_starts_and_answers_kuberays_check(machine):
    command = ["ray", "start", "--head", "--block", "--no-monitor", '--resources={"TPU": 0}']
    environment = LOOPBACK_ONLY | {"RAY_AUTH_TOKEN": "secret"}
    check = ["ray", "health-check", "--address", "127.0.0.1:6379"]
    assert machine.try_ray_head(command + flags_of(ray_groups(render(USUAL))[0]), environment, check) <= LOOPBACK


def test_gateway_and_worker_pass_their_probes_and_fit_a_model_over_tls(machine, backing):
    stores = backing.new_installation()
    secrets = {key: stores.get(f"ISOPLETH_{key.upper()}") for key in SECRETS}
    secrets |= {"tokens": NAMED_TOKENS, "auth_token": backing.ray.for_workers["RAY_AUTH_TOKEN"]}
    s3 = {"url": stores["ISOPLETH_S3_URL"], "region": "garage"}
    objects = render(USUAL | {"secrets": secrets, "s3": s3, "worker": {"actors": 1}})
    (authority := trustme.CA()).cert_pem.write_to_path(machine.folder / "ca.crt")
    (leaf := authority.issue_cert("127.0.0.1")).private_key_pem.write_to_path(machine.folder / "tls.key")
    leaf.cert_chain_pems[0].write_to_path(machine.folder / "tls.crt")
    head = f"{find(objects, 'RayCluster')['metadata']['name']}-head-svc:6379"
    machine.places |= {"/etc/isopleth": machine.folder, head: backing.ray.for_workers["ISOPLETH_RAY_ADDRESS"]}

    expected = model_on_one_thread()
    (gateway, gateway_ports), (worker, _) = pods = [
        as_process(machine, objects, name) for name in ("gateway", "worker")
    ]
    with started(gateway, worker):
        gateway.await_output('"Listening"')
        worker.await_output('"Working"')
        for name, (_, ports) in zip(("gateway", "worker"), pods, strict=True):
            assert_probes_pass(pod_of(objects, name)["containers"][0], ports)
        client = Client(f"127.0.0.1:{gateway_ports['grpc']}", TOKENS["alice"], ca=machine.folder / "ca.crt")
        assert client.fit(small_table(), **QUICK_FIT).files()["model.json"] == expected
        for process in gateway, worker:
            process.send(signal.SIGTERM)
        assert gateway.popen.wait(60) == worker.popen.wait(60) == 0


def as_process(machine, objects, name):
    [container] = pod_of(objects, name)["containers"]
    ports = {port["name"]: free_port() for port in container["ports"]}
    machine.places |= {"50051": ports.get("grpc"), ":9090": f":{ports['metrics']}"}
    return machine.process(name, container["command"], environment_of(container, objects)), ports


def assert_probes_pass(container, ports):
    for probe in (value for key, value in container.items() if key.endswith("Probe")):
        if request := probe.get("httpGet"):
            assert urlopen(f"http://127.0.0.1:{ports[request['port']]}{request['path']}").status == 200
        else:
            assert accepts(ports[probe["tcpSocket"]["port"]])
