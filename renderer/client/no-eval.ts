import { config } from 'zod/v4/core';

// Zod tries `eval` when its first schema is made, which the content security policy reports.
config({ jitless: true });
