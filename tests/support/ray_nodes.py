"""Run by `RayNodes`, in the environment that keeps Ray on loopback. Each line of input replaces the second node."""

import os
import sys

from isopleth_services.workers.ray_environment import LOOPBACK_ONLY, QUIET

if __name__ == "__main__":
    assert (QUIET | LOOPBACK_ONLY).items() <= os.environ.items()
    from ray.cluster_utils import Cluster

    port, cores = map(int, sys.argv[1:])
    node = {"num_cpus": cores, "num_gpus": 0, "resources": {"TPU": 0}, "include_dashboard": False}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"gcs_server_port": port})
    while True:
        second = cluster.add_node(**node)
        print("second node is up", flush=True)
        if not sys.stdin.readline():
            break
        cluster.remove_node(second, allow_graceful=False)
