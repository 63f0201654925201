import { Input, Select, Tick } from '../../components/fields';
import type { Plugin } from '../../shell/study';
import { capitalised, spelledOut } from '../../words/format';
import { FIT_OPTIONS, STOPPING_RULES } from '../../words/glossary';
import { inPlainWords } from '../../words/messages';
import { optionsOf, type Option, type Settings } from './fit-input';

/** A control for any plugin's option, made from its JSON Schema. Left empty, the option keeps its `usual` value. */
function OptionField({ name, option, usual }: { name: string; option: Option; usual: unknown }) {
  const props = {
    label: capitalised(spelledOut(name)),
    name: `option ${name}`,
    note: inPlainWords(option.description ?? ''),
  };
  const choices = option.type === 'boolean' ? ['true', 'false'] : option.enum;
  const inWords = (value: unknown) =>
    ({ true: 'Yes', false: 'No' })[String(value)] ?? capitalised(spelledOut(String(value)));
  if (choices)
    return (
      <Select
        {...props}
        options={[
          ['', usual === undefined ? 'Automatic' : `As it is: ${inWords(usual)}`],
          ...choices.map((value) => [value, inWords(value)] as const),
        ]}
      />
    );
  const isNumber = option.type === 'integer' || option.type === 'number';
  return (
    <Input
      {...props}
      type={isNumber ? 'number' : 'text'}
      step={option.type === 'integer' ? 1 : 'any'}
      placeholder={usual === undefined ? 'Automatic' : JSON.stringify(usual)}
    />
  );
}

/** What few people need to change. */
export function FineSettings({ plugin, settings }: { plugin: Plugin; settings?: Settings }) {
  return (
    <details>
      <summary>More settings</summary>
      <div className="form">
        <div className="fields" key={plugin.name}>
          {optionsOf(plugin).map(([name, option]) => (
            <OptionField
              key={name}
              name={name}
              option={option}
              usual={settings?.algorithm[plugin.name]?.[name] ?? option.default}
            />
          ))}
        </div>
        <div className="fields">
          <Select
            label="Stop when"
            name="rule"
            options={Object.entries(STOPPING_RULES)}
            defaultValue={settings?.stopping?.rule ?? undefined}
          />
          <Input
            label={FIT_OPTIONS.maxIterations}
            name="maxIterations"
            type="number"
            min={1}
            placeholder="Automatic"
            defaultValue={settings?.stopping?.maxIterations ?? ''}
          />
          <Input
            label={FIT_OPTIONS.sampleSize}
            name="sampleSize"
            type="number"
            min={1}
            placeholder={String(settings?.sampleSize ?? 'All documents')}
          />
          <Input
            label={FIT_OPTIONS.passageWords}
            name="passageWords"
            type="number"
            min={0}
            placeholder={String(settings?.passageWords ?? 'Automatic')}
            note="Long documents are cut. With 0 they stay whole."
          />
        </div>
        <Tick name="keepCopies" defaultChecked={Boolean(settings?.keepCopies)}>
          {FIT_OPTIONS.keepCopies}
        </Tick>
        <Tick name="keepBoilerplate" defaultChecked={Boolean(settings?.keepBoilerplate)}>
          {FIT_OPTIONS.keepBoilerplate} (boilerplate)
        </Tick>
      </div>
    </details>
  );
}
