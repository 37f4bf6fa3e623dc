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
    {{- $id := index .Values.settings "application-id" | toString }}
    {{- range $topic := list (index .Values.settings "input-topic") (printf "%s-retry" $id) }}
    - type: kafka
      metadata:
        bootstrapServers: {{ include "promptrank.servers" $ | quote }}
        consumerGroup: {{ quote $id }}
        topic: {{ quote $topic }}
        offsetResetPolicy: earliest
        lagThreshold: {{ int $.Values.keda.lagThreshold | quote }}
        activationLagThreshold: {{ int $.Values.keda.activationLagThreshold | quote }}
      {{- with $.Values.keda.authentication }}
      authenticationRef:
        name: {{ quote . }}
      {{- end }}
    {{- end }}
{{- end }}
