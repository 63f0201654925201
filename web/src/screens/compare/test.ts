/** The test of a difference that the address describes. The screen and the report both take it from here. */
import { useAddress } from '../../address';
import { listOf } from '../../words/format';

export function useTest() {
  const { get, all } = useAddress();
  const of = get('of');
  return of
    ? { of, controls: all('controls'), clusterBy: get('clusterBy'), reference: get('reference') }
    : undefined;
}

export type Test = NonNullable<ReturnType<typeof useTest>>;

/** The field in a term such as `category(rating)`. */
export const fieldIn = (term: string) => /^(?:category|smooth)\((.*)\)$/.exec(term)?.[1] ?? term;

export function describeTest({ of, controls, clusterBy }: Test): string {
  const held = controls.length > 0 ? `, with ${listOf(controls.map(fieldIn))} held equal` : '';
  return `by ${fieldIn(of)}${held}${clusterBy ? `, and errors clustered by ${clusterBy}` : ''}`;
}

/** The query of a report that holds the test. */
export const reportQuery = (test?: Test) =>
  Object.entries(test ?? {}).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, value]));
