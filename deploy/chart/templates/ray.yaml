{{- $nodes := .Values.ray.nodes }}
{{- $labels := include "isopleth.labels" (list . "ray") }}
# Ray's pods get no credentials for the database or the store.
# They state their own probes, since KubeRay's ask the dashboard, which is not installed.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: {{ include "isopleth.ray" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
spec:
  rayVersion: 2.61.0
  authOptions:
    mode: token
    secretName: {{ include "isopleth.secret" . | quote }}
  enableInTreeAutoscaling: true
  autoscalerOptions:
    version: v2
    idleTimeoutSeconds: {{ $nodes.idleSeconds }}
    {{- include "isopleth.confined" . | nindent 4 }}
    volumeMounts:
      - {name: scratch, mountPath: /tmp}
  headGroupSpec:
    rayStartParams:
      num-cpus: "0"
      num-gpus: "0"
      object-store-memory: "268435456"
      include-dashboard: "false"
    template:
      metadata:
        labels: {{- $labels | nindent 10 }}
      spec:
        {{- include "isopleth.pod" . | nindent 8 }}
        containers:
          - name: ray
            {{- include "isopleth.container" . | nindent 12 }}
            ports:
              - {name: gcs-server, containerPort: 6379}
            startupProbe: {tcpSocket: {port: 6379}, periodSeconds: 2, failureThreshold: 150}
            readinessProbe: {tcpSocket: {port: 6379}}
            livenessProbe: {tcpSocket: {port: 6379}}
            resources: {{ toJson .Values.ray.resources }}
            volumeMounts:
              - {name: scratch, mountPath: /tmp}
        volumes:
          - {name: scratch, emptyDir: {}}
  workerGroupSpecs:
    - groupName: compute
      # No `replicas`: that field is the autoscaler's.
      minReplicas: {{ $nodes.min }}
      maxReplicas: {{ $nodes.max }}
      rayStartParams:
        num-gpus: "0"
        node-manager-port: "6380"
        object-store-memory: "1073741824"
      template:
        metadata:
          labels: {{- $labels | nindent 12 }}
        spec:
          {{- include "isopleth.pod" . | nindent 10 }}
          automountServiceAccountToken: false
          nodeSelector: {{ toJson $nodes.nodeSelector }}
          tolerations: {{ toJson $nodes.tolerations }}
          containers:
            - name: ray
              {{- include "isopleth.container" . | nindent 14 }}
              startupProbe: {tcpSocket: {port: 6380}, periodSeconds: 2, failureThreshold: 150}
              readinessProbe: {tcpSocket: {port: 6380}}
              livenessProbe: {tcpSocket: {port: 6380}}
              resources:
                requests: {cpu: {{ $nodes.cores | quote }}, memory: {{ $nodes.memory }}}
                limits: {cpu: {{ $nodes.cores | quote }}, memory: {{ $nodes.memory }}}
              volumeMounts:
                - {name: scratch, mountPath: /tmp}
          volumes:
            - {name: scratch, emptyDir: {}}
