import { ChartTemplates } from '../../../../src/platforms/helm/templates/chart.js'

const OBJECT = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: it\n'
const HELPERS = `
{{/* It's {{ the first }}. */}}
{{- define "first" -}}{{ if .Release.IsInstall }}true{{ end }}{{- end -}}
{{- define "nested" -}}{{ include "first" . }}{{- end -}}
{{- define "object" }}${OBJECT}{{ end }}
{{- define "stamped" -}}
it-{{ .Release.Revision }}
{{- end }}
{{- define "labels" -}}
name: {{ .Release.Revision | quote }}
{{- end }}
{{- define "check" -}}
  {{- if and .errors .context.Release.IsUpgrade -}}
    {{- $text := "PASSWORDS ERROR }}" -}}
    {{- printf $text .errors | fail -}}
  {{- end -}}
{{- end -}}
{{- define "render" }}{{ tpl .value .context }}{{ end }}
{{- define "loop" }}{{ include "loop" . }}{{ end }}`

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: things.own.example }
spec: { group: own.example }`

function chartOf(source, config, other = '') {
  const files = {
    '_helpers.tpl': HELPERS,
    'it.yaml': source,
    'NOTES.txt': when('.Release.IsInstall'),
  }
  const templates = Object.entries(files).map(([name, text]) => ({
    name: `templates/${name}`,
    data: btoa(text),
  }))
  return new ChartTemplates({
    chart: {
      templates,
      values: { policy: 'Fail' },
      files: [{ name: 'files/a.yaml', data: btoa(other) }],
    },
    config,
    manifest: CRD,
  })
}

const PATH = 'app/templates/it.yaml'
const when = (condition) => `{{- if ${condition} }}\n${OBJECT}{{- end }}`
const data = (action) => `${OBJECT}data:\n  key: ${action}\n`
const named = (name) => OBJECT.replace('name: it', `name: ${name}`)
const ABSENT = when('not (lookup "v1" "Secret" .Release.Namespace "it")')

test.each([
  when('.Release.IsInstall'),
  when('not $.Release.IsUpgrade'),
  when('and .Values.seed (eq (int .Release.Revision) 1)'),
  when('or .Values.seed .Release.IsInstall'),
  when('lt .Release.Revision 2'),
  when('.Release.Revision | eq 1'),
  when('ternary true false .Release.IsInstall'),
  when('index .Release "IsInstall"'),
  when('include "first" .'),
  when('eq (include "nested" .) "true"'),
  `{{ if .Release.IsUpgrade }}\n{{ else }}\n${OBJECT}{{ end }}`,
  `{{ if .Values.a }}{{ else if .Release.IsInstall }}\n${OBJECT}{{ end }}`,
  `{{ $first := .Release.IsInstall }}${when('$first')}`,
  `{{ $go := true }}{{ if .Release.IsUpgrade }}{{ $go = false }}{{ end }}${when('$go')}`,
  `{{ with .Release }}${when('.IsInstall')}{{ end }}`,
  '{{ if .Release.IsInstall }}{{ include "object" . }}{{ end }}',
  '{{ include "object" (dict "first" .Release.IsInstall) }}',
  `${OBJECT}data:\n{{- if .Release.IsInstall }}\n  token: abc\n{{- end }}`,
  ABSENT,
  `{{ $all := lookup "v1" "Node" "" "" }}{{ if gt (len $all.items) 1 }}${when('.Release.IsInstall')}{{ end }}`,
  when('not (.Capabilities.APIVersions.Has (printf "%s/v1" .Values.group))'),
  when('not (.Capabilities.APIVersions.Has "own.example/v1")'),
  when('not (has "own.example/v1/Thing" $.Capabilities.APIVersions)'),
  `{{ $old := lookup "v1" "Secret" "a" "it" }}${when('eq (len $old) 0')}`,
  `{{ $old := lookup "v1" "Secret" "a" "it" }}${when('not (hasKey $old "data")')}`,
])('an upgrade may drop the object or the hook of %j', (source) => {
  const chart = chartOf(source)
  expect([chart.mayDrop(PATH, {}), chart.mayChange(PATH)]).toEqual([true, true])
})

test.each([
  named('it-{{ .Release.Revision }}'),
  named('{{ include "stamped" . }}'),
  named('it-{{ randAlphaNum 5 | lower }}'),
  'kind: Job\nmetadata: { name: "it-{{ .Release.Revision }}" }',
])('an upgrade renames %j, which does a hook no harm', (source) => {
  const chart = chartOf(source)
  expect([chart.mayDrop(PATH, {}), chart.mayChange(PATH)]).toEqual([true, false])
})

test.each([
  data('{{ ternary "init" "migrate" .Release.IsInstall }}'),
  data('a{{ if .Release.IsUpgrade }} --migrate{{ end }}'),
  when('and .Values.migrate .Release.IsUpgrade'),
  when('gt .Release.Revision 1'),
])('an upgrade changes %j, and drops nothing', (source) => {
  const chart = chartOf(source)
  expect([chart.mayDrop(PATH, {}), chart.mayChange(PATH)]).toEqual([false, true])
})

test.each([
  when('.Values.enabled'),
  `{{ $password := randAlphaNum 9 }}${when('ne $password ""')}`,
  when('.Values.git.Revision | eq 1'),
  when('or .Release.IsInstall .Release.IsUpgrade'),
  when('lookup "v1" "Namespace" "" "monitoring"'),
  when('not (.Capabilities.APIVersions.Has "policy/v1")'),
  when('.Capabilities.APIVersions.Has "own.example/v1"'),
  when('not (.Capabilities.APIVersions.Has (printf "%s/Thing" "policy/v1"))'),
  when('include "of.a.subchart" .'),
  `{{ include "check" (dict "errors" $errors "context" $) }}\n${OBJECT}`,
  `{{ if .Release.IsUpgrade }}{{ $_ := required "Give it" .Values.password }}{{ end }}\n${OBJECT}`,
  `{{- /* if .Release.IsInstall */ -}}\n${OBJECT}`,
  OBJECT.replace('  name', '  labels:\n    {{- include "labels" . | nindent 4 }}\n  name'),
  `{{ $old := lookup "v1" "Secret" "a" "it" }}\n${data('{{ if $old }}{{ $old.data.key }}{{ else }}{{ randAlphaNum 9 }}{{ end }}')}`,
  data('{{ include "loop" . }}'),
  data('{{ tpl .Values.text . }}'),
])('an upgrade does no harm to %j', (source) => {
  const chart = chartOf(source)
  expect([chart.mayDrop(PATH, {}), chart.mayChange(PATH)]).toEqual([false, false])
})

test.each([
  [{}, '', false],
  [{ policy: 'IgnoreOnInstall' }, '', true],
  [{ policy: null }, '', true],
  [{}, '{{ $_ := set .Values "policy" $other }}', true],
])('a choice counts unless the values %j rule it out, after %j', (config, first, isChanged) => {
  const source = `${first}{{ $policy := .Values.policy }}
    {{- if eq $policy "IgnoreOnInstall" }}{{ if .Release.IsInstall }}{{ $policy = "Ignore" }}{{ end }}{{ end }}
${data('{{ $policy }}')}`
  expect(chartOf(source, config).mayChange(PATH)).toBe(isChanged)
})

test('an object that Helm keeps outlasts the lookup that finds it', () => {
  expect(chartOf(ABSENT).mayDrop(PATH, { isKept: true })).toBe(false)
})

test('a value that tpl renders may ask too', () => {
  const chart = chartOf(data('{{ tpl .Values.text . }}'), { text: '{{ .Release.IsInstall }}' })
  expect(chart.mayChange(PATH)).toBe(true)
})

test.each([ABSENT, when('.Release.IsInstall')])(
  'tpl may drop the object of the value or file %j',
  (text) => {
    const rendering = '{{ range .Values.extra }}{{ tpl . $ }}{{ end }}'
    const charts = [
      chartOf(rendering, { extra: [text] }),
      chartOf('{{ tpl (.Files.Get "files/a.yaml") . }}', {}, text),
      chartOf('{{ include "render" (dict "value" .Values.extra "context" $) }}', { extra: text }),
      chartOf(rendering, { extra: [OBJECT], notes: text }),
      chartOf(OBJECT, { extra: [text] }),
    ]
    expect(charts.map((chart) => chart.mayDrop(PATH, {}))).toEqual([true, true, true, false, false])
  },
)
