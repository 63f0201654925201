/**
 * GraphQL types for results whose shape the library or a service declares. Only the descriptions are written here: the
 * compiler holds each field's name, kind and nullability to that shape.
 */
import type { GraphQLScalarType } from 'graphql';
import { Field, ObjectType, type ClassType } from 'type-graphql';

class Nullable<Type> {
  constructor(readonly nullable: Type) {}
}

export const orNull = <const Type>(type: Type) => new Nullable(type);

type TypeOfPresent<Value> = [Value] extends [string]
  ? StringConstructor | GraphQLScalarType<string>
  : [Value] extends [number]
    ? GraphQLScalarType<number>
    : [Value] extends [boolean]
      ? BooleanConstructor
      : [Value] extends [ArrayLike<infer Item>]
        ? readonly [TypeOfPresent<Item>]
        : (abstract new (...parameters: never[]) => Value) | GraphQLScalarType;

/** The GraphQL types that can carry a `Value`. */
type TypeOf<Value> =
  | Nullable<TypeOfPresent<NonNullable<Value>>>
  | ([Value] extends [NonNullable<Value>] ? TypeOfPresent<Value> : never);

/** The properties to show, each with its type, its description, and its name in the schema if that is another. */
export type ResultFields<Shape> = {
  readonly [Key in keyof Shape]?: readonly [type: TypeOf<Shape[Key]>, description: string, name?: string];
};

export function resultType<Shape extends object>(
  name: string,
  description: string,
  fields: ResultFields<Shape>,
  Interface?: abstract new () => object,
): ClassType<Shape> {
  const Type = Object.defineProperty(class {}, 'name', { value: name });
  for (const [key, [type, description, name]] of Object.entries(fields) as [
    string,
    [object, string, string?],
  ][]) {
    const nullable = type instanceof Nullable;
    // A simple field has no resolver, and so is read by its name in the schema.
    const options = { description, name, nullable, simple: name === undefined };
    Field(() => (nullable ? type.nullable : type), options)(Type.prototype, key);
  }
  ObjectType({ description, implements: Interface })(Type);
  return Type as ClassType<Shape>;
}
