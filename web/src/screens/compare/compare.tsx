import { Link } from 'react-router';
import { useAddress } from '../../address';
import { useCorpusFields, type MetadataField } from '../../api/corpus-fields';
import { Select, Tick, toggled } from '../../components/fields';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { Effects } from './effects';
import { fieldIn, useTest } from './test';

/** A number with no more values than a rating scale can also be taken as so many groups. */
const MOST_RATINGS = 11;

type Choice = readonly [term: string, words: string];

function choicesOf({ name, type, values }: MetadataField): Choice[] {
  if (type !== 'NUMBER' && type !== 'DATE') return [[name, name]];
  const asGroups: Choice[] =
    type === 'NUMBER' && values.totalCount <= MOST_RATINGS
      ? [[`category(${name})`, `${name}, as groups`]]
      : [];
  return [...asGroups, [name, `${name}, as a slope`]];
}

export function Compare() {
  const { change, to } = useAddress();
  const { answer, tags, fields, isDated } = useCorpusFields();
  const test = useTest();
  const varying = fields.filter(({ values }) => values.totalCount > 1);
  const byTag: Choice[] = tags.length > 0 ? [['tag', 'Tags']] : [];
  const subjects = [
    ...byTag,
    ...varying.flatMap(choicesOf),
    ...(isDated ? [['date', 'Date, as a slope'] as const] : []),
  ];
  const isOther = ([term]: Choice) => fieldIn(term) !== fieldIn(test?.of ?? '');
  const controls = [
    ...byTag,
    ...varying.map(({ name }): Choice => [name, name]),
    ...(isDated ? [['smooth(date)', 'Date (a smooth trend)'] as const] : []),
  ].filter(isOther);
  const levels =
    test?.of === 'tag'
      ? tags
      : fields
          .find(
            ({ name, type }) =>
              (type === 'NUMBER' ? `category(${name})` : type !== 'DATE' && name) === test?.of,
          )
          ?.values.nodes.map(({ value }) => value);

  const compareBy = (of: string) =>
    change({
      of,
      reference: null,
      level: null,
      controls: test?.controls.filter((term) => fieldIn(term) !== fieldIn(of)),
    });
  return (
    <div className="stack">
      <Panel title="The question" answer={answer}>
        {() =>
          subjects.length === 0 ? (
            <Empty>
              The documents have no tags, dates or metadata to compare by.{' '}
              <Link to={to('import')}>Import a file</Link> that has a column for the groups.
            </Empty>
          ) : (
            <div className="form">
              <div className="fields wide">
                <Select
                  label="Compare by"
                  value={test?.of ?? ''}
                  options={[['', 'Choose…'], ...subjects]}
                  onChange={compareBy}
                />
                {test && levels && (
                  <Select
                    label="Against (reference)"
                    value={test.reference ?? ''}
                    options={[['', 'The largest group'], ...levels]}
                    onChange={(reference) => change({ reference, level: null })}
                  />
                )}
                {test && varying.length > 0 && (
                  <Select
                    label="Documents belong together by (clusters)"
                    note="Such as the author, if one wrote many. Otherwise chance looks like a finding."
                    value={test.clusterBy ?? ''}
                    options={[['', 'Nothing: each stands alone'], ...varying.map(({ name }) => name)]}
                    onChange={(clusterBy) => change({ clusterBy })}
                  />
                )}
              </div>
              {test && controls.length > 0 && (
                <fieldset>
                  <legend>Hold equal (controls)</legend>
                  {controls.map(([term, words]) => (
                    <Tick
                      key={term}
                      checked={test.controls.includes(term)}
                      onChange={() => change({ controls: toggled(test.controls, term) })}
                    >
                      {words}
                    </Tick>
                  ))}
                </fieldset>
              )}
            </div>
          )
        }
      </Panel>
      {test ? (
        <Effects test={test} />
      ) : (
        subjects.length > 0 && <Empty>Choose what to compare by, and every topic is tested.</Empty>
      )}
    </div>
  );
}
