import 'reflect-metadata';
import { Field, ID, InterfaceType } from 'type-graphql';

@InterfaceType({ description: 'Anything that `node(id:)` can fetch.' })
export abstract class Node {
  @Field(() => ID, { description: 'Unique among all entities.' })
  id!: string;
}
