/**
 * GraphQL types from zod schemas, so that an option is declared once. type-graphql knows only decorated classes,
 * so it is handed a scalar of the right name, and `withOptionTypes` puts the real type in its place.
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
import { createParameterDecorator } from 'type-graphql';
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

export const describe = (schema: z.ZodType): Described =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Described;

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

const standIns = new Map<string, GraphQLScalarType>();

function standIn(described: Described): GraphQLScalarType | [GraphQLScalarType] {
  const option = withoutNull(described);
  if (option.items) return [standIn(option.items) as GraphQLScalarType];
  const name = option.title;
  if (!name) return scalars[String(option.type)] ?? GraphQLJSON;
  if (!standIns.has(name)) standIns.set(name, new GraphQLScalarType({ name, extensions: { option } }));
  return standIns.get(name)!;
}

/** For a `@Field` whose values are those of a `choice`. */
export const optionType = (schema: z.ZodType) => standIn(describe(schema));

/** An argument whose type, default and description come from `schema`, and whose value has passed it. */
export function Input(name: string, schema: z.ZodType): ParameterDecorator {
  const option = withoutNull(describe(schema));
  const optional = option.default === undefined && schema.safeParse(undefined).success;
  const options = {
    description: option.description,
    defaultValue: option.default,
    nullable: optional || option.default !== undefined,
  };
  // Most arguments of most fields are left at their defaults, which need checking only once.
  const unset =
    option.default === undefined || typeof option.default === 'object'
      ? undefined
      : { value: schema.parse(undefined) };
  const check = (value: unknown) =>
    unset && value === option.default ? unset.value : parseOptions(schema, value ?? undefined, name);
  return createParameterDecorator(({ args }) => check(args[name]), {
    arg: { name, typeFunc: () => standIn(option), options },
  }) as ParameterDecorator;
}

export function withOptionTypes(schema: GraphQLSchema, registry: PluginRegistry): GraphQLSchema {
  const named = new Map<string, GraphQLEnumType | GraphQLInputObjectType>();

  /** `path` names the types that a stranger's plugin has left without a title. */
  const convert = (described: Described, path: string): GraphQLInputType => {
    const option = withoutNull(described);
    const { title: name = path, description, properties } = option;
    if (option.items) return new GraphQLList(new GraphQLNonNull(convert(option.items, path)));
    if (named.has(name)) return named.get(name)!;
    const values =
      option.enum?.every((value) => /^(?!true$|false$|null$)[A-Za-z]\w*$/.test(String(value))) &&
      (option.enum as string[]);
    if (!values && !properties) return scalars[String(option.type)] ?? GraphQLJSON;

    const field = (key: string, child: Described) => {
      const type = convert(child, name + key[0].toUpperCase() + key.slice(1));
      const required = option.required?.includes(key);
      return {
        type: required ? new GraphQLNonNull(type) : type,
        description: withoutNull(child).description,
        defaultValue: child.default ?? undefined,
      };
    };
    const type = values
      ? new GraphQLEnumType({
          name,
          description,
          values: Object.fromEntries(values.map((value) => [value, { description: option.values?.[value] }])),
        })
      : new GraphQLInputObjectType({
          name,
          description,
          isOneOf: name === 'AlgorithmInput',
          fields: Object.fromEntries(
            Object.entries(properties!).map(([key, child]) => [key, field(key, child)]),
          ),
        });
    named.set(name, type);
    return type;
  };

  const plugins = Object.fromEntries(
    registry.list().map(({ name }) => [name, describe(registry.optionsOf(name))]),
  );
  convert({ description: 'One plugin, with its options.', properties: plugins }, 'AlgorithmInput');
  return mapSchema(schema, {
    [MapperKind.SCALAR_TYPE]: (type) =>
      type.extensions.option ? (convert(type.extensions.option, type.name) as never) : undefined,
  });
}
