import { GraphQLError, Kind, type DocumentNode, type SelectionSetNode, type ValidationRule } from 'graphql';
import { LatentError } from '../errors.js';

/** The standard introspection query is 15 deep. */
const MAX_DEPTH = 20;
const MAX_ALIASES = 500;
/** graphql-js answers introspection by itself, in one step, and each alias in it can repeat the whole schema. */
const MAX_SCHEMA_ALIASES = 10;
const MAX_SELECTIONS = 10_000;
/** Validation compares each pair of selections that land on one place in the answer. */
const MAX_REPEATS = 100;

/** Refuses an outsized document before the standard rules, some of which take quadratic time, look into it. */
export const shapeRule: ValidationRule = (context) => ({
  Document(document) {
    try {
      return checkShape(document);
    } catch (error) {
      if (!(error instanceof LatentError)) throw error;
      context.reportError(new GraphQLError(error.message, { originalError: error }));
      // A visitor that returns null removes the node, so no rule descends into it.
      return null;
    }
  },
});

/** Fragments count wherever they are spread. */
function checkShape({ definitions }: DocumentNode): undefined {
  const fragments = new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );
  const repeats = new Map<string, number>();
  let selections = 0;
  let aliases = 0;
  let schemaAliases = 0;

  const walk = (
    set: SelectionSetNode,
    path: string,
    depth: number,
    entered: readonly string[],
    inSchema = false,
  ) => {
    within(MAX_DEPTH, depth, 'levels of depth');
    for (const node of set.selections) {
      const place = `${path} ${node.kind === Kind.FIELD ? (node.alias ?? node.name).value : '...'}`;
      repeats.set(place, (repeats.get(place) ?? 0) + 1);
      within(MAX_REPEATS, repeats.get(place)!, 'repeats of a field, or fragments, in one place');
      within(MAX_SELECTIONS, ++selections, 'fields');
      if (node.kind === Kind.FIELD) {
        if (node.alias) within(MAX_ALIASES, ++aliases, 'aliases');
        const ofSchema = inSchema || node.name.value === '__schema';
        if (node.alias && ofSchema) within(MAX_SCHEMA_ALIASES, ++schemaAliases, 'aliases in __schema');
        if (node.selectionSet) walk(node.selectionSet, place, depth + 1, entered, ofSchema);
      } else if (node.kind === Kind.INLINE_FRAGMENT) {
        walk(node.selectionSet, path, depth, entered, inSchema);
      } else {
        // The standard rules report a fragment that is unknown or contains itself.
        const fragment = entered.includes(node.name.value) ? undefined : fragments.get(node.name.value);
        if (fragment) walk(fragment.selectionSet, path, depth, [...entered, node.name.value], inSchema);
      }
    }
  };
  definitions.forEach((definition, i) => {
    aliases = schemaAliases = 0;
    if ('selectionSet' in definition) walk(definition.selectionSet, String(i), 1, []);
  });
}

function within(limit: number, count: number, what: string): void {
  if (count > limit)
    throw new LatentError(
      'LIMIT_EXCEEDED',
      `The limit on a query is ${limit} ${what}. Split it into several.`,
    );
}
