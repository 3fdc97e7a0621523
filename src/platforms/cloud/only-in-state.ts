/** Types whose resources stand for no object, so that a refresh always finds them. */
export function isOnlyInState(type: string): boolean {
  return /^(terraform_data$|null_resource$|(random|time|tls)_)/.test(type)
}
