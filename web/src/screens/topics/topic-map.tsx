import { useMemo, type CSSProperties } from 'react';
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { SaveFigure, useWidth } from '../../components/chart';
import { colourOf } from '../../components/colours';
import { percent } from '../../words/format';
import { FONT_SIZE, placeCircles, placeNames } from './map-layout';
import type { TopicSummary } from './topic-summaries';

/** Square pixels for each topic, which a fingertip can hit and a short name can share. */
const ROOM = 3200;

interface Props {
  topics: TopicSummary[];
  /** Those that the search finds. The others fade. */
  found: TopicSummary[];
  chosen?: number;
}

/** Each circle is a link, so a tap, a click and the keyboard all pick the topic itself. */
function Drawing({ topics, found, chosen, width }: Props & { width: number }) {
  const { here } = useAddress();
  const height = Math.max(460, Math.round((ROOM * topics.length) / width));
  const circles = useMemo(() => placeCircles(topics, width, height), [topics, width, height]);
  const bySize = found
    .filter(({ index }) => index !== chosen)
    .toSorted((a, b) => b.documentShare - a.documentShare);
  const names = placeNames(
    [...topics.filter(({ index }) => index === chosen), ...bySize],
    circles,
    width,
    height,
  );
  return (
    <svg
      className="map"
      width={width}
      height={height}
      fontSize={FONT_SIZE}
      fill="currentColor"
      role="group"
      aria-label="Map of the topics"
    >
      {circles.map(({ index, x, y, r }) => {
        const { label, documentShare } = topics[index];
        const isChosen = index === chosen;
        return (
          <Link
            key={index}
            to={here({ topic: index })}
            aria-current={isChosen}
            style={{ opacity: isChosen || found.includes(topics[index]) ? 1 : 0.2 }}
          >
            <title>{`${index}. ${label} (${percent(documentShare)})`}</title>
            <circle
              cx={x}
              cy={y}
              r={r}
              fill={colourOf(index)}
              fillOpacity={isChosen ? 0.75 : 0.35}
              stroke={isChosen ? 'currentColor' : colourOf(index)}
              strokeWidth={isChosen ? 2 : 1}
            />
            <text x={x} y={y} dy="0.35em" textAnchor="middle" fontSize={10}>
              {index}
            </text>
          </Link>
        );
      })}
      {names.map(({ index, text, left, top, width: length }) => (
        <text
          key={index}
          className="name"
          style={{ '--hue': colourOf(index) } as CSSProperties}
          x={left + length / 2}
          y={top + FONT_SIZE - 1}
          textAnchor="middle"
          aria-hidden
        >
          {text}
        </text>
      ))}
    </svg>
  );
}

export function TopicMap(props: Props) {
  const { place, width } = useWidth();
  return (
    <figure>
      <div ref={place}>{width > 0 && <Drawing {...props} width={width} />}</div>
      <figcaption>
        <span className="note">
          Topics that share words lie close. Larger ones hold more of the documents.
        </span>
        <SaveFigure name="Topic map" figure={() => place.current!.firstElementChild!} />
      </figcaption>
    </figure>
  );
}
