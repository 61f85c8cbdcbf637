{{- if not .Values.existingSecret }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "isopleth.name" . }}
  labels: {{- include "isopleth.labels" (list . "secrets") | nindent 4 }}
data:
  {{- range $key, $value := .Values.secrets }}
  {{ $key }}: {{ required (printf "Set secrets.%s, or existingSecret." $key) $value | b64enc }}
  {{- end }}
{{- end }}
