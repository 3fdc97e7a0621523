import { join } from 'node:path'
import ts from 'typescript'
import { VirtualClock } from '../support/virtual-clock.js'
import { Commands } from './support/commands.js'
import { simulatedStack } from './support/stack.js'
import { World } from './support/world.js'

const terraform = (file) => join(import.meta.dirname, '../../../src/terraform', file)

// The compiler holds `RealStack` to the interface. It does not check the tests, so this does.
const program = ts.createProgram(['stack.ts', 'backend/store.ts', 'sources.ts'].map(terraform), {
  ...{ module: ts.ModuleKind.NodeNext, lib: ['lib.es5.d.ts'] },
  ...{ types: [], noResolve: true },
})

function membersOf(name) {
  const { statements } = program.getSourceFile(terraform('stack.ts'))
  const checker = program.getTypeChecker()
  const type = checker.getTypeAtLocation(statements.find((one) => one.name?.text === name))
  return checker.getPropertiesOfType(type).map((member) => member.name)
}

const stack = simulatedStack(
  new World(new VirtualClock(), { resources: [] }),
  new Commands({}, {}, {}),
)

test.each([
  ['Stack', stack],
  ['StackState', stack.state],
  ['StackSources', stack.sources],
])('the simulator has every member of %s, and no other', (name, simulated) => {
  expect(Object.keys(simulated).sort()).toEqual(membersOf(name).sort())
})
