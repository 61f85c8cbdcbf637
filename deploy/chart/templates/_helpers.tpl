{{- define "isopleth.name" -}}
{{ .Release.Name | trunc 36 | trimSuffix "-" }}
{{- end }}

{{- define "isopleth.secret" -}}
{{ .Values.existingSecret | default (include "isopleth.name" .) }}
{{- end }}

{{/*
KubeRay leaves running pods as they are, and a worker must never meet actors of another release.
So whatever changes Ray's pods changes the cluster's name, and Helm replaces the cluster.
*/}}
{{- define "isopleth.ray" -}}
{{- $nodes := omit .Values.ray.nodes "min" "max" "idleSeconds" }}
{{- $pods := list .Chart.Version .Values.image .Values.ray.resources $nodes .Values.existingSecret .Values.secrets.auth_token -}}
{{ include "isopleth.name" . }}-ray-{{ toJson $pods | sha256sum | trunc 8 }}
{{- end }}

{{/* Takes the root and a component. */}}
{{- define "isopleth.labels" -}}
app.kubernetes.io/name: isopleth
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "isopleth.annotations" -}}
checksum/secrets: {{ toJson .Values.secrets | sha256sum | quote }}
prometheus.io/scrape: "true"
prometheus.io/port: "9090"
{{- end }}

{{- define "isopleth.pod" -}}
enableServiceLinks: false {{- /* or a Service called isopleth would set ISOPLETH_PORT */}}
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "isopleth.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "isopleth.container" -}}
image: {{ required "Set image to one built from deploy/Dockerfile." .Values.image | quote }}
{{ include "isopleth.confined" . }}
{{- end }}

{{/* Takes the root, a variable's name and the Secret's key. */}}
{{- define "isopleth.fromSecret" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {name: {{ include "isopleth.secret" (first .) | quote }}, key: {{ last . }}}
{{- end }}

{{- define "isopleth.environment" -}}
{{ include "isopleth.fromSecret" (list . "ISOPLETH_DATABASE_URL" "database_url") }}
{{ include "isopleth.fromSecret" (list . "ISOPLETH_S3_ACCESS_KEY" "s3_access_key") }}
{{ include "isopleth.fromSecret" (list . "ISOPLETH_S3_SECRET_KEY" "s3_secret_key") }}
- {name: ISOPLETH_S3_URL, value: {{ required "Set s3.url to https://HOST[:PORT]/BUCKET." .Values.s3.url | quote }}}
- {name: ISOPLETH_S3_REGION, value: {{ .Values.s3.region | quote }}}
- {name: ISOPLETH_METRICS_ADDRESS, value: "0.0.0.0:9090"}
{{- range $name, $value := .Values.settings }}
{{- /* Helm reads every number as a float, and only toJson writes a million without an exponent. */}}
- {name: {{ $name }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}}
{{- end }}
{{- end }}
