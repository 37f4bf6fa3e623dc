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
