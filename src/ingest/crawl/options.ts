import { z } from 'zod';
import { attempt } from '../../attempt.js';
import { optionGroup } from '../../options.js';
import { badBytesOption, encodingOption } from '../options.js';

function isWebAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, username, password } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password;
}

const phrase = z.string().min(1).max(1000);
const pattern = phrase.refine((source) => attempt(() => new RegExp(source)), 'expected a regular expression');

export const resultRules = optionGroup(
  'ResultRulesInput',
  'How to cut a page of search results into documents: by CSS selectors, or by regular expressions over its HTML. ' +
    'Each title is paired with the snippet that follows it.',
  {
    titleSelector: phrase.optional().describe('The CSS selector of each title, such as "h3".'),
    snippetSelector: phrase.optional().describe('The CSS selector of each snippet, such as ".summary".'),
    titlePattern: pattern.optional().describe('A regular expression whose first group is a title.'),
    snippetPattern: pattern.optional().describe('A regular expression whose first group is a snippet.'),
    nextSelector: phrase.optional().describe('The CSS selector of the link to the next page of results.'),
  },
).refine(({ titleSelector, snippetSelector, titlePattern, snippetPattern }) => {
  const selectors = [titleSelector, snippetSelector].filter(Boolean).length;
  const patterns = [titlePattern, snippetPattern].filter(Boolean).length;
  return (selectors === 2 && patterns === 0) || (selectors === 0 && patterns === 2);
}, 'give titleSelector with snippetSelector, or titlePattern with snippetPattern');

export const crawlOptions = optionGroup('CrawlOptions', 'What to fetch, and how much.', {
  urls: z
    .array(z.string().max(2000).refine(isWebAddress, 'expected an http or https address without a password'))
    .min(1)
    .max(10_000)
    .describe('The feeds or pages to start from.'),
  maxPages: z.int().min(1).max(100_000).default(100).describe('The most addresses to fetch.'),
  maxDepth: z
    .int()
    .min(0)
    .max(100)
    .default(3)
    .describe('How many links to follow from a starting page, within its site. With 0, none.'),
  include: z
    .array(phrase)
    .max(100)
    .default([])
    .describe('Follow only links whose address contains one of these.'),
  exclude: z
    .array(phrase)
    .max(100)
    .default([])
    .describe('Follow no link whose address contains one of these.'),
  fullText: z
    .boolean()
    .default(false)
    .describe("Fetch each feed entry's page, for feeds that give only summaries."),
  results: resultRules.optional().describe('Treat the pages as lists of search results.'),
  delay: z
    .number()
    .min(0)
    .max(600)
    .default(1)
    .describe('Seconds between requests to one host. A longer Crawl-delay in its robots.txt wins.'),
  timeout: z.number().min(0.01).max(600).default(30).describe('Seconds allowed for one response.'),
  maxSeconds: z
    .number()
    .min(0.01)
    .max(86_400)
    .default(3600)
    .describe('Seconds after which the crawl keeps what it has.'),
  maxMegabytes: z
    .number()
    .min(0.001)
    .max(32)
    .default(10)
    .describe('The size of the largest response, unpacked.'),
  encoding: encodingOption,
  badBytes: badBytesOption,
});

export type CrawlOptions = z.output<typeof crawlOptions>;
export type CrawlInput = z.input<typeof crawlOptions>;
export type ResultRules = z.output<typeof resultRules>;
