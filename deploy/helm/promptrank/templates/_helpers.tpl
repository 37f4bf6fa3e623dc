{{/* It always has "promptrank" in it, which the alerts look for in a job's name. */}}
{{- define "promptrank.name" -}}
{{- if contains "promptrank" .Release.Name -}}
{{ .Release.Name }}
{{- else -}}
{{ .Release.Name | trunc 52 | trimSuffix "-" }}-promptrank
{{- end -}}
{{- end }}

{{- define "promptrank.labels" -}}
app.kubernetes.io/name: promptrank
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* A value as it was typed: Helm would print a large number with an exponent. */}}
{{- define "promptrank.text" -}}
{{- if kindIs "slice" . }}{{ join "\n" . }}
{{- else if kindIs "string" . }}{{ . }}
{{- else if kindIs "map" . }}{{ fail "A name with dots is one key: with --set, write each dot as \\." }}
{{- else }}{{ toJson . }}
{{- end }}
{{- end }}

{{- define "promptrank.servers" -}}
{{ index .Values.settings "bootstrap-servers" | join "," }}
{{- end }}

{{/* Empty for the namespace's default account. */}}
{{- define "promptrank.account" -}}
{{- with .Values.serviceAccount }}{{ or .name (and .create (include "promptrank.name" $)) "" }}{{ end }}
{{- end }}
