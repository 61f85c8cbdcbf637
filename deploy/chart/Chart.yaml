apiVersion: v2
name: isopleth
description: Isopleth's gateway and workers, with an autoscaling Ray cluster. Needs KubeRay, PostgreSQL and S3.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0" # for sidecar containers
