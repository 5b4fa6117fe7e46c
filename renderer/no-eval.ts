import { z } from 'zod'

// Zod tries `new Function` as it builds a schema, which the content security policy forbids.
z.config({ jitless: true })
