# The whole service on one machine. In this folder:
#   ./write-secrets && docker compose up --build --detach
name: isopleth

x-isopleth: &isopleth
  image: isopleth
  pull_policy: never
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-stores: &stores
  ISOPLETH_DATABASE_URL: postgresql://isopleth:${POSTGRES_PASSWORD:?run ./write-secrets}@postgres:5432/isopleth
  ISOPLETH_S3_URL: http://garage:3900/isopleth
  ISOPLETH_S3_REGION: garage
  ISOPLETH_S3_ACCESS_KEY: ${S3_ACCESS_KEY:?}
  ISOPLETH_S3_SECRET_KEY: ${S3_SECRET_KEY:?}

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: isopleth
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql"]

  garage:
    image: dxflrs/garage:v2.2.0
    restart: unless-stopped
    command: [/garage, --config, /etc/garage.toml, server]
    environment:
      GARAGE_RPC_SECRET: ${GARAGE_RPC_SECRET:?}
      GARAGE_ADMIN_TOKEN: ${GARAGE_ADMIN_TOKEN:?}
    volumes: ["./garage.toml:/etc/garage.toml:ro", "artifacts:/var/lib/garage"]

  bucket:
    <<: *isopleth
    restart: on-failure
    command: [python, /make_bucket.py, "http://garage:3903", isopleth]
    environment:
      GARAGE_ADMIN_TOKEN: ${GARAGE_ADMIN_TOKEN:?}
      S3_ACCESS_KEY: ${S3_ACCESS_KEY:?}
      S3_SECRET_KEY: ${S3_SECRET_KEY:?}
    volumes: ["./make_bucket.py:/make_bucket.py:ro"]
    depends_on: [garage]

  gateway:
    <<: *isopleth
    # Unencrypted, so the port is published on the host's loopback only.
    command: [isopleth, gateway, --host, 0.0.0.0, --port, "50051", --allow-plaintext]
    ports: ["127.0.0.1:50051:50051"]
    environment:
      <<: *stores
      ISOPLETH_TOKENS: ${ISOPLETH_TOKENS:?}
      ISOPLETH_METRICS_ADDRESS: 0.0.0.0:9090
    volumes: [/tmp]
    depends_on: [postgres, bucket]

  ray:
    <<: *isopleth
    command:
      - ray
      - start
      - --head
      - --block
      - --port=6379
      - --num-cpus=${CORES:?}
      - --num-gpus=0
      - '--resources={"TPU": 0}'
      - --object-store-memory=1073741824
      - --include-dashboard=false
    environment:
      RAY_AUTH_TOKEN: ${RAY_AUTH_TOKEN:?}
      RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: "0" # loopback only, on Linux too
    healthcheck:
      test: [CMD, ray, health-check, --address, "127.0.0.1:6379"]
      start_period: 60s
    init: true
    shm_size: 2gb
    volumes: ["scratch:/tmp"]

  worker:
    <<: *isopleth
    command: [isopleth, worker]
    environment:
      <<: *stores
      ISOPLETH_RAY_ADDRESS: 127.0.0.1:6379
      ISOPLETH_ACTORS: ${CORES:?}
      ISOPLETH_METRICS_ADDRESS: 0.0.0.0:9091
      RAY_AUTH_TOKEN: ${RAY_AUTH_TOKEN:?}
    # Ray's client finds its node in the table of processes, and talks to it through sockets in /tmp.
    pid: service:ray
    network_mode: service:ray
    volumes: ["scratch:/tmp"]
    stop_grace_period: 40s
    depends_on:
      postgres: {condition: service_started}
      ray: {condition: service_healthy, restart: true}

volumes:
  database:
  artifacts:
  scratch:
