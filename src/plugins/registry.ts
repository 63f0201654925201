import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { chooseEncoder } from '../encoders/choice.js';
import type { Encoder } from '../encoders/contract.js';
import { LatentError, messageOf, quote } from '../errors.js';
import { optionGroup, parseOptions } from '../options.js';
import { weightingScheme } from '../text/weighting.js';
import { clusters } from './clusters/clusters.js';
import type { SemanticPlugin } from './contract.js';
import { lda } from './lda/lda.js';
import { lsa } from './lsa/lsa.js';
import { plsa } from './plsa/plsa.js';
import { startOption } from './start.js';

export const MAX_TOPICS = 10_000;

const commonOptions = {
  topics: z
    .int()
    .min(1)
    .max(MAX_TOPICS)
    .optional()
    .describe('How many topics. By default it is chosen for the corpus.'),
  seed: z.int32().default(1).describe('The same seed gives the same model, on any number of threads.'),
};

const method = z.custom((value) => typeof value === 'function', 'expected a function');
const pluginShape = z.object({
  name: z.string().regex(/^[a-z][a-zA-Z0-9_]*$/, 'expected a lower-case letter, then letters, digits or _'),
  description: z.string().min(1),
  options: z.custom((value) => value instanceof z.ZodObject, 'expected a z.object()'),
  defaultWeighting: weightingScheme,
  capabilities: z.object({ probabilistic: z.boolean() }),
  needs: z.array(z.enum(['tokens', 'metadata', 'vectors'])).optional(),
  fit: method,
  transform: method,
  score: method,
  factors: method,
});

/** One plugin's name with its options, such as `{ lda: { topics: 20 } }`. */
export const algorithmInput = z
  .record(z.string(), z.record(z.string(), z.unknown()))
  .meta({ title: 'AlgorithmInput', description: 'One plugin, with its options.' });

export type AlgorithmInput = z.input<typeof algorithmInput>;

/** A plugin's options with their defaults. `topics` is missing where the host is to choose it. */
export type PluginOptions = { readonly topics?: number; readonly seed: number } & Record<string, unknown>;

/** What a fit may choose from: plugins, and encoders. */
export class PluginRegistry {
  private readonly plugins = new Map<string, { plugin: SemanticPlugin; options: z.ZodObject }>();

  /** The built-in plugins, and then `others`. */
  constructor(
    others: readonly SemanticPlugin[] = [],
    readonly encoders: readonly Encoder[] = [],
  ) {
    const twice = encoders.find(
      ({ name }, place) => encoders.findIndex((other) => other.name === name) < place,
    );
    if (twice)
      throw new LatentError('ALREADY_EXISTS', `Two encoders are named ${quote(twice.name)}. Keep one.`);
    for (const plugin of [lsa, plsa, lda, clusters, ...others]) this.register(plugin);
  }

  /** A registry that also has the default export of each file. */
  static async load(files: readonly string[], encoders?: readonly Encoder[]): Promise<PluginRegistry> {
    const registry = new PluginRegistry([], encoders);
    for (const file of files) {
      try {
        const module = (await import(pathToFileURL(resolve(file)).href)) as { default: SemanticPlugin };
        registry.register(module.default);
      } catch (cause) {
        throw new LatentError('PLUGIN_FAILED', `Cannot load a plugin from ${file}: ${messageOf(cause)}`, {
          cause,
        });
      }
    }
    return registry;
  }

  list(): SemanticPlugin[] {
    return Array.from(this.plugins.values(), ({ plugin }) => plugin);
  }

  get(name: string): SemanticPlugin {
    return this.entry(name).plugin;
  }

  /** The encoder that a fit names, if it names one. */
  encoder(name?: string): Encoder | undefined {
    return name === undefined ? undefined : chooseEncoder(this.encoders, name);
  }

  /** The plugin's own options together with the common ones. */
  optionsOf(name: string): z.ZodObject {
    return this.entry(name).options;
  }

  /** The plugin that `algorithm` names, and its options, checked. */
  choose(algorithm: AlgorithmInput): { plugin: SemanticPlugin; options: PluginOptions } {
    const names = Object.keys(algorithm);
    if (names.length !== 1)
      throw new LatentError('BAD_INPUT', `algorithm must name one plugin, not ${names.length}.`);
    const { plugin, options } = this.entry(names[0]);
    return {
      plugin,
      options: parseOptions(options, algorithm[plugin.name], `algorithm.${plugin.name}`) as PluginOptions,
    };
  }

  private register(plugin: SemanticPlugin): void {
    parseOptions(pluginShape, plugin, 'plugin');
    const { name, description } = plugin;
    if (this.plugins.has(name))
      throw new LatentError('ALREADY_EXISTS', `There is already a plugin named ${quote(name)}.`);
    const title = `${name[0].toUpperCase()}${name.slice(1)}Options`;
    const options = optionGroup(title, description, {
      ...commonOptions,
      ...(plugin.capabilities.guided && { start: startOption }),
      ...plugin.options.shape,
    });
    // Checks that span several options belong to the object, not to its shape.
    const checks = (plugin.options.def.checks ?? []) as z.core.$ZodCheck<unknown>[];
    this.plugins.set(name, { plugin, options: options.check(...checks).meta({ title, description }) });
  }

  private entry(name: string) {
    const entry = this.plugins.get(name);
    if (entry) return entry;
    const known = [...this.plugins.keys()].join(', ');
    throw new LatentError(
      'UNKNOWN_PLUGIN',
      `No plugin ${quote(name)} is loaded, only ${known}. Load it with --plugin.`,
    );
  }
}
