#!/usr/bin/env node
import { cleanup } from './index.js'

await cleanup()
