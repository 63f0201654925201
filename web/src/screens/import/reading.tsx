/** The controls for how a file is read: one for each option that an error can advise. */
import { Input, Select, Tick, toggled, useTyping } from '../../components/fields';
import { IMPORT_CHOICES, importOptionName } from '../../words/glossary';
import type { Options, Preview } from './preview';

export interface OptionProps {
  options: Options;
  /** An empty value leaves the option to the server. */
  set(option: string, value: string): void;
}

const SINGLE_FIELDS = ['title', 'tags', 'date', 'key', 'url'];
const ENCODINGS = ['utf-8', 'gb18030', 'big5', 'windows-1252', 'utf-16le'];

export function Choice({
  option,
  automatic = 'Automatic',
  options,
  set,
}: OptionProps & { option: string; automatic?: string }) {
  return (
    <Select
      label={importOptionName(option)}
      value={options[option] ?? ''}
      onChange={(value) => set(option, value)}
      options={[['', automatic], ...Object.entries(IMPORT_CHOICES[option]!)]}
    />
  );
}

function Typed({
  option,
  options,
  set,
  ...rest
}: OptionProps & { option: string; note?: string; suggestions?: string[] }) {
  return (
    <Input
      label={importOptionName(option)}
      placeholder="Automatic"
      {...rest}
      {...useTyping(options[option] ?? '', (value) => set(option, value))}
    />
  );
}

/** An option that takes several of `names`, joined by commas. */
function Several({
  option,
  names,
  detected,
  note,
  options,
  set,
}: OptionProps & { option: string; names: string[]; detected: string[]; note: string }) {
  const written = options[option];
  const chosen = written ? names.filter((name) => `,${written},`.includes(`,${name},`)) : detected;
  return (
    <fieldset>
      <legend>
        {importOptionName(option)} <span className="note">{note}</span>
      </legend>
      {names.map((name) => (
        <Tick
          key={name}
          checked={chosen.includes(name)}
          onChange={() => set(option, toggled(chosen, name).join(','))}
        >
          {name}
        </Tick>
      ))}
    </fieldset>
  );
}

export function Columns({ preview, ...props }: OptionProps & { preview: Preview }) {
  const { columns, sheets = [] } = preview;
  const names = [...new Set(Object.values(columns).flat())].sort();
  const sheetNames = sheets.map(({ name }) => name);
  const column = (field: string) => {
    const option = `${field}Column`;
    const value = props.options[option] ?? '';
    const automatic = value ? 'Automatic' : `Automatic: ${columns[field].join(', ') || 'none'}`;
    return (
      <Select
        key={field}
        label={importOptionName(option)}
        value={value}
        onChange={(name) => props.set(option, name)}
        options={[['', automatic], ['none', 'None'], ...names.filter((name) => name !== 'none')]}
      />
    );
  };
  return (
    <>
      {sheets.length > 1 && (
        <Several
          option="sheet"
          names={sheetNames}
          detected={sheetNames.filter((_, i) => sheets[i].used)}
          note="to read"
          {...props}
        />
      )}
      {names.length > 0 && (
        <>
          <Several
            option="textColumn"
            names={names}
            detected={columns.text}
            note="Tick several columns to join them."
            {...props}
          />
          <div className="fields">{SINGLE_FIELDS.map(column)}</div>
        </>
      )}
      {columns.metadata.length > 0 && <p className="note">Kept as metadata: {columns.metadata.join(', ')}</p>}
    </>
  );
}

export function FileOptions(props: OptionProps) {
  return (
    <div className="fields">
      <Choice option="format" {...props} />
      <Typed option="header" note="For a table with no header, as in label,text." {...props} />
      <Typed option="sheet" note="Their names, with commas between." {...props} />
      <Typed option="list" note="Its path, such as data.posts." {...props} />
      <Typed option="encoding" suggestions={ENCODINGS} {...props} />
      <Choice option="badBytes" {...props} />
      <Typed option="delimiter" {...props} />
      <Choice option="quotes" {...props} />
      <Typed option="tagSeparator" {...props} />
      <Choice option="dateOrder" {...props} />
      <Typed option="utcOffset" note="For times without a zone." {...props} />
    </div>
  );
}
