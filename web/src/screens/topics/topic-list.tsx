import { Link } from 'react-router';
import { useAddress } from '../../address';
import { saveTable } from '../../api/files';
import { Swatch } from '../../components/links';
import { Empty } from '../../components/notices';
import { Table, useOrder } from '../../components/table';
import { percent, whole } from '../../words/format';
import { ownTerms, type TopicSummary } from './topic-summaries';

const COLUMNS = {
  index: { title: 'No.' },
  label: { title: 'Topic' },
  documentShare: { title: 'Share', numeric: true },
  leadingDocumentCount: { title: 'Leads', numeric: true },
};

export function TopicList({ topics, chosen }: { topics: TopicSummary[]; chosen?: number }) {
  const { here } = useAddress();
  const { order, descending, headings } = useOrder(COLUMNS, 'documentShare');
  const compare = (a: TopicSummary, b: TopicSummary) =>
    order === 'label' ? a.label.localeCompare(b.label) : a[order] - b[order];
  const sorted = topics.toSorted((a, b) => (descending ? compare(b, a) : compare(a, b)));
  const rows = () =>
    sorted.map(({ index, label, documentShare, leadingDocumentCount, terms }) => ({
      topic: index,
      label,
      share: documentShare,
      leads: leadingDocumentCount,
      words: ownTerms(terms)
        .map(({ term }) => term)
        .join(', '),
    }));
  if (topics.length === 0) return <Empty>No topic has this among its leading words.</Empty>;
  return (
    <>
      <Table label="Topics" className="topics" head={headings}>
        {sorted.map(({ index, label, documentShare, leadingDocumentCount }) => (
          <tr key={index}>
            <td className="note">
              <Swatch index={index} /> {index}
            </td>
            <th scope="row">
              <Link to={here({ topic: index })} aria-current={index === chosen}>
                {label}
              </Link>
            </th>
            <td className="number">{percent(documentShare)}</td>
            <td className="number">{whole(leadingDocumentCount)}</td>
          </tr>
        ))}
      </Table>
      <div className="caption">
        <span className="note">
          Share is a topic’s mean part of a document. It leads those in which it is the largest.
        </span>
        <button className="link note" onClick={() => saveTable('Topics', rows())}>
          Save table
        </button>
      </div>
    </>
  );
}
