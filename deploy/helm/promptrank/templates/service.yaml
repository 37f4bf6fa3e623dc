apiVersion: v1
kind: Service
metadata:
  name: {{ include "promptrank.name" . }}
  labels: {{- include "promptrank.labels" . | nindent 4 }}
spec:
  clusterIP: None
  # A pod that is not ready is the one to scrape.
  publishNotReadyAddresses: true
  selector: {{- include "promptrank.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- if or .Values.api.enabled .Values.api.only }}
---
# It has only the ready pods. Its labels differ, so that they are not scraped twice.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "promptrank.name" . | trunc 59 | trimSuffix "-" }}-api
  labels:
    app.kubernetes.io/name: promptrank-api
    app.kubernetes.io/instance: {{ .Release.Name | quote }}
spec:
  selector: {{- include "promptrank.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
