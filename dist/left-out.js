// Stands in for what libraries import and tf-recover never calls, since it is slow to load.

function unavailable() {
  throw new Error('This part of a library is not in the bundle.')
}

// @actions/http-client, with which @actions/core fetches OIDC tokens: a third of the start-up time.
export { unavailable as BearerCredentialHandler, unavailable as HttpClient }

// The Kubernetes client's generated API, which only its `makeApiClient` uses: over 3 MB.
export { unavailable as createConfiguration, unavailable as ServerConfiguration }
