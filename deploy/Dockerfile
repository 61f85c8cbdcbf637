# One image for the gateway, the workers and Ray's nodes. From the project's root:
#   docker build --file deploy/Dockerfile --tag isopleth .
FROM python:3.14-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[server,embeddings,study]"

# Where HOME holds this file, Ray does not probe cloud metadata addresses.
RUN useradd --uid 10001 --create-home isopleth && echo '{}' > /home/isopleth/ray_bootstrap_config.yaml

# Only /tmp is written to, so the root file system can be read-only.
ENV HOME=/home/isopleth
ENV XDG_CACHE_HOME=/tmp/cache
ENV MPLCONFIGDIR=/tmp/cache/matplotlib
ENV RAY_AUTH_MODE=token
ENV RAY_USAGE_STATS_ENABLED=0
ENV RAY_USAGE_STATS_REPORT_URL=disabled://none
ENV RAY_ENABLE_UV_RUN_RUNTIME_ENV=0

USER 10001:10001
WORKDIR /home/isopleth
CMD ["isopleth", "--help"]
