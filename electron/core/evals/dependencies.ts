import type { Curation } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import type { Models } from '../models/index.ts';
import type { Turns } from '../turns/index.ts';

export type EvalsDependencies = Foundation & { curation: Curation; models: Models; turns: Turns };
