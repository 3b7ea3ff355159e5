import { parse, printParseErrorCode, visit, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { SkillstackError } from '../../../shared/errors.ts';

/** One name may stand for a list of one. */
const names = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(z.string('should be text in quotes').trim(), 'should be a list, such as ["a", "b"]'),
);
const text = z.string('should be text in quotes');
const flag = z.boolean('should be true or false');
const path = text
  .trim()
  .min(1, 'is empty')
  // In JSON, the "\b" of ".\base" is a backspace.
  .regex(/^\P{Cc}*$/u, 'holds a lone backslash; write / instead');

/** Other keys are left alone, but a misspelt "block" must not quietly show what it should hide. */
function objectOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  const checkSpelling = (value: unknown, context: z.RefinementCtx): unknown => {
    for (const key of value instanceof Object ? Object.keys(value) : []) {
      const plain = key.toLowerCase().replace(/[\s_-]/g, '');
      const meant = known.find((name) => new RegExp(`^${name}(s|ed|d|list)?$`, 'i').test(plain));
      if (meant && meant !== key)
        context.addIssue({ code: 'custom', path: [key], message: `should be spelt "${meant}"` });
    }
    return value;
  };
  return z.preprocess(checkSpelling, z.object(shape, 'should be an object in { }'));
}

const FULL_ID = 'should be the full id of the commit that the layer is pinned to';
const gitSchema = objectOf({
  url: path,
  ref: text.nullish(),
  commit: z
    .string(FULL_ID)
    .trim()
    .toLowerCase()
    .regex(/^([\da-f]{40}|[\da-f]{64})$/, FULL_ID),
  subfolder: text.nullish(),
});

const layerSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { path: value } : value),
  objectOf({
    name: text.trim().nullish(),
    path: path.optional(),
    git: gitSchema.optional(),
    enabled: flag.nullish(),
    exclude: names.nullish(),
    nested: flag.nullish(),
    readOnly: flag.nullish(),
  }).refine(
    (layer) => (layer.path === undefined) !== (layer.git === undefined),
    'needs either "path" or "git"',
  ),
);

const fileSchema = objectOf({
  version: z.literal([1, '1'], 'should be 1; a higher one needs a newer Skillstack').optional(),
  name: text.trim().nullish(),
  layers: z.array(layerSchema, 'should be a list of layers, lowest first'),
  allow: names.nullish(),
  block: names.nullish(),
});

export type StackFile = z.output<typeof fileSchema>;
export type StackFileLayer = StackFile['layers'][number];

function faulty(file: string, fault: string): SkillstackError {
  return new SkillstackError('bad-stack-file', `${file} is not a valid stack file: ${fault}.`, {
    nextStep: 'Mend it in a text editor, or save the stack again from the Layers screen.',
  });
}

function syntaxFault(source: string, { error, offset }: ParseError): string {
  if (source.trim() === '') return 'it is empty';
  if (/^<{7} /m.test(source)) return 'it holds the marks of an unfinished git merge';
  const code = printParseErrorCode(error);
  const place = `line ${source.slice(0, offset).split(/\r\n?|\n/).length}`;
  if (code === 'InvalidEscapeCharacter' || code === 'InvalidUnicode')
    return `${place} holds a lone backslash; write / instead`;
  if (/['‘’“”]/.test(source.charAt(offset))) return `${place} needs straight double quotes`;
  return `${place} is not JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`;
}

/** A hand merge can leave two "block" lists, of which JSON would quietly keep the last. */
function refuseRepeatedKeys(source: string, file: string): void {
  const open: Set<string>[] = [];
  visit(source, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      // People repeat a key such as "//" for their notes.
      if (/^[a-z]/i.test(key) && !/^comment/i.test(key) && open.at(-1)?.has(key))
        throw faulty(file, `line ${line + 1} repeats ${JSON.stringify(key)}`);
      open.at(-1)?.add(key);
    },
  });
}

/** Comments and trailing commas are allowed, as in other files that people edit. */
export function parseStackFile(source: string, file: string): StackFile {
  const errors: ParseError[] = [];
  const value: unknown = parse(source, errors, { allowTrailingComma: true });
  if (errors[0]) throw faulty(file, syntaxFault(source, errors[0]));
  refuseRepeatedKeys(source, file);
  const result = fileSchema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 3)
    .map((issue) => `${z.core.toDotPath(issue.path) || 'the file'} ${issue.message}`);
  throw faulty(file, faults.join('; '));
}
