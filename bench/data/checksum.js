import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dataFolder, readRecords } from '../support/data.js';

/** The number of records and the checksum of each data set, as it was when the published figures were measured. */
export const measuredSets = JSON.parse(readFileSync(new URL('./checksums.json', import.meta.url)));

export const hasSet = (name) => existsSync(`${dataFolder}/${name}.jsonl.gz`);

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/** A checksum of what records say. It ignores their order, their ids, the order of their fields and white space. */
export function checksumOf(records) {
  const tidy = (_, value) => (typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : value);
  const lineOf = (record) => {
    const fields = Object.keys(record).filter((field) => field !== 'id');
    return JSON.stringify(
      fields.sort().map((field) => [field, record[field]]),
      tidy,
    );
  };
  return sha256(records.map(lineOf).sort().join('\n'));
}

/** How the set in the data folder compares with the one that was measured. */
export function verdictOn(name) {
  if (!hasSet(name)) return 'missing';
  const records = readRecords(name);
  const measured = measuredSets[name];
  if (checksumOf(records) === measured.sha256) return 'the records that were measured';
  return `${records.length} records that differ from the ${measured.records} measured, so figures may differ too`;
}
