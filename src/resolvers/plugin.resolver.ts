import { GraphQLJSON } from 'graphql-scalars';
import { Query, Resolver } from 'type-graphql';
import { isEditable } from '../editing/edits.js';
import type { SemanticPlugin } from '../plugins/contract.js';
import { describe } from '../schema/option-types.js';
import { resultType } from '../schema/result-type.js';
import { Service } from '../services/service.js';

type Plugin = Omit<SemanticPlugin, 'options'> &
  SemanticPlugin['capabilities'] & { editable: boolean; options: object };
const Plugin = resultType<Plugin>('Plugin', 'A kind of topic model that this server can fit.', {
  name: [String, 'Its field under `algorithm`.'],
  description: [String, 'What it does.'],
  defaultWeighting: [String, 'The weighting that it uses unless the pipeline names one.'],
  probabilistic: [Boolean, 'Whether its mixtures are probabilities, rather than signed coordinates.'],
  editable: [Boolean, 'Whether `editTopics` takes its models.'],
  options: [GraphQLJSON, 'Its options as a JSON Schema, from which a form can be made.'],
});

@Resolver()
export class PluginResolver extends Service {
  @Query(() => [Plugin], { description: 'The plugins that are loaded.' })
  plugins(): Plugin[] {
    const { registry } = this.app;
    return registry.list().map((plugin) => ({
      ...plugin,
      ...plugin.capabilities,
      editable: isEditable(plugin),
      options: describe(registry.optionsOf(plugin.name)),
    }));
  }
}
