{{/*
alerts/kraftlet.rules.yaml with the `alerts` values applied. It is changed as data, never passed through `tpl`,
because its annotations are templates for the rule engine.
*/}}
{{- define "kraftlet-exporter.ruleGroups" -}}
{{- $settings := .Values.alerts -}}
{{- $overrides := deepCopy ($settings.overrides | default dict) -}}
{{- $source := (.Files.Get "files/kraftlet.rules.yaml" | fromYaml).groups -}}
{{- if not $source -}}
  {{- include "kraftlet-exporter.missingFile" "files/kraftlet.rules.yaml" -}}
{{- end -}}
{{- with $settings.settings -}}
  {{- $text := $.Files.Get "files/kraftlet.rules.settings.yaml" -}}
  {{- range $name, $default := (fromYaml $text).settings -}}
    {{- $value := ternary (get $settings.settings $name) $default (hasKey $settings.settings $name) -}}
    {{- $text = replace (printf "<<%s>>" $name) (toJson $value | trimAll "\"") $text -}}
  {{- end -}}
  {{- $source = (fromYaml $text).groups -}}
{{- end -}}
{{- include "kraftlet-exporter.followPages" (dict "groups" $source "overrides" $overrides) -}}
{{- $groups := list -}}
{{- $names := list -}}
{{- range $group := $source -}}
  {{- $kept := list -}}
  {{- range $rule := $group.rules -}}
    {{- $override := get $overrides ($rule.alert | default "") | default dict -}}
    {{- if $rule.alert -}}
      {{- $names = append $names $rule.alert -}}
      {{- include "kraftlet-exporter.changeAlert" (dict "rule" $rule "override" $override "settings" $settings) -}}
    {{- else if and $settings.inventoryQuery (eq $rule.record "cluster:kraftlet_exporter:expected") -}}
      {{- $_ := set $rule "expr" (printf "group by (cluster, region) (\n%s\n)" (trim $settings.inventoryQuery)) -}}
    {{- end -}}
    {{- if ne (toString $override.enabled) "false" -}}
      {{- $kept = append $kept $rule -}}
    {{- end -}}
  {{- end -}}
  {{- if $kept -}}
    {{- $groups = append $groups (set $group "rules" $kept) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $_ := $overrides -}}
  {{- if not (has $name $names) -}}
    {{- fail (printf "alerts.overrides.%s: no such alert. The alerts are %s" $name (sortAlpha $names | join ", ")) -}}
  {{- end -}}
{{- end -}}
{{- toYaml (dict "groups" $groups) -}}
{{- end -}}

{{/*
KraftletInstancesStuck pages for what the three pages by cause leave out, and so would undo an override that delays one
of them or switches it off. Unless it is overridden itself, it follows them. Changes .overrides in place.
*/}}
{{- define "kraftlet-exporter.followPages" -}}
{{- $rules := dict -}}
{{- range .groups -}}
  {{- range .rules -}}
    {{- $_ := set $rules (.alert | default "") . -}}
  {{- end -}}
{{- end -}}
{{- $own := get .overrides "KraftletInstancesStuck" | default dict -}}
{{- $default := regexFind `[0-9.]+$` (trim $rules.KraftletInstancesStuck.expr) | float64 -}}
{{- $latest := $default -}}
{{- range $name := list "KraftletRuntimeMissing" "KraftletInstancesUnschedulable" "KraftletInstancesStranded" -}}
  {{- $rule := get $rules $name -}}
  {{- $override := get $.overrides $name | default dict -}}
  {{- $threshold := ternary $override.threshold (regexFind `[0-9.]+$` (trim $rule.expr)) (hasKey $override "threshold") -}}
  {{- $longerFor := subf (include "kraftlet-exporter.seconds" ($override.for | default $rule.for)) (include "kraftlet-exporter.seconds" $rule.for) -}}
  {{- $latest = maxf $latest (addf $threshold (maxf 0 $longerFor)) -}}
  {{- if and (eq (toString $override.enabled) "false") (not (hasKey $own "enabled")) -}}
    {{- $_ := set $own "enabled" false -}}
  {{- end -}}
  {{- $severity := dig "labels" "severity" "critical" $override -}}
  {{- if and (ne (toString $severity) "critical") (not (dig "labels" "severity" "" $own)) -}}
    {{- $_ := set $own "labels" (set ($own.labels | default dict) "severity" $severity) -}}
  {{- end -}}
{{- end -}}
{{- if and (gt $latest $default) (not (hasKey $own "threshold")) -}}
  {{- $_ := set $own "threshold" $latest -}}
{{- end -}}
{{- $_ := set .overrides "KraftletInstancesStuck" $own -}}
{{- end -}}

{{/* A Prometheus duration in seconds. */}}
{{- define "kraftlet-exporter.seconds" -}}
{{- $units := dict "ms" 0.001 "s" 1 "m" 60 "h" 3600 "d" 86400 "w" 604800 -}}
{{- $sum := 0.0 -}}
{{- range regexFindAll `[0-9]+[a-z]+` . -1 -}}
  {{- $sum = addf $sum (mulf (regexFind `[0-9]+` .) (get $units (regexFind `[a-z]+` .))) -}}
{{- end -}}
{{- toJson $sum -}}
{{- end -}}

{{/* Changes .rule in place. An alert with a threshold ends in a comparison with it, and no other does. */}}
{{- define "kraftlet-exporter.changeAlert" -}}
{{- $rule := .rule -}}
{{- if hasKey .override "threshold" -}}
  {{- $last := `([<>]=?\s*)[0-9.]+\s*$` -}}
  {{- if not (regexMatch $last $rule.expr) -}}
    {{- fail (printf "alerts.overrides.%s.threshold: this alert has no threshold; `for` sets how long it waits" $rule.alert) -}}
  {{- end -}}
  {{- $_ := set $rule "expr" (regexReplaceAll $last $rule.expr (print "${1}" (float64 .override.threshold | toJson))) -}}
{{- end -}}
{{- with .override.for -}}
  {{- $_ := set $rule "for" . -}}
{{- end -}}
{{- $_ := set $rule "labels" (include "kraftlet-exporter.strings" (list $rule.labels .settings.labels .override.labels) | fromYaml) -}}
{{- with .settings.runbookBaseUrl -}}
  {{- $_ := set $rule.annotations "runbook_url" (printf "%s/%s" (trimSuffix "/" .) (base $rule.annotations.runbook_url)) -}}
{{- end -}}
{{- if and .settings.grafanaBaseUrl $rule.annotations.dashboard_url -}}
  {{- $_ := set $rule.annotations "dashboard_url" (print (trimSuffix "/" .settings.grafanaBaseUrl) $rule.annotations.dashboard_url) -}}
{{- else -}}
  {{- $_ := unset $rule.annotations "dashboard_url" -}}
{{- end -}}
{{- end -}}

{{- define "kraftlet-exporter.missingFile" -}}
{{- fail (printf "%s is missing or damaged. It is a symbolic link out of chart/: use a checkout that keeps links, or the .tgz from `helm package`" .) -}}
{{- end -}}
