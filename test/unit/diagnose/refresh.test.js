import { createClassifier } from '../../../src/diagnose/classify.js'
import { LogReader } from '../../../src/diagnose/log/reader.js'
import { wordAdvice } from '../../../src/messages/advice.js'

function adviceAfterRefreshing(address) {
  const entries = []
  const reader = new LogReader((entry) => entries.push(entry))
  const log = `${address}: Refreshing state... [id=web]

Error: Get "http://localhost/api/v1/namespaces/web": dial tcp 127.0.0.1:80: connect: connection refused

  with kubernetes_namespace.web,
  on main.tf line 1, in resource "kubernetes_namespace" "web":
   1: resource "kubernetes_namespace" "web" {
`
  for (const line of log.split('\n')) reader.push(line)
  reader.end()
  const [{ diagnostic, circumstances }] = entries
  return wordAdvice(createClassifier()(diagnostic, circumstances).advice).text
}

test('a log whose refresh has failed is not told to apply in stages', () => {
  expect(adviceAfterRefreshing('kubernetes_namespace.web')).not.toContain('max-stages')
  expect(adviceAfterRefreshing('aws_vpc.other')).toContain('max-stages')
})
