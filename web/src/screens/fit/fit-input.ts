/** From the fit form's values to a request: a new fit, or a refit that names only what differs. */
import { mutate } from '../../api/client';
import { graphql, type SchemaType } from '../../api/graphql';
import type { Values } from '../../components/actions';
import type { Plugin } from '../../shell/study';
import { itemsIn } from '../../words/format';

const FitModel = graphql(`
  mutation FitModel($input: FitModelInput!) {
    fitModel(input: $input) {
      id
      name
    }
  }
`);

export const RefitModel = graphql(`
  mutation RefitModel($input: RefitModelInput!) {
    refitModel(input: $input) {
      id
      name
    }
  }
`);

export const ModelSettings = graphql(`
  query ModelSettings($model: ID!) {
    model(id: $model) {
      id
      settings
    }
  }
`);

/** A model's `settings`, which have the shape of the input that would fit it again. */
export type Settings = Omit<SchemaType<'FitModelInput'>, 'algorithm' | 'corpus'> & {
  algorithm: Record<string, Record<string, unknown>>;
};

/** One option of a plugin, as JSON Schema describes it. */
export interface Option {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
}

/** A plugin's options but for the number of topics, which the form asks for by itself. */
export const optionsOf = ({ options }: Plugin) =>
  Object.entries((options as { properties: Record<string, Option> }).properties).filter(
    ([name]) => name !== 'topics',
  );

type SeedTopics = SchemaType<'SeedTopicInput'>[];

export const writeSeeds = (seeds: SeedTopics) =>
  seeds.map(({ label, words }) => `${label ? `${label}: ` : ''}${words.join(', ')}`).join('\n');

function readSeeds(text: string): SeedTopics {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines.map((line) => {
    const [, label, words] = /^(?:(.*)[:：])?(.*)/.exec(line)!;
    return { label: label?.trim() || undefined, words: itemsIn(words) };
  });
}

function readOption(name: string, { type }: Option, text: string): unknown {
  try {
    return type === 'string'
      ? text
      : type === 'number' || type === 'integer'
        ? Number(text)
        : JSON.parse(text);
  } catch {
    throw new Error(`Write “${name}” as JSON, such as [1, 2].`);
  }
}

const numberIn = (text: string) => (text ? Number(text) : undefined);

interface Order {
  corpus: string;
  plugin: Plugin;
  languages?: string[];
  /** The model whose settings the form began with. */
  older?: { id: string; settings: Settings };
}

export async function submitFit(values: Values, { corpus, plugin, languages, older }: Order) {
  const typed = optionsOf(plugin).flatMap(([name, option]) => {
    const text = values(`option ${name}`);
    return text ? [[name, readOption(name, option, text)]] : [];
  });
  const olderOptions = older?.settings.algorithm[plugin.name];
  const topics = numberIn(values('topics'));
  const algorithm = {
    [plugin.name]: { ...olderOptions, ...Object.fromEntries(typed), topics },
  } as SchemaType<'AlgorithmInput'>;
  const input = {
    corpus,
    name: values('name'),
    encoder: values('encoder') || undefined,
    pipeline: { stopWords: itemsIn(values('stopWords')), languages },
    seedTopics: readSeeds(values('seeds')),
    stopping: {
      ...older?.settings.stopping,
      rule: values('rule') as SchemaType<'StoppingRule'>,
      maxIterations: numberIn(values('maxIterations')),
    },
    sampleSize: numberIn(values('sampleSize')),
    passageWords: numberIn(values('passageWords')),
    keepCopies: Boolean(values('keepCopies')),
    keepBoilerplate: Boolean(values('keepBoilerplate')),
  };
  if (!older) return (await mutate(FitModel, { input: { ...input, algorithm } })).fitModel;
  // Without an algorithm, the options that the older fit left to the corpus are worked out again.
  const change = olderOptions && typed.length === 0 ? { topics } : { algorithm };
  return (await mutate(RefitModel, { input: { ...input, ...change, model: older.id } })).refitModel;
}
