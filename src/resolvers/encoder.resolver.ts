import { FieldResolver, Query, Resolver, Root } from 'type-graphql';
import type { EncoderIdentity } from '../encoders/contract.js';
import { Model } from '../entities/model.js';
import { resultType } from '../schema/result-type.js';
import { Models } from '../services/models/models.js';
import { Service } from '../services/service.js';

const Encoder = resultType<EncoderIdentity>('Encoder', 'A pretrained model that turns texts into vectors.', {
  name: [String, "What a fit's `encoder` calls it."],
  revision: [String, 'A model takes only the revision that it was fitted with.'],
});

@Resolver(() => Model)
export class EncoderResolver extends Service {
  private readonly models = this.app.use(Models);

  @Query(() => [Encoder], { description: 'The encoders that the operator has loaded.' })
  encoders(): readonly EncoderIdentity[] {
    return this.app.registry.encoders;
  }

  @FieldResolver(() => Encoder, {
    nullable: true,
    description: 'The encoder that it was fitted with, if any.',
  })
  async encoder(@Root() model: Model): Promise<EncoderIdentity | undefined> {
    return model.settings.encoder === undefined ? undefined : (await this.models.load(model)).encoder;
  }
}
