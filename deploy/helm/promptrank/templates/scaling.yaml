{{- if .Values.keda.enabled }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ include "promptrank.name" . }}
  labels: {{- include "promptrank.labels" . | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ include "promptrank.name" . }}
  minReplicaCount: {{ .Values.keda.minReplicas }}
  maxReplicaCount: {{ .Values.keda.maxReplicas }}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ index .Values.settings "bootstrap-servers" | quote }}
        consumerGroup: {{ index .Values.settings "application-id" | quote }}
        topic: {{ index .Values.settings "input-topic" | quote }}
        offsetResetPolicy: earliest
        lagThreshold: {{ int .Values.keda.lagThreshold | quote }}
        activationLagThreshold: {{ int .Values.keda.activationLagThreshold | quote }}
      {{- with .Values.keda.authentication }}
      authenticationRef:
        name: {{ quote . }}
      {{- end }}
{{- end }}
