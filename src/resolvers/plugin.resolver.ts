import { GraphQLJSON } from 'graphql-scalars';
import { Field, ObjectType, Query, Resolver } from 'type-graphql';
import { isEditable } from '../editing/edits.js';
import { describe } from '../schema/option-types.js';
import { Service } from '../services/service.js';

@ObjectType({ description: 'A kind of topic model that this server can fit.' })
class Plugin {
  @Field(() => String, { description: 'Its field under `algorithm`.' })
  name!: string;

  @Field(() => String, { description: 'What it does.' })
  description!: string;

  @Field(() => String, { description: 'The weighting that it uses unless the pipeline names one.' })
  defaultWeighting!: string;

  @Field(() => Boolean, {
    description: 'Whether its mixtures are probabilities, rather than signed coordinates.',
  })
  probabilistic!: boolean;

  @Field(() => Boolean, { description: 'Whether `editTopics` takes its models.' })
  editable!: boolean;

  @Field(() => GraphQLJSON, { description: 'Its options as a JSON Schema, from which a form can be made.' })
  options!: object;
}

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
