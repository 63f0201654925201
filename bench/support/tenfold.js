import { seededRandom } from 'latentql';

/** Each new post keeps the length of a real one, and draws its words from that post and the next. */
export function tenfold(posts) {
  const random = seededRandom(1);
  const words = posts.map((post) => post.split(/\s+/));
  return Array.from({ length: 10 * posts.length }, (_, i) => {
    const [own, next] = [words[i % posts.length], words[(i + 1) % posts.length]];
    const draw = (from) => from[Math.floor(random() * from.length)];
    return own.map(() => draw(random() < 0.8 ? own : next)).join(' ');
  });
}
