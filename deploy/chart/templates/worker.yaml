{{- $worker := .Values.worker }}
{{- $labels := include "isopleth.labels" (list . "worker") }}
{{- $head := printf "%s-head-svc:6379" (include "isopleth.ray" .) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "isopleth.name" . }}-worker
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: {{ $worker.replicas }}
  strategy: {type: Recreate} # so that two releases never pass a job back and forth
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations: {{- include "isopleth.annotations" . | nindent 8 }}
    spec:
      {{- include "isopleth.pod" . | nindent 6 }}
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: {{ add $worker.drainSeconds 20 }}
      # Ray's client needs a node beside it, which it finds in the table of processes.
      shareProcessNamespace: true
      initContainers:
        - name: ray
          {{- include "isopleth.container" . | nindent 10 }}
          restartPolicy: Always # a sidecar: it starts before the worker, and stops once that has drained
          command:
            - ray
            - start
            - --block
            - --address={{ $head }}
            - --num-cpus=0
            - --num-gpus=0
            - --node-manager-port=6380
            - --object-store-memory=1073741824
          env: {{- include "isopleth.fromSecret" (list . "RAY_AUTH_TOKEN" "auth_token") | nindent 12 }}
          startupProbe: {tcpSocket: {port: 6380}, periodSeconds: 2, failureThreshold: 300}
          resources: {{ toJson .Values.ray.resources }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: memory, mountPath: /dev/shm}
      containers:
        - name: worker
          {{- include "isopleth.container" . | nindent 10 }}
          command: [isopleth, worker]
          env:
            {{- include "isopleth.environment" . | nindent 12 }}
            {{- include "isopleth.fromSecret" (list . "RAY_AUTH_TOKEN" "auth_token") | nindent 12 }}
            - {name: ISOPLETH_RAY_ADDRESS, value: {{ $head | quote }}}
            - {name: ISOPLETH_ACTORS, value: {{ $worker.actors | quote }}}
            - {name: ISOPLETH_DRAIN_SECONDS, value: {{ $worker.drainSeconds | quote }}}
          ports:
            - {name: metrics, containerPort: 9090}
          startupProbe: {httpGet: {port: metrics, path: /metrics}, periodSeconds: 2, failureThreshold: 300}
          livenessProbe: {httpGet: {port: metrics, path: /metrics}, timeoutSeconds: 10, failureThreshold: 6}
          resources: {{ toJson $worker.resources }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {}}
        - {name: memory, emptyDir: {medium: Memory}}
