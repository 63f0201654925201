import { z } from 'zod';
import { LatentError, quote } from './errors.js';

/** An enum with a name and a description for each value, which the GraphQL schema repeats. */
export function choice<const Value extends string>(
  id: string,
  description: string,
  values: Record<Value, string>,
) {
  return z.enum(Object.keys(values) as [Value, ...Value[]]).meta({ title: id, description, values });
}

/** A set of options that refuses unknown names. In GraphQL it is the input type `id`. */
export function optionGroup<Shape extends z.ZodRawShape>(id: string, description: string, shape: Shape) {
  return z.strictObject(shape).meta({ title: id, description });
}

/** Checks `input` and fills in defaults. A null where the schema takes none counts as "not given". */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  name: string,
): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;

  const { issues } = parsed.error;
  const nulls = issues.filter(({ input, path }) => input === null && typeof path.at(-1) === 'string');
  if (nulls.length > 0) {
    const cleaned = structuredClone(input);
    for (const { path } of nulls) {
      const parent = path.slice(0, -1).reduce((value, key) => Reflect.get(value, key), cleaned as object);
      Reflect.deleteProperty(parent, path.at(-1)!);
    }
    return parseOptions(schema, cleaned, name);
  }

  const [{ path, message, input: value }] = issues;
  const place = path.reduce<string>(
    (to, key) => to + (typeof key === 'number' ? `[${key}]` : `.${String(key)}`),
    name,
  );
  const given = value === undefined || typeof value === 'object' ? '' : ` is ${quote(value)}`;
  throw new LatentError('BAD_INPUT', `${place}${given}: ${message.replace(/\.$/, '')}.`);
}
