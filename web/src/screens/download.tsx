import { useState } from 'react';
import { Link } from 'react-router';
import { useAddress } from '../address';
import { download } from '../api/files';
import { ActionButton } from '../components/actions';
import { Input, Tick } from '../components/fields';
import { Box } from '../components/panel';
import { useCorpus, useModel } from '../shell/study';
import { describeTest, reportQuery, useTest } from './compare/test';
import { useLambda, WORDS_SHOWN } from './topics/topic-words';

interface FileProps {
  file: string;
  query?: string[][] | Record<string, string>;
  className?: string;
  children: string;
}

function FileButton({ file, query, ...button }: FileProps) {
  const corpus = useCorpus().name;
  const model = useModel();
  return <ActionButton readOnly run={() => download(corpus, model, file, query)} {...button} />;
}

function Report() {
  const { to } = useAddress();
  const test = useTest();
  const [title, setTitle] = useState('');
  return (
    <Box title="Report">
      <div className="form">
        <p>
          One web page that needs no server: the topics with examples and trends, and a paragraph on the
          method.
        </p>
        <p className="notice">
          {test
            ? `It includes your comparison ${describeTest(test)}.`
            : 'It includes no comparison of groups.'}{' '}
          <Link to={to('compare')}>{test ? 'Change it' : 'Add one'}</Link>.
        </p>
        <Input
          label="Title"
          placeholder="Optional"
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
        <div className="buttons">
          <FileButton
            className="primary"
            file="report.html"
            query={[...reportQuery(test), ...(title.trim() ? [['title', title.trim()]] : [])]}
          >
            Download the report
          </FileButton>
        </div>
      </div>
    </Box>
  );
}

export function Download() {
  const [withText, setWithText] = useState(true);
  const documents = { text: String(withText) };
  const topics = { ranking: 'RELEVANCE', lambda: String(useLambda()), first: String(WORDS_SHOWN) };
  return (
    <div className="pair">
      <Report />
      <div className="stack">
        <Box title="Documents with their topics">
          <p>
            A row for each document: its title, date, tags and metadata, its leading topic, and its weight on
            every topic.
          </p>
          <Tick checked={withText} onChange={() => setWithText(!withText)}>
            With the text
          </Tick>
          <div className="buttons">
            <FileButton file="documents.xlsx" query={documents}>
              Excel
            </FileButton>
            <FileButton file="documents.csv" query={documents}>
              CSV
            </FileButton>
            <FileButton file="documents.parquet" query={documents}>
              Parquet
            </FileButton>
          </div>
        </Box>
        <Box title="The model">
          <p>
            The topics’ words are ranked as on the Topics screen. To save a figure, press “Save figure” under
            it.
          </p>
          <div className="buttons">
            <FileButton file="topics.csv" query={topics}>
              Topics (CSV)
            </FileButton>
            <FileButton file="vocabulary.csv">Vocabulary (CSV)</FileButton>
            <FileButton file="model.latentql">Model file</FileButton>
          </div>
        </Box>
      </div>
    </div>
  );
}
