import { Kind, type FieldNode, type GraphQLResolveInfo, type SelectionNode } from 'graphql';

/**
 * The names of the fields that a request selects below the field being resolved, at a `path` of field names. Those
 * under `@skip` or a type condition count too.
 */
export function selectedFields({ fieldNodes, fragments }: GraphQLResolveInfo, ...path: string[]): string[] {
  const fieldsOf = (node: SelectionNode): FieldNode[] => {
    if (node.kind === Kind.FIELD) return [node];
    const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments[node.name.value] : node;
    return fragment.selectionSet.selections.flatMap(fieldsOf);
  };
  const below = (fields: readonly FieldNode[]) =>
    fields.flatMap(({ selectionSet }) => selectionSet?.selections.flatMap(fieldsOf) ?? []);
  const selected = path.reduce(
    (fields, step) => below(fields.filter(({ name }) => name.value === step)),
    below(fieldNodes),
  );
  return [...new Set(selected.map(({ name }) => name.value))];
}
