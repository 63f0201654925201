/**
 * Every field of the schema is resolved through the meter. So whatever a resolver does, a request takes turns with
 * the others, stops once nobody waits for it, and cannot build an answer past the limits.
 */
import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  GraphQLError,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  Kind,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { sliceIsOver, turn } from '../pacer.js';
import { MAX_PAGE_SIZE } from '../schema/arguments.js';
import { OBJECT_VALUES, type Meter } from './meter.js';

/** A row of a page is read from the database and made an entity, however few of its fields are wanted. */
const ROW_VALUES = 50;
/** An error has a stack, and must be located in the query. */
const ERROR_VALUES = 500;

/** Unwinds a request that has been stopped. graphql-js passes on an error that has a path, and copies any other. */
const STOPPED = new GraphQLError('The request has been stopped.', { path: [] });

type Resolver = GraphQLFieldResolver<unknown, { readonly meter: Meter }>;

export function meterFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    for (const field of Object.values(type.getFields())) field.resolve = metered(field);
  }
}

function metered(field: GraphQLField<unknown, unknown>): Resolver {
  const resolve = field.resolve ?? defaultFieldResolver;
  const isLeaf = isLeafType(getNamedType(field.type));
  const isList = isListType(getNullableType(field.type));
  const isPage = !isList && field.args.some(({ name }) => name === 'after');
  // A field does work if it takes arguments, or has ever been asynchronous. The others only read their object.
  let doesWork = field.args.length > 0;

  const count = (value: unknown, meter: Meter, info: GraphQLResolveInfo) => {
    if (value === null || value === undefined) return value;
    const length = isList ? (value as ArrayLike<unknown>).length : 1;
    if (isLeaf) meter.charge(length, bytesOf(value));
    else
      for (const { selectionSet } of info.fieldNodes)
        meter.charge(length * OBJECT_VALUES, length * keyBytes(selectionSet!, info.fragments));
    return isList && !isLeaf ? meter.lists.of(value as unknown[], info) : value;
  };

  const fail = (error: unknown, meter: Meter) => {
    meter.charge(ERROR_VALUES);
    if (!meter.signal.aborted) throw error;
    if (isNonNullType(field.type)) throw STOPPED;
    return null;
  };

  const counted: Resolver = (source, args, context, info) => {
    const { meter } = context;
    if (isPage) meter.charge(ROW_VALUES * rowsAskedBy(args.first ?? args.last));
    try {
      meter.signal.throwIfAborted();
      const value = resolve(source, args, context, info);
      if (!(value instanceof Promise)) return count(value, meter, info);
      doesWork = true;
      return value.then(
        // Whatever the field has waited for, completing its value belongs to a turn of the request.
        async (found) => {
          if (!isLeaf && sliceIsOver()) await turn(meter.signal);
          return count(found, meter, info);
        },
        (error) => fail(error, meter),
      );
    } catch (error) {
      return fail(error, meter);
    }
  };

  return (source, args, context, info) => {
    const { meter } = context;
    if (meter.signal.aborted || !(doesWork || sliceIsOver())) return counted(source, args, context, info);
    const later = () => counted(source, args, context, info);
    return doesWork ? meter.admit(info.fieldNodes[0], later) : turn(meter.signal).then(later);
  };
}

/** The resolver has yet to refuse a `first` that is out of range, or to fill in a null. */
const rowsAskedBy = (first?: number | null) => Math.min(Math.max(first ?? 50, 0), MAX_PAGE_SIZE);

const knownKeyBytes = new WeakMap<SelectionSetNode, number>();

/** At most what the keys of one object take in JSON, with their quotes, colons and commas. */
function keyBytes(set: SelectionSetNode, fragments: GraphQLResolveInfo['fragments']): number {
  if (knownKeyBytes.has(set)) return knownKeyBytes.get(set)!;
  let bytes = 0;
  for (const node of set.selections) {
    if (node.kind === Kind.FIELD) bytes += (node.alias ?? node.name).value.length + 4;
    else
      bytes += keyBytes(
        (node.kind === Kind.INLINE_FRAGMENT ? node : fragments[node.name.value]).selectionSet,
        fragments,
      );
  }
  knownKeyBytes.set(set, bytes);
  return bytes;
}

/** About the length of a scalar, or of a list of them, in JSON. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value);
  return typeof value === 'object' ? Buffer.byteLength(JSON.stringify(value)) : 8;
}
