{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "promptrank.name" . }}
  labels: {{ merge (include "promptrank.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels: {{- include "promptrank.labels" . | nindent 6 }}
  endpoints:
    - {port: http, path: /metrics, interval: 15s}
{{- end }}
{{- if .Values.prometheusRule.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "promptrank.name" . }}
  labels: {{ merge (include "promptrank.labels" . | fromYaml) .Values.prometheusRule.labels | toJson }}
spec: {{- .Values.prometheusRule.rules | nindent 2 }}
{{- end }}
