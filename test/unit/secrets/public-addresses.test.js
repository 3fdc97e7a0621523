import { Secrets } from '../../../src/secrets/secrets.js'

function redact(text) {
  const secrets = new Secrets({ mask: () => undefined })
  secrets.add(['terraform', 'app', 'db_user.hunter'])
  secrets.addresses.add('module.app["app"].terraform_data.app')
  return secrets.redact(text)
}

test.each([
  'Cycle: module.app["app"].terraform_data.app, module.app (close)',
  'input = terraform_data.app.output',
  '"addr":"module.app[\\"app\\"].terraform_data.app"',
  '  # aws_instance.app[0] must be replaced',
  'TestIt logger.go:66: aws_instance.app: Still creating... [10s elapsed]',
  'on main.tf line 2, in resource "aws_instance" "app":',
  "terraform untaint 'terraform_data.app'",
])('leaves %s whole', (text) => expect(redact(text)).toBe(text))

test.each([
  [
    'terraform_data.app: Creation complete [id=app]',
    'terraform_data.app: Creation complete [id=***]',
  ],
  ['user = "terraform"', 'user = "***"'],
  ['cannot reach db_host.app: no route', 'cannot reach db_host.***: no route'],
  ['got db_user.hunter', 'got ***'],
  ['terraform_data.app.input["app"]', 'terraform_data.app.input["***"]'],
  ['resource "app" already exists', 'resource "***" already exists'],
])('hides the value in %s', (text, shown) => expect(redact(text)).toBe(shown))
