// Whole names, since any provider may give its types one of these prefixes.
const ONLY_IN_STATE = new Set([
  ...['terraform_data', 'null_resource'],
  ...['random_bytes', 'random_id', 'random_integer', 'random_password', 'random_pet'],
  ...['random_shuffle', 'random_string', 'random_uuid', 'random_uuid4', 'random_uuid7'],
  ...['time_offset', 'time_rotating', 'time_sleep', 'time_static'],
  ...['tls_cert_request', 'tls_locally_signed_cert', 'tls_private_key', 'tls_self_signed_cert'],
])

/** Types whose resources stand for no object, so that a refresh always finds them. */
export function isOnlyInState(type: string): boolean {
  return ONLY_IN_STATE.has(type)
}
