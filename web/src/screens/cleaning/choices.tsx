/** The words that the user has left out of a corpus, and its language. The browser keeps them for the next fit. */
import { makeVar, useReactiveVar } from '@apollo/client';

import { Select, toggled } from '../../components/fields';
import { useCorpus } from '../../shell/study';
import { languageName } from '../../words/format';
import { FIT_OPTIONS } from '../../words/glossary';

interface Choices {
  stopWords: string[];
  /** Empty where the languages are to be detected. */
  language: string;
}

const ITEM = 'latentql-cleaning';
const NONE: Choices = { stopWords: [], language: '' };
const LANGUAGES = ['en', 'zh', 'ar', 'nl', 'fr', 'de', 'it', 'ja', 'ko', 'pt', 'ru', 'es', 'th'];

const byCorpus = makeVar<Record<string, Choices>>(JSON.parse(localStorage.getItem(ITEM) ?? '{}'));

export function useCleaning() {
  const { id } = useCorpus();
  const choices = useReactiveVar(byCorpus)[id] ?? NONE;
  const change = (changes: Partial<Choices>) => {
    byCorpus({ ...byCorpus(), [id]: { ...choices, ...changes } });
    localStorage.setItem(ITEM, JSON.stringify(byCorpus()));
  };
  return {
    ...choices,
    languages: choices.language ? [choices.language] : undefined,
    change,
    toggle: (word: string) => change({ stopWords: toggled(choices.stopWords, word) }),
  };
}

export function LeaveOut({ word }: { word: string }) {
  const { stopWords, toggle } = useCleaning();
  return (
    <button
      className="icon"
      aria-label={`Leave out ${word}`}
      title="Leave this word out of the next fit"
      aria-pressed={stopWords.includes(word)}
      onClick={() => toggle(word)}
    >
      ×
    </button>
  );
}

export function LeftOut({ words }: { words: string[] }) {
  const { toggle } = useCleaning();
  return (
    <p className="chips">
      {words.map((word) => (
        <button
          key={word}
          type="button"
          className="chip"
          aria-label={`Bring back ${word}`}
          onClick={() => toggle(word)}
        >
          <s>{word}</s> ↩
        </button>
      ))}
    </p>
  );
}

export function LanguageSelect({ usual }: { usual: string }) {
  const { language, change } = useCleaning();
  const options = LANGUAGES.map((code) => [code, languageName(code)] as const);
  return (
    <Select
      label={FIT_OPTIONS.languages}
      value={language}
      options={[['', usual], ...options]}
      onChange={(code) => change({ language: code })}
    />
  );
}
