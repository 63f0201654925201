/** The screens, in the order of a study. The menu and the routes are both made from this list. */
import type { ComponentType } from 'react';
import { Repeats } from '../screens/cleaning/repeats';
import { Vocabulary } from '../screens/cleaning/vocabulary';
import { Compare } from '../screens/compare/compare';
import { Corpora } from '../screens/corpora';
import { WholeDocument } from '../screens/documents/whole-document';
import { Documents } from '../screens/documents/documents';
import { Download } from '../screens/download';
import { Experiments } from '../screens/experiments/experiments';
import { Fit } from '../screens/fit/fit';
import { Import } from '../screens/import/import';
import { Key } from '../screens/key';
import { Mixture } from '../screens/mixture';
import { Models } from '../screens/models';
import { Search } from '../screens/search';
import { Tags } from '../screens/tags/tags';
import { Terms } from '../screens/terms';
import { Topics } from '../screens/topics/topics';
import { Trends } from '../screens/trends/trends';

export interface Screen {
  path: string;
  title: string;
  /** One sentence under the title. */
  purpose?: string;
  needs?: 'corpus' | 'model';
  Content: ComponentType;
}

export const STEPS: { title: string; screens: Screen[] }[] = [
  {
    title: 'Bring text in',
    screens: [
      {
        path: 'corpora',
        title: 'Corpora',
        purpose: 'A corpus is the set of documents that you study.',
        Content: Corpora,
      },
      {
        path: 'import',
        title: 'Import',
        purpose: 'See how a file is read before anything is stored.',
        Content: Import,
      },
      { path: 'documents', title: 'Documents', needs: 'corpus', Content: Documents },
    ],
  },
  {
    title: 'Clean it',
    screens: [
      {
        path: 'vocabulary',
        title: 'Vocabulary',
        purpose: 'The words that a fit will count. Leave out those that say nothing here.',
        needs: 'corpus',
        Content: Vocabulary,
      },
      {
        path: 'repeats',
        title: 'Repeats',
        purpose: 'Copies and repeated lines stay in the corpus, but by default they do not shape a fit.',
        needs: 'corpus',
        Content: Repeats,
      },
    ],
  },
  {
    title: 'Fit a model',
    screens: [
      {
        path: 'fit',
        title: 'Fit',
        purpose: 'Find the topics of the corpus. Nothing needs tuning.',
        needs: 'corpus',
        Content: Fit,
      },
      {
        path: 'experiments',
        title: 'Experiments',
        purpose: 'Fit several models, and see which method and how many topics suit the corpus.',
        needs: 'corpus',
        Content: Experiments,
      },
      {
        path: 'models',
        title: 'Models',
        purpose: 'A refit or an edit takes over a name. The earlier fits are listed under it.',
        needs: 'corpus',
        Content: Models,
      },
    ],
  },
  {
    title: 'Read and correct',
    screens: [{ path: 'topics', title: 'Topics', needs: 'model', Content: Topics }],
  },
  {
    title: 'Test a difference',
    screens: [
      {
        path: 'compare',
        title: 'Compare',
        purpose: 'Do groups of documents differ in their topics by more than chance?',
        needs: 'model',
        Content: Compare,
      },
      {
        path: 'trends',
        title: 'Trends',
        purpose: 'What is new since the fit, and what rises or falls over time.',
        needs: 'model',
        Content: Trends,
      },
    ],
  },
  {
    title: 'Take it away',
    screens: [
      {
        path: 'download',
        title: 'Download',
        purpose: 'Files of this model, under the names that you gave its topics.',
        needs: 'model',
        Content: Download,
      },
    ],
  },
];

export const TOOLS: Screen[] = [
  { path: 'search', title: 'Search', needs: 'model', Content: Search },
  { path: 'terms', title: 'Similar terms', needs: 'model', Content: Terms },
  {
    path: 'mixture',
    title: 'Read a text',
    purpose: 'See the topics of any text (its mixture).',
    needs: 'model',
    Content: Mixture,
  },
  {
    path: 'tags',
    title: 'Tags',
    purpose: 'A tagger learns from the tags that your documents have, and suggests tags for new text.',
    needs: 'corpus',
    Content: Tags,
  },
];

export const SCREENS: Screen[] = [
  ...STEPS.flatMap(({ screens }) => screens),
  ...TOOLS,
  { path: 'document', title: 'Document', needs: 'corpus', Content: WholeDocument },
  { path: 'key', title: 'API key', Content: Key },
];
