/** Filters by tag, date and metadata, which Documents and Search share. Each is a parameter of the address. */
import { useState, type FormEvent } from 'react';
import { useAddress } from '../address';
import { useCorpusFields, type MetadataField } from '../api/corpus-fields';
import type { SchemaType } from '../api/graphql';
import { valuesOf } from './actions';
import { Input, Select, useParameter } from './fields';

const DAY_MS = 86_400_000;
const RELATIONS = { is: 'is', not: 'is not', min: 'is at least', max: 'is at most' };

/** A condition on a field is written RELATION:FIELD:VALUE, with the field's name encoded. */
function parseCondition(written: string) {
  const [relation, name = '', ...value] = written.split(':');
  return {
    relation: relation as keyof typeof RELATIONS,
    name: new URLSearchParams(`=${name}`).get('')!,
    value: value.join(':'),
  };
}

function fieldFilter(written: string): SchemaType<'FieldFilter'> {
  const { relation, name, value } = parseCondition(written);
  const tests = {
    is: { in: [value] },
    not: { notIn: [value] },
    min: { atLeast: value },
    max: { atMost: value },
  };
  return { name, ...tests[relation] };
}

const dayAfter = (day = '') => new Date(Date.parse(day) + DAY_MS).toJSON() ?? undefined;

export function useFilter(): SchemaType<'DocumentFilter'> {
  const { get, all } = useAddress();
  const fields = all('where').map(fieldFilter);
  return {
    tag: get('tag')?.trim() || undefined,
    from: get('from'),
    before: dayAfter(get('to')),
    fields: fields.length > 0 ? fields : undefined,
  };
}

function ConditionForm({ field, onAdd }: { field: MetadataField; onAdd(condition: string): void }) {
  const isOrdered = field.type === 'NUMBER' || field.type === 'DATE';
  const add = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const values = valuesOf(event.currentTarget);
    onAdd(`${values('relation')}:${encodeURIComponent(field.name)}:${values('value')}`);
  };
  return (
    <form className="row" onSubmit={add}>
      <Select
        label="Condition"
        name="relation"
        options={Object.entries(RELATIONS).slice(0, isOrdered ? 4 : 2)}
      />
      <Input label="Value" name="value" required suggestions={field.values.nodes.map(({ value }) => value)} />
      <button className="quiet">Add filter</button>
    </form>
  );
}

export function Filters() {
  const { all, change } = useAddress();
  const { tags, fields, isDated } = useCorpusFields();
  const [chosen, choose] = useState('');
  const tag = useParameter('tag');
  const from = useParameter('from');
  const to = useParameter('to');
  const conditions = all('where');
  const field = fields.find(({ name }) => name === chosen);
  const add = (condition: string) => {
    change({ where: [...new Set([...conditions, condition])] });
    choose('');
  };
  return (
    <>
      <div className="row">
        {(tags.length > 0 || tag.value) && (
          <Input label="Tag" type="search" placeholder="Any" suggestions={tags} {...tag} />
        )}
        {(isDated || from.value) && <Input label="From (UTC)" type="date" {...from} />}
        {(isDated || to.value) && <Input label="To (UTC)" type="date" {...to} />}
        {fields.length > 0 && (
          <Select
            label="Metadata"
            value={chosen}
            onChange={choose}
            options={[['', 'Filter by…'], ...fields.map(({ name }) => name)]}
          />
        )}
      </div>
      {field && <ConditionForm key={field.name} field={field} onAdd={add} />}
      <p className="chips">
        {conditions.map((condition) => {
          const { name, relation, value } = parseCondition(condition);
          const words = `${name} ${RELATIONS[relation]} ${value}`;
          return (
            <button
              key={condition}
              className="chip"
              aria-label={`Remove the filter ${words}`}
              onClick={() => change({ where: conditions.filter((other) => other !== condition) })}
            >
              {words} ×
            </button>
          );
        })}
      </p>
    </>
  );
}
