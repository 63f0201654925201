import { useState } from 'react';
import { graphql, request, type VariablesOf } from '../api/graphql';
import { useAction, useQuery } from '../api/hooks';
import { Field, Form } from '../components/fields';
import { Panel } from '../components/panel';
import { setParameters, useRoute } from '../route';
import { FitTrace } from './fit-trace';

const Plugins = graphql(`
  query Plugins {
    plugins {
      name
      description
      options
    }
  }
`);
const FitModel = graphql(`
  mutation FitModel($input: FitModelInput!) {
    fitModel(input: $input) {
      id
    }
  }
`);

type Input = VariablesOf<typeof FitModel>['input'];
type Rule = NonNullable<Input['stopping']>['rule'];
const RULES: Rule[] = ['RELATIVE_GAIN', 'COST_PERFORMANCE', 'THRESHOLD', 'FIXED'];

/** One option of a plugin, as JSON Schema describes it. */
interface Option {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
}

const optionsOf = (schema: unknown) =>
  Object.entries((schema as { properties: Record<string, Option> }).properties);

function OptionInput({ name, option }: { name: string; option: Option }) {
  const initial =
    option.default === undefined
      ? ''
      : typeof option.default === 'string'
        ? option.default
        : JSON.stringify(option.default);
  if (option.type === 'boolean')
    return <input name={name} type="checkbox" defaultChecked={option.default === true} />;
  if (option.enum)
    return (
      <select name={name} defaultValue={initial}>
        {option.enum.map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    );
  const numeric = option.type === 'integer' || option.type === 'number';
  return (
    <input
      name={name}
      type={numeric ? 'number' : 'text'}
      step={option.type === 'integer' ? 1 : 'any'}
      defaultValue={initial}
      placeholder="automatic"
    />
  );
}

function valueOf({ type }: Option, entry: FormDataEntryValue | null): unknown {
  if (type === 'boolean') return entry !== null;
  if (!entry) return undefined;
  return type === 'string'
    ? entry
    : type === 'integer' || type === 'number'
      ? Number(entry)
      : JSON.parse(String(entry));
}

function FitForm({ corpus }: { corpus: string }) {
  const [chosen, choose] = useState('lda');
  const action = useAction();
  return (
    <Panel title="Fit a model" query={useQuery(Plugins, {})}>
      {({ plugins }) => {
        const plugin = plugins.find(({ name }) => name === chosen)!;
        const options = optionsOf(plugin.options);
        const submit = async (values: FormData) => {
          const given = Object.fromEntries(
            options.map(([name, option]) => [name, valueOf(option, values.get(`option ${name}`))]),
          );
          const algorithm = { [chosen]: given } as Input['algorithm'];
          const stopping = {
            rule: values.get('rule') as Rule,
            maxIterations: Number(values.get('maxIterations')),
          };
          const { fitModel } = await request(FitModel, {
            input: { corpus, name: String(values.get('name')), algorithm, stopping },
          });
          setParameters({ job: fitModel.id });
        };
        return (
          <Form action={action} submit="Fit" onSubmit={submit}>
            <Field label="Plugin" note={plugin.description}>
              <select value={chosen} onChange={({ target }) => choose(target.value)}>
                {plugins.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </Field>
            <div className="fields" key={chosen}>
              <Field label="Name" note="A model of this name gives it up to the new one.">
                <input name="name" required defaultValue={chosen} />
              </Field>
              {options.map(([name, option]) => (
                <Field key={name} label={name} note={option.description?.replaceAll('`', '')}>
                  <OptionInput name={`option ${name}`} option={option} />
                </Field>
              ))}
              <Field label="Stopping rule">
                <select name="rule">
                  {RULES.map((rule) => (
                    <option key={rule}>{rule}</option>
                  ))}
                </select>
              </Field>
              <Field label="Most iterations">
                <input name="maxIterations" type="number" min={1} required defaultValue={1000} />
              </Field>
            </div>
          </Form>
        );
      }}
    </Panel>
  );
}

export function Fit({ corpus }: { corpus: string }) {
  const { job } = useRoute().parameters;
  return (
    <div className="pair">
      <FitForm corpus={corpus} />
      <FitTrace key={job} id={job} />
    </div>
  );
}
