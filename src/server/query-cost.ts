/**
 * A query's cost is the number of values in its answer. It is estimated from the request, so that an absurd one is
 * refused unrun, and counted as lists resolve, since only the data knows how long some of them are.
 */
import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { LatentError } from '../errors.js';
import { MAX_PAGE_SIZE } from '../schema/arguments.js';

const MAX_ESTIMATE = 1_000_000;
const MAX_VALUES = 5_000_000;
/** What a list counts for if the request does not give its length. */
const ASSUMED_LENGTH = 4;
/** A page is read from the database whole, whichever of its fields are wanted. Each row asked for counts this much. */
const ROW_VALUES = 50;

export type Variables = Readonly<Record<string, unknown>>;
type Estimate = (variables: Variables) => number;

/** Servers cache parsed queries, so each is walked once, and a request pays only for some arithmetic. */
const estimates = new WeakMap<OperationDefinitionNode, Estimate>();

/** The document must have passed validation. */
export function checkCost(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables,
): void {
  if (!estimates.has(operation)) estimates.set(operation, estimatorOf(schema, document, operation));
  const cost = estimates.get(operation)!(variables);
  if (cost <= MAX_ESTIMATE) return;
  const message = `The query's cost is about ${cost} values, and the limit is ${MAX_ESTIMATE}. Lower \`first\`, or nest fewer lists.`;
  throw new LatentError('LIMIT_EXCEEDED', message);
}

function estimatorOf(
  schema: GraphQLSchema,
  { definitions }: DocumentNode,
  operation: OperationDefinitionNode,
): Estimate {
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);

  /** What `first` or `texts` says of a field's length. */
  const lengthOf = (field: FieldNode): Estimate | undefined => {
    const value = field.arguments?.find(({ name }) => /^(first|texts)$/.test(name.value))?.value;
    if (!value) return undefined;
    const name = value.kind === Kind.VARIABLE ? value.name.value : undefined;
    const declared = operation.variableDefinitions?.find(({ variable }) => variable.name.value === name);
    const fallback = valueFromASTUntyped(declared?.defaultValue ?? value);
    return (variables) => {
      const given = name && Object.hasOwn(variables, name) ? variables[name] : fallback;
      if (Array.isArray(given)) return given.length;
      return typeof given === 'number' ? Math.max(given, 0) : ASSUMED_LENGTH;
    };
  };

  /** `page` is the length asked of the connection that `type` is, which applies to the lists in it. */
  const sumOf = (set: SelectionSetNode, type?: GraphQLNamedType | null, page?: Estimate): Estimate => {
    const parts = set.selections.map((node): Estimate => {
      if (node.kind !== Kind.FIELD) {
        const { typeCondition, selectionSet } =
          node.kind === Kind.INLINE_FRAGMENT
            ? node
            : fragments.find(({ name }) => name.value === node.name.value)!;
        return sumOf(selectionSet, typeCondition ? schema.getType(typeCondition.name.value) : type, page);
      }
      const field = (isObjectType(type) || isInterfaceType(type)) && type.getFields()[node.name.value];
      if (!field || !node.selectionSet) return () => 1;
      const isList = isListType(getNullableType(field.type));
      const item = sumOf(node.selectionSet, getNamedType(field.type), isList ? undefined : lengthOf(node));
      const length = isList ? (lengthOf(node) ?? page ?? (() => ASSUMED_LENGTH)) : () => 1;
      return (variables) => 1 + length(variables) * item(variables);
    });
    return (variables) => parts.reduce((total, part) => total + part(variables), 0);
  };
  return sumOf(operation.selectionSet, schema.getRootType(operation.operation));
}

export interface Metered {
  /** How many values the lists of this answer have held so far. */
  values: number;
}

/** Makes every list of the schema count itself in the request's context, and fail once the answer is too large. */
export function meterLists(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    for (const field of Object.values(type.getFields())) {
      const isList = isListType(getNullableType(field.type));
      const isPage = !isList && field.args.some(({ name }) => name === 'after');
      if (isList || isPage) field.resolve = metered(field.resolve ?? defaultFieldResolver, isPage);
    }
  }
}

type Resolver = GraphQLFieldResolver<unknown, Metered>;

const tooLarge = new LatentError(
  'LIMIT_EXCEEDED',
  `The limit on the cost of an answer is ${MAX_VALUES} values. Lower \`first\`, or nest fewer lists.`,
);

/** The resolver has yet to refuse a `first` that is out of range, or to fill in a null. */
const rowsAskedBy = (first?: number | null) => Math.min(Math.max(first ?? 50, 0), MAX_PAGE_SIZE);

function metered(resolve: Resolver, isPage: boolean): Resolver {
  return (source, args, context, info) => {
    const count = (items: unknown) => {
      const width = info.fieldNodes[0].selectionSet?.selections.length ?? 1;
      if (Array.isArray(items) && (context.values += width * items.length) > MAX_VALUES) throw tooLarge;
      return items;
    };
    if (isPage) context.values += ROW_VALUES * rowsAskedBy(args.first);
    if (context.values > MAX_VALUES) throw tooLarge;
    const items = resolve(source, args, context, info);
    return items instanceof Promise ? items.then(count) : count(items);
  };
}
