{{- $gateway := .Values.gateway }}
{{- $labels := include "isopleth.labels" (list . "gateway") }}
{{- if not (or $gateway.tlsSecret $gateway.allowPlaintext) }}
{{- fail "Set gateway.tlsSecret, or gateway.allowPlaintext if something else encrypts the calls." }}
{{- end }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "isopleth.name" . }}
  labels: {{- $labels | nindent 4 }}
spec:
  type: {{ $gateway.serviceType }}
  selector: {{- $labels | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "isopleth.name" . }}-gateway
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: {{ $gateway.replicas }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations: {{- include "isopleth.annotations" . | nindent 8 }}
    spec:
      {{- include "isopleth.pod" . | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: gateway
          {{- include "isopleth.container" . | nindent 10 }}
          command: [isopleth, gateway, --host, 0.0.0.0, --port, "50051"]
          env:
            {{- include "isopleth.environment" . | nindent 12 }}
            {{- include "isopleth.fromSecret" (list . "ISOPLETH_TOKENS" "tokens") | nindent 12 }}
            {{- if $gateway.tlsSecret }}
            - {name: ISOPLETH_TLS_CERTIFICATE, value: /etc/isopleth/tls.crt}
            - {name: ISOPLETH_TLS_KEY, value: /etc/isopleth/tls.key}
            {{- else }}
            - {name: ISOPLETH_ALLOW_PLAINTEXT, value: "true"}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9090}
          # Kubernetes's gRPC probe speaks no TLS. And while the database is away, a restart would not help.
          startupProbe: {tcpSocket: {port: grpc}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {tcpSocket: {port: grpc}}
          livenessProbe: {httpGet: {port: metrics, path: "/metrics?name[]=python_info"}, timeoutSeconds: 10}
          resources: {{ toJson $gateway.resources }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            {{- if $gateway.tlsSecret }}
            - {name: tls, mountPath: /etc/isopleth, readOnly: true}
            {{- end }}
      volumes:
        - {name: scratch, emptyDir: {}}
        {{- if $gateway.tlsSecret }}
        - {name: tls, secret: {secretName: {{ $gateway.tlsSecret | quote }}}}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "isopleth.name" . }}-gateway
  labels: {{- $labels | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- $labels | nindent 6 }}
