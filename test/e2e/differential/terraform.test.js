// State, exit code, outputs and side effects are those of the plain engine, with or without a flake.
import { compareWithPlain } from '../support/ordinary-cases.js'

compareWithPlain('terraform')
