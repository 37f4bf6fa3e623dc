{{- $fixed := dict "http-port" 8080 "http-host" "0.0.0.0" "bootstrap-servers" (include "promptrank.servers" .) }}
{{- $defaults := dict "threads" .Values.cores "offline" (empty .Values.modelVolume) "cache-dir" "/models" }}
{{- $api := or .Values.api.enabled .Values.api.only }}
{{- if and .Values.api.only .Values.keda.enabled }}{{ fail "keda scales by Kafka's lag, so it cannot go with api.only" }}{{ end }}
{{- if $api }}{{ $_ := set $fixed "http-api" true }}{{ end }}
{{- with .Values.api.tokenKey }}
{{- $_ := required "api.tokenKey needs secret.name" $.Values.secret.name }}
{{- $_ := set $fixed "http-token-file" (printf "/etc/promptrank/secrets/%s" .) }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "promptrank.name" . }}
  labels: {{- include "promptrank.labels" . | nindent 4 }}
spec:
  {{- if not .Values.keda.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "promptrank.labels" . | nindent 6 }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {{- include "promptrank.labels" . | nindent 8 }}
    spec:
      {{- with include "promptrank.account" . }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with .Values.initContainers }}
      initContainers: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: promptrank
          image: {{ printf "%s:%s" .Values.image.repository (include "promptrank.text" .Values.image.tag) | quote }}
          args: [{{ ternary "serve" "run" .Values.api.only }}]
          {{- if $api }}
          # Requests keep coming until every node has heard that the pod is going.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
          {{- end }}
          env:
            - name: JAVA_OPTS
              value: {{ print "-Xmx" .Values.heap " " (default "" .Values.javaOptions) | trim | quote }}
            {{- if .Values.jarVolume }}
            - {name: EXTRA_CLASSPATH, value: "/jars/*"}
            {{- end }}
            {{- range $option, $value := mergeOverwrite $defaults (deepCopy .Values.settings) $fixed }}
            - name: PROMPTRANK_{{ $option | upper | replace "-" "_" | replace "." "_" }}
              value: {{ include "promptrank.text" $value | quote }}
            {{- end }}
            {{- with .Values.kafka }}
            - name: PROMPTRANK_KAFKA
              value: |-
                {{- range $key, $value := . }}
                {{- if contains "\n" (include "promptrank.text" $value) }}
                {{- fail (printf "kafka.%s has several lines. Put it in the Secret, and name it in secret.kafka." $key) }}
                {{- end }}
                {{ $key }}={{ include "promptrank.text" $value }}
                {{- end }}
            {{- end }}
            {{- with .Values.secret.kafka }}
            {{- $_ := required "secret.kafka needs secret.name" $.Values.secret.name }}
            - name: PROMPTRANK_KAFKA_SECRET
              value: |-
                {{- range $key, $file := . }}
                {{ $key }}=/etc/promptrank/secrets/{{ include "promptrank.text" $file }}
                {{- end }}
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 36
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 4
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: {{ .Values.cores }}
              memory: {{ .Values.memory }}
            limits:
              memory: {{ .Values.memory }}
              {{- with .Values.gpus }}
              nvidia.com/gpu: {{ . }}
              {{- end }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if .Values.modelVolume }}
            - {name: models, mountPath: /models}
            {{- end }}
            {{- if .Values.jarVolume }}
            - {name: jars, mountPath: /jars, readOnly: true}
            {{- end }}
            {{- if .Values.secret.name }}
            - {name: secrets, mountPath: /etc/promptrank/secrets, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- with .Values.modelVolume }}
        - name: models
          {{- toYaml . | nindent 10 }}
        {{- end }}
        {{- with .Values.jarVolume }}
        - name: jars
          {{- toYaml . | nindent 10 }}
        {{- end }}
        {{- with .Values.secret.name }}
        - name: secrets
          secret: {secretName: {{ quote . }}, defaultMode: 0440}
        {{- end }}
