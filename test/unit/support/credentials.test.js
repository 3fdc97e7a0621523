import { isCredential } from '../../../src/support/credentials.js'

test.each([
  ['AWS_SECRET_ACCESS_KEY', 'wJalrXUtnFEMI/K7MDENG'],
  ['AWS_ACCESS_KEY_ID', 'AKIAIOSFODNN7EXAMPLE'],
  ['IC_API_KEY', 'plain-words'],
  ['KUBE_CLIENT_KEY_DATA', 'plain-words'],
  ['TF_VAR_api_token', 'plain-words'],
  ['TF_TOKEN_app_example_com', 'x7Kq9ZpL2.atlasv1.8dJw'],
  ['PGPASSWORD', 'swordfish'],
  ['db_password_prod', '12345678'],
  ['dbPassword', 'swordfish'],
  ['passwords', 'swordfish'],
  ['secret_key', 'plain-words'],
  ['VAULT_SECRET_ID', '841771dc-11c9-bbc7-bcac-6a3945a69cd9'],
])('%s=%s is a credential', (name, value) => expect(isCredential(name, value)).toBe(true))

test.each([
  ['secrets_region', 'us-east-1'],
  ['TF_VAR_secrets_backend', 'vault-prod-2'],
  ['secret_id', 'prod/db/main'],
  ['secret_arn', 'arn:aws:secretsmanager:us-east-1:111122223333:secret:db-a1B2c3'],
  ['secret_name', 'x7Kq9ZpL2'],
  ['token_audience', 'sts.example.com'],
  ['tokenizer', 'sentencepiece'],
  ['max_tokens', '10000000'],
  ['password_rotation', 'Quarterly'],
  ['AWS_WEB_IDENTITY_TOKEN_FILE', 'x7Kq9ZpL2'],
  ['GOOGLE_CREDENTIALS', '/keys/ci.json'],
  ['key', 'x7Kq9ZpL2'],
])('%s=%s is none', (name, value) => expect(isCredential(name, value)).toBe(false))
