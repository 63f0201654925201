// Says of each data set whether the data folder has it, and whether it holds the records that were measured.
import { measuredSets, verdictOn } from './checksum.js';

for (const name of Object.keys(measuredSets)) console.log(`${name}: ${verdictOn(name)}`);
