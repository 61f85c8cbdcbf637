{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $release := dict "app.kubernetes.io/name" "isopleth" "app.kubernetes.io/instance" .Release.Name }}
{{- $ray := dict "key" "app.kubernetes.io/component" "operator" "In" "values" (list "ray" "worker") }}
{{- $rayPods := dict "matchLabels" $release "matchExpressions" (list $ray) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "isopleth.name" . }}-gateway
  labels: {{- include "isopleth.labels" (list . "gateway") | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "isopleth.labels" (list . "gateway") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - {ports: [{port: 50051}], from: {{ toJson $policy.clients }}}
    {{- with $policy.monitors }}
    - {ports: [{port: 9090}], from: {{ toJson . }}}
    {{- end }}
---
# Whoever reaches Ray with its token can run any code, so its ports are open to its own nodes only.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "isopleth.name" . }}-ray
  labels: {{- include "isopleth.labels" (list . "ray") | nindent 4 }}
spec:
  podSelector: {{ toJson $rayPods }}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {{ toJson $rayPods }}}]
    {{- with $policy.monitors }}
    - {ports: [{port: 9090}], from: {{ toJson . }}}
    {{- end }}
{{- end }}
