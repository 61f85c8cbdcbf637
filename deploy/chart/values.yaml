# Built from deploy/Dockerfile. Give each build a tag of its own.
image: ""
imagePullSecrets: []

s3:
  url: "" # https://HOST[:PORT]/BUCKET
  region: us-east-1

# Either name a Secret of your own, with the five keys below, or give their values.
existingSecret: ""
secrets:
  database_url: "" # postgresql://USER:PASSWORD@HOST:PORT/DATABASE
  s3_access_key: ""
  s3_secret_key: ""
  tokens: "" # NAME=TOKEN NAME=TOKEN ...
  auth_token: "" # Ray's: any long random text

# Further variables for gateways and workers, such as ISOPLETH_MAX_UPLOAD_MB.
settings: {}

gateway:
  replicas: 2
  tlsSecret: "" # of the type kubernetes.io/tls
  allowPlaintext: false # where a mesh or an ingress encrypts instead
  serviceType: ClusterIP
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}

worker:
  replicas: 4
  actors: 8 # the cores that one worker keeps busy; it can feed about ten
  drainSeconds: 20
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 8Gi}

ray:
  # Of the head, and of the node without cores beside each worker.
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {cpu: "2", memory: 4Gi}
  # The nodes that compute. They come as jobs need them, up to worker.replicas × worker.actors cores.
  nodes:
    min: 1
    max: 4
    cores: 8
    memory: 16Gi
    idleSeconds: 120
    nodeSelector: {} # one kind of CPU, if a seed is to give one model
    tolerations: []

networkPolicy:
  enabled: true
  # Lists of NetworkPolicy peers. Without any, everyone may call the gateway, and no one may read metrics.
  clients: []
  monitors: []
