import { kubernetesTraits } from '../../../../src/platforms/kubernetes/traits.js'

test.each([
  ['kubernetes_config_map_v1', ['metadata', 0, 'name']],
  ['kubernetes_deployment', ['metadata', 0, 'name']],
  ['kubernetes_validating_admission_policy_v1', ['metadata', 'name']],
  ['kubernetes_manifest', ['manifest', 'metadata', 'name']],
])('%s has its name at %j', (type, path) => {
  expect(kubernetesTraits.namePaths(type)[0]).toEqual(path)
})

test.each([
  [['metadata', 0, 'labels', 'app'], true],
  [['metadata', 'annotations', 'note'], true],
  [['metadata', 0, 'name'], false],
  [['spec', 0, 'template', 0, 'metadata', 0, 'labels', 'app'], false],
])('%j is a tag: %s', (path, isTag) => {
  expect(kubernetesTraits.isTag(path)).toBe(isTag)
})
