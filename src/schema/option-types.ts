/**
 * GraphQL types from zod schemas, so that an option is declared once. type-graphql knows only decorated classes, so
 * it is handed stand-ins: a scalar for an enum, and a note in a field's extensions for an argument.
 * `withOptionTypes` puts the real ones in their place.
 */
import { MapperKind, mapSchema } from '@graphql-tools/utils';
import {
  GraphQLBoolean,
  GraphQLEnumType,
  GraphQLFloat,
  GraphQLInputObjectType,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLScalarType,
  GraphQLString,
  type GraphQLInputType,
  type GraphQLSchema,
} from 'graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { createParameterDecorator, Extensions } from 'type-graphql';
import { z } from 'zod';
import { parseOptions } from '../options.js';
import type { PluginRegistry } from '../plugins/registry.js';

interface Described {
  readonly type?: string | string[];
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly anyOf?: Described[];
  readonly items?: Described;
  readonly properties?: Record<string, Described>;
  readonly required?: string[];
  readonly enum?: unknown[];
  /** The description of each value of an enum. */
  readonly values?: Record<string, string>;
}

/** Many fields share a large schema, such as the filter's, and describing it takes milliseconds of every start. */
const descriptions = new WeakMap<z.ZodType, Described>();

export function describe(schema: z.ZodType): Described {
  if (!descriptions.has(schema))
    descriptions.set(schema, z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Described);
  return descriptions.get(schema)!;
}

const scalars: Record<string, GraphQLScalarType> = {
  string: GraphQLString,
  integer: GraphQLInt,
  number: GraphQLFloat,
  boolean: GraphQLBoolean,
};

/** Every GraphQL argument and optional field can be null, so that alternative says nothing. */
function withoutNull(option: Described): Described {
  if (Array.isArray(option.type))
    return { ...option, type: option.type.filter((type) => type !== 'null').join() };
  const others = option.anyOf?.filter(({ type }) => type !== 'null');
  return others?.length === 1 ? { ...withoutNull(others[0]), ...option, anyOf: undefined } : option;
}

const standIns = new Map<string, GraphQLScalarType<string>>();

/** For a `@Field` whose values are those of a `choice`. */
export function optionType(schema: z.ZodType): GraphQLScalarType<string> {
  const option = describe(schema);
  const name = option.title!;
  if (!standIns.has(name)) standIns.set(name, new GraphQLScalarType({ name, extensions: { option } }));
  return standIns.get(name)!;
}

class Argument {
  constructor(
    readonly name: string,
    readonly position: number,
    readonly option: Described,
    readonly required: boolean,
  ) {}
}

/**
 * Arguments whose types, defaults and descriptions come from `shape`. The resolver gets one object of their checked
 * values. type-graphql's own arguments cost several promises each, which a long list of objects would multiply.
 */
export function Inputs(
  shape: Record<string, z.ZodType>,
  pick = (values: Record<string, unknown>): unknown => values,
): ParameterDecorator {
  const inputs = Object.entries(shape).map(([name, schema]) => {
    const option = withoutNull(describe(schema));
    const omitted = schema.safeParse(undefined);
    // Most arguments of most fields are left at their defaults, which need checking only once.
    const read = (value: unknown) =>
      omitted.success && value === option.default && typeof omitted.data !== 'object'
        ? omitted.data
        : parseOptions(schema, value ?? undefined, name);
    return { name, option, required: !omitted.success, read };
  });
  const pass = createParameterDecorator(({ args }) =>
    pick(Object.fromEntries(inputs.map(({ name, read }) => [name, read(args[name])]))),
  );
  return (prototype, method, position) => {
    const notes = inputs.map(({ name, option, required }) => [
      name,
      new Argument(name, position, option, required),
    ]);
    Extensions(Object.fromEntries(notes))(prototype, method!);
    pass(prototype, method!, position);
  };
}

/** One such argument by itself. */
export const Input = (name: string, schema: z.ZodType): ParameterDecorator =>
  Inputs({ [name]: schema }, (values) => values[name]);

export function withOptionTypes(schema: GraphQLSchema, registry: PluginRegistry): GraphQLSchema {
  const named = new Map<string, { type: GraphQLEnumType | GraphQLInputObjectType; shape: string }>();

  /** A plugin's author cannot know every name in the schema, so a plugin's type gives way to any other. */
  const freeName = (name: string, shape: string): string => {
    const taken = named.has(name) ? named.get(name)!.shape !== shape : schema.getType(name);
    return taken ? freeName(`Plugin${name}`, shape) : name;
  };

  /** `path` names the types that a stranger's plugin has left without a title. */
  const convert = (described: Described, path: string, ofPlugin = false): GraphQLInputType => {
    const option = withoutNull(described);
    const { title = path, description, properties } = option;
    if (option.items) return new GraphQLList(new GraphQLNonNull(convert(option.items, path, ofPlugin)));
    if (title === 'AlgorithmInput' && !ofPlugin) return algorithm;
    const values =
      option.enum?.every((value) => /^(?!true$|false$|null$)[A-Za-z]\w*$/.test(String(value))) &&
      (option.enum as string[]);
    if (!values && !properties) return scalars[String(option.type)] ?? GraphQLJSON;
    const shape = JSON.stringify([values, properties, option.required]);
    const name = ofPlugin ? freeName(title, shape) : title;
    if (named.has(name)) return named.get(name)!.type;

    const type = values
      ? new GraphQLEnumType({
          name,
          description,
          values: Object.fromEntries(values.map((value) => [value, { description: option.values?.[value] }])),
        })
      : new GraphQLInputObjectType({ name, description, fields: fieldsOf(option, name, ofPlugin) });
    named.set(name, { type, shape });
    return type;
  };

  const fieldsOf = ({ properties = {}, required }: Described, name: string, ofPlugin: boolean) =>
    Object.fromEntries(
      Object.entries(properties).map(([key, child]) => [
        key,
        inputValue(child, name + key[0].toUpperCase() + key.slice(1), required?.includes(key), ofPlugin),
      ]),
    );

  const inputValue = (option: Described, path: string, required?: boolean, ofPlugin?: boolean) => {
    const type = convert(option, path, ofPlugin);
    return {
      type: required ? new GraphQLNonNull(type) : type,
      description: withoutNull(option).description,
      defaultValue: option.default ?? undefined,
    };
  };

  const properties = Object.fromEntries(
    registry.list().map(({ name }) => [name, describe(registry.optionsOf(name))]),
  );
  const algorithm: GraphQLInputObjectType = new GraphQLInputObjectType({
    name: 'AlgorithmInput',
    description: 'One plugin, with its options.',
    isOneOf: true,
    // A function is called last, when all other types have their names.
    fields: () => fieldsOf({ properties }, 'AlgorithmInput', true),
  });
  named.set(algorithm.name, { type: algorithm, shape: '' });
  return mapSchema(schema, {
    [MapperKind.SCALAR_TYPE]: (type) =>
      type.extensions.option ? (convert(type.extensions.option, type.name) as never) : undefined,
    [MapperKind.COMPOSITE_FIELD]: (field) => {
      const inputs = Object.values(field.extensions ?? {})
        .filter((note) => note instanceof Argument)
        .sort((a, b) => a.position - b.position)
        .map(({ name, option, required }) => [name, inputValue(option, name, required)]);
      return { ...field, args: { ...Object.fromEntries(inputs), ...field.args } };
    },
  });
}
