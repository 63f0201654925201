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
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';
import { LatentError } from '../errors.js';

const MAX_ESTIMATE = 1_000_000;
/** What a list counts for if the request does not give its length. */
const ASSUMED_LENGTH = 4;

export type Variables = Readonly<Record<string, unknown>>;

/** The document must have passed validation. */
export function checkCost(
  schema: GraphQLSchema,
  { definitions }: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables,
): void {
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const defaults = (operation.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
    variable.name.value,
    defaultValue && valueFromASTUntyped(defaultValue),
  ]);
  const values: Variables = { ...Object.fromEntries(defaults), ...variables };

  /** What `first`, `last` or `texts` says of a field's length. */
  const lengthOf = (field: FieldNode): number | undefined => {
    const given = (field.arguments ?? [])
      .filter(({ name }) => /^(first|last|texts)$/.test(name.value))
      .map(({ value }) => valueFromASTUntyped(value, values))
      .map((value) => (Array.isArray(value) ? value.length : value))
      .find((value) => typeof value === 'number');
    return given && Math.max(given, 0);
  };

  /** `page` is the length asked of the connection that `type` is, which applies to the lists in it. */
  const costOf = (node: SelectionNode, type?: GraphQLNamedType | null, page?: number): number => {
    if (node.kind !== Kind.FIELD) {
      const { typeCondition, selectionSet } =
        node.kind === Kind.INLINE_FRAGMENT
          ? node
          : fragments.find(({ name }) => name.value === node.name.value)!;
      return sumOf(selectionSet, typeCondition ? schema.getType(typeCondition.name.value) : type, page);
    }
    const field = (isObjectType(type) || isInterfaceType(type)) && type.getFields()[node.name.value];
    if (!field || !node.selectionSet) return 1;
    const item = getNamedType(field.type);
    if (!isListType(getNullableType(field.type))) return 1 + sumOf(node.selectionSet, item, lengthOf(node));
    return 1 + (lengthOf(node) ?? page ?? ASSUMED_LENGTH) * sumOf(node.selectionSet, item);
  };
  const sumOf = ({ selections }: SelectionSetNode, type?: GraphQLNamedType | null, page?: number) =>
    selections.reduce((total, node) => total + costOf(node, type, page), 0);

  const cost = sumOf(operation.selectionSet, schema.getRootType(operation.operation));
  if (cost <= MAX_ESTIMATE) return;
  const message = `The query's cost is about ${cost} values, and the limit is ${MAX_ESTIMATE}. Lower \`first\`, or nest fewer lists.`;
  throw new LatentError('LIMIT_EXCEEDED', message);
}
