import { useReactiveVar } from '@apollo/client';
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { reachable } from '../../api/client';
import type { Problem } from '../../api/problems';
import { Warning } from '../../components/notices';
import { Box } from '../../components/panel';
import type { Corpus } from '../../shell/catalogue';
import { useStudy } from '../../shell/study';
import { count, listOf, whole } from '../../words/format';
import { IMPORT_CHOICES } from '../../words/glossary';
import { inPlainWords } from '../../words/messages';
import type { Changes, Report } from './preview';

type Unanswered = { corpus: string; lost: Problem; before?: Corpus };
export type Outcome = { corpus: string; report: Report } | Unanswered;

export function describeChanges({ added, updated, removed, unchanged }: Changes, verb?: string): string {
  const others = Object.entries({ changed: updated, removed, 'left as they are': unchanged });
  const parts = others.filter(([, number]) => number > 0).map(([what, number]) => `${whole(number)} ${what}`);
  return `${listOf([[count(added, 'document'), verb, 'added'].filter(Boolean).join(' '), ...parts])}.`;
}

export const Warnings = ({ messages }: { messages: string[] }) =>
  messages.map((message) => <Warning key={message}>{inPlainWords(message)}</Warning>);

function NextSteps({ corpus }: { corpus: string }) {
  const { to } = useAddress();
  return (
    <div className="buttons">
      <Link className="button" to={to('fit', { corpus })}>
        Find the topics
      </Link>
      <Link className="button quiet" to={to('vocabulary', { corpus })}>
        Check the words first
      </Link>
      <Link className="button quiet" to={to('documents', { corpus })}>
        Browse the documents
      </Link>
    </div>
  );
}

/** An import is all or nothing, so the corpus tells what became of one whose answer was lost. This keeps watching it. */
function LostAnswer({ corpus, lost, before }: Unanswered) {
  const now = useStudy().corpora.find(({ name }) => name === corpus);
  const isReachable = useReactiveVar(reachable);
  if (now && now.revision > (before?.revision ?? 0))
    return (
      <Box title="The answer was lost, but the file arrived">
        <p role="status">
          {lost.message} “{corpus}” has changed: it holds {count(now.documentCount, 'document')}, and held{' '}
          {whole(before?.documentCount ?? 0)} before.
        </p>
        <NextSteps corpus={corpus} />
      </Box>
    );
  return (
    <Box title="The import was not confirmed">
      <p role="alert">
        {lost.message}{' '}
        {isReachable ? `So far “${corpus}” is unchanged.` : 'It is not known yet whether the file arrived.'}{' '}
        If it is still being stored, this message will say so when it is done. Otherwise, import it again.
      </p>
    </Box>
  );
}

export function ImportOutcome({ outcome }: { outcome: Outcome }) {
  if ('lost' in outcome) return <LostAnswer {...outcome} />;
  const { corpus, report } = outcome;
  return (
    <Box title={`Imported into “${corpus}”`}>
      <p role="status">{describeChanges(report)}</p>
      {report.files.map(({ format, sheet, columns }, i) => (
        <p className="note" key={i}>
          {[
            IMPORT_CHOICES.format![format],
            sheet && `sheet ${sheet}`,
            columns.text.length > 0 && `text from ${listOf(columns.text)}`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </p>
      ))}
      <Warnings messages={report.warnings} />
      <NextSteps corpus={corpus} />
    </Box>
  );
}
