// Topic analytics: the time of each query on 20 Newsgroups, and the quality of seed words, warm starts and maps.
//   node bench/analytics.js [speed] [guidance] [maps]
import { guidanceQuality, mapQuality } from './support/analytics-quality.js';
import { querySpeed } from './support/analytics-speed.js';

const parts = { speed: querySpeed, guidance: guidanceQuality, maps: mapQuality };
const asked = process.argv.slice(2).filter((argument) => argument in parts);
for (const part of asked.length > 0 ? asked : Object.keys(parts)) await parts[part]();
