import { Float, ID, Int } from 'type-graphql';
import { remarkCode } from '../model/report.js';
import { optionType } from './option-types.js';
import { orNull, resultType } from './result-type.js';
import type * as report from '../model/report.js';
import type * as repetition from '../model/repetition.js';

export const FitRemark = resultType<report.Remark>('FitRemark', 'A warning or a note on a fit.', {
  code: [optionType(remarkCode), 'What it is about.'],
  message: [String, 'The same in plain words, with what to do.'],
  topic: [orNull(Int), 'The index of the topic, if it is about one.'],
});

export const FitReport = resultType<report.FitReport & { id: string }>('FitReport', 'What a fit saw.', {
  id: [ID, "A key for a client's cache."],
  documents: [Int, 'The documents that it read.', 'documentCount'],
  emptyDocuments: [
    Int,
    "Those with no term left. They have no topics, and are nobody's neighbours.",
    'emptyDocumentCount',
  ],
  texts: [
    Int,
    'The texts that shaped the topics: the documents without copies, or their passages.',
    'textCount',
  ],
  terms: [Int, 'The size of the vocabulary.', 'termCount'],
  tokens: [Float, 'The occurrences of those terms in those texts.', 'tokenCount'],
  warnings: [[FitRemark], 'Reasons to distrust the model.'],
  notes: [[FitRemark], 'What was chosen for you, or left out.'],
});

export const Boilerplate = resultType<repetition.Boilerplate>(
  'Boilerplate',
  'A sentence or line that many documents repeat before or after their own text.',
  {
    text: [String, 'It, as it was first written.'],
    documentCount: [Int, 'How many documents have it.'],
  },
);
