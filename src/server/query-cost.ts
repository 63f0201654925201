/**
 * A query's cost is the number of values in its answer. It is estimated from the request, so that an absurd one is
 * refused unrun. The meter counts it again as the answer is built, since only the data knows how long some lists are.
 */
import {
  getNamedType,
  getNullableType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { LatentError } from '../errors.js';

const MAX_ESTIMATE = 1_000_000;
/** What a list counts for if the request does not give its length. */
const ASSUMED_LENGTH = 4;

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

  /** What `first`, `last` or `texts` says of a field's length. */
  const lengthOf = (field: FieldNode): Estimate | undefined => {
    const value = field.arguments?.find(({ name }) => /^(first|last|texts)$/.test(name.value))?.value;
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
