{{- /* Helm never upgrades what is in a chart's crds folder, so the definitions are templates that it keeps. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "manifests/*.yaml" }}
{{- $keep := dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep")) }}
---
{{ mustMergeOverwrite ($.Files.Get $path | fromYaml) $keep | toYaml }}
{{- else }}
{{- fail "the chart holds no definitions: its manifests folder must be a link to crds/manifests" }}
{{- end }}
{{- end }}
