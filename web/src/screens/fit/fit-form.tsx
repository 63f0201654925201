import { useState } from 'react';
import { useAddress } from '../../address';
import { isUnfinished } from '../../api/jobs';
import { Form, type Values } from '../../components/actions';
import { Input, Select, TextArea } from '../../components/fields';
import { holderOf, useCorpus, useStudy, type Model } from '../../shell/study';
import { FIT_OPTIONS, METHOD_ADVICE, methodName } from '../../words/glossary';
import { LanguageSelect, useCleaning } from '../cleaning/choices';
import { FineSettings } from './fine-settings';
import { submitFit, writeSeeds, type Settings } from './fit-input';

const USUAL_NAME = 'topics';

export function FitForm({ older }: { older?: Model & { settings: Settings } }) {
  const { plugins, encoders, models } = useStudy();
  const { stopWords, languages } = useCleaning();
  const { change } = useAddress();
  const corpus = useCorpus().name;
  const [pluginName, setPluginName] = useState(older?.plugin);
  const [name, setName] = useState(older?.name ?? USUAL_NAME);
  const plugin = plugins.find((other) => other.name === pluginName) ?? plugins[0];
  const settings = older?.settings;
  const leftOut = [...new Set([...(settings?.pipeline?.stopWords ?? []), ...stopWords])];
  const isTaken = holderOf(models, name.trim())?.status === 'SUCCEEDED';
  const isRunning = models.some((model) => model.name === name.trim() && isUnfinished(model));

  const run = (values: Values) => submitFit(values, { corpus, plugin, languages, older });
  return (
    <Form
      submit={older ? 'Refit' : 'Fit'}
      run={run}
      onDone={(model) => change({ job: model.id, model: model.name })}
      obstacle={isRunning && 'A fit under this name is running.'}
    >
      <Select
        label="Method"
        note={METHOD_ADVICE[plugin.name] ?? plugin.description}
        value={plugin.name}
        onChange={setPluginName}
        options={plugins.map((one) => [one.name, methodName(one.name)])}
      />
      <div className="fields">
        <Input
          label={FIT_OPTIONS.topics}
          name="topics"
          type="number"
          min={1}
          placeholder={older ? String(older.topicCount) : 'Chosen for you'}
        />
        <LanguageSelect usual={older ? 'As before' : 'Detect it'} />
      </div>
      {encoders.length > 0 && (
        <Select
          label="Go by meaning too (encoder)"
          name="encoder"
          options={[
            ['', settings?.encoder ? `As before: ${settings.encoder}` : 'No, by words alone'],
            ...encoders,
          ]}
        />
      )}
      <TextArea
        label="Words to leave out (stop words)"
        name="stopWords"
        rows={2}
        defaultValue={leftOut.join(', ')}
        note="With commas between them."
      />
      <TextArea
        label="Topics that you expect (seed topics)"
        name="seeds"
        rows={2}
        defaultValue={writeSeeds(settings?.seedTopics ?? [])}
        placeholder="Schools: teacher, pupil, exam"
        note="One on each line: a name, a colon, and a few of its words. The other topics are free."
      />
      <FineSettings plugin={plugin} settings={settings} />
      <Input
        label="Name"
        name="name"
        required
        value={name}
        onChange={({ target }) => setName(target.value)}
        note={isTaken && 'The new fit takes over this name, and the names of the topics that it finds again.'}
      />
    </Form>
  );
}
