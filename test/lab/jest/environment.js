import vm from 'node:vm'
import { TestEnvironment } from 'jest-environment-node'

/**
 * Jest's own environment, on an ordinary global object. Jest's is a proxy behind an interceptor, so
 * that each mention of `Math`, `Object` or `undefined` in a test leaves JavaScript and comes back.
 */
export default class Environment extends TestEnvironment {
  constructor(...args) {
    const { createContext } = vm
    vm.createContext = () => createContext(vm.constants?.DONT_CONTEXTIFY)
    try {
      super(...args)
    } finally {
      vm.createContext = createContext
    }
  }
}
