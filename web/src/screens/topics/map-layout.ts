/** Places circles near the topics' positions so that none hides another, and names as many as have room. */
import { forceCollide, forceSimulation, forceX, forceY } from 'd3-force';
import type { TopicSummary } from './topic-summaries';

export const FONT_SIZE = 12;
/** The circles together cover this share of the map, which leaves room for names. */
const COVER = 0.12;
const SMALLEST_RADIUS = 9;
const LARGEST_RADIUS = 38;
const MARGIN = LARGEST_RADIUS + 6;
/** By d3's own cooling schedule, a simulation is at rest after this many steps. */
const STEPS = 300;
const LONGEST_NAME = 20;

export interface Circle {
  index: number;
  x: number;
  y: number;
  r: number;
}

interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export function placeCircles(topics: TopicSummary[], width: number, height: number): Circle[] {
  const spread = (axis: 'x' | 'y', length: number) => {
    const values = topics.map(({ position }) => position?.[axis] ?? 0);
    const least = Math.min(...values);
    const span = Math.max(...values) - least;
    return values.map((value) => MARGIN + (span ? (value - least) / span : 0.5) * (length - 2 * MARGIN));
  };
  const xs = spread('x', width);
  const ys = spread('y', height);
  const largest = Math.max(...topics.map(({ documentShare }) => documentShare));
  const squaredRadiusOfAll = Math.min((COVER * width * height) / Math.PI, LARGEST_RADIUS ** 2 / largest);
  const circles = topics.map(({ index, documentShare }) => {
    const r = Math.max(SMALLEST_RADIUS, Math.sqrt(squaredRadiusOfAll * documentShare) || 0);
    return { index, x: xs[index], y: ys[index], r };
  });
  // Few topics can afford a gap that a name fits in.
  const gap = clamp((width * height) / topics.length / 600, 2, 18);
  const simulation = forceSimulation(circles)
    .force(
      'x',
      forceX<Circle>(({ index }) => xs[index]),
    )
    .force(
      'y',
      forceY<Circle>(({ index }) => ys[index]),
    )
    .force(
      'collide',
      forceCollide<Circle>(({ r }) => r + gap),
    )
    .stop();
  for (let step = 0; step < STEPS; step++) {
    simulation.tick();
    for (const circle of circles) {
      circle.x = clamp(circle.x, circle.r + 2, width - circle.r - 2);
      circle.y = clamp(circle.y, circle.r + 2, height - circle.r - 2);
    }
  }
  return circles;
}

const ruler = document.createElement('canvas').getContext('2d')!;
ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.documentElement).fontFamily}`;

const overlap = (a: Rectangle, b: Rectangle) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

/** A topic's name, and then shorter forms of it, each without the last of its words. */
function formsOf(label: string): string[] {
  const words = label.split(', ');
  const forms = words.map((_, dropped) => words.slice(0, words.length - dropped).join(', '));
  const fitting = forms.filter((form) => form.length <= LONGEST_NAME);
  return fitting.length > 0 ? fitting : [`${[...label].slice(0, LONGEST_NAME - 1).join('')}…`];
}

/** Names the topics in the order given, each beside its circle where it covers nothing. The first is always named. */
export function placeNames(topics: TopicSummary[], circles: Circle[], mapWidth: number, mapHeight: number) {
  // A name may reach into the corners of a circle's square.
  const taken: Rectangle[] = circles.map(({ x, y, r }) => ({
    left: x - 0.9 * r,
    top: y - 0.9 * r,
    width: 1.8 * r,
    height: 1.8 * r,
  }));
  const height = FONT_SIZE + 2;
  return topics.flatMap(({ index, label }, rank) => {
    const { x, y, r } = circles[index];
    const places = formsOf(label).flatMap((text) => {
      const width = ruler.measureText(text).width + 4;
      const centred = clamp(x - width / 2, 0, mapWidth - width);
      const corners = [
        { left: centred, top: y + r + 1 },
        { left: centred, top: y - r - 1 - height },
        { left: x + r + 1, top: y - height / 2 },
        { left: x - r - 1 - width, top: y - height / 2 },
      ];
      return corners.map((corner) => ({ ...corner, width, height, text, index }));
    });
    const inside = places.filter(
      ({ left, top, width }) =>
        left >= 0 && top >= 0 && left + width <= mapWidth && top + height <= mapHeight,
    );
    const place =
      inside.find((one) => !taken.some((other) => overlap(one, other))) ??
      (rank === 0 ? inside[0] : undefined);
    if (place) taken.push(place);
    return place ?? [];
  });
}
