/** The paragraphs that a reader needs to judge a report, and to make it again. */
import type { TopicModel } from '../../model/topic-model.js';
import { VERSION } from '../../version.js';
import { count, html, type Html } from './html.js';

/** Where a server's model and documents came from. */
export interface Origin {
  readonly corpus: string;
  readonly model: string;
  /** The revisions of the corpus that the model was fitted on, and that the report describes. */
  readonly fitRevision: number;
  readonly revision: number;
  /** The model's settings, with those that only a server knows. */
  readonly settings: object;
}

export function methods(model: TopicModel, described: number, origin?: Origin): Html {
  const { documents, emptyDocuments, terms, tokens, notes } = model.report;
  const { settings } = model;
  return html`<h2>Methods</h2>
    <p>
      ${origin ? `The model “${origin.model}”` : 'The model'} has ${count(model.topicCount)} topics. LatentQL
      ${settings.version} fitted it with the plugin ${model.plugin.name} to ${count(documents)}
      documents${origin && ` of the corpus “${origin.corpus}” at revision ${origin.fitRevision}`}, of which
      ${count(emptyDocuments)} had no term left. The vocabulary has ${count(terms)} terms, which occur
      ${count(Math.round(tokens))} times.
      ${model.data.edited && 'Its topics were edited after the fit. '}LatentQL ${VERSION} made this report
      from the ${count(described)} documents that have topics${origin && ` at revision ${origin.revision}`}.
    </p>
    <p>
      A topic's share is its mean share of those documents, each of which counts once.
      ${model.signed && "This model's coordinates are signed, so a share is a part of a document's squared length. "}Terms
      are ranked by relevance (Sievert and Shirley 2014). Effects and trends are least-squares regressions of
      the shares, with robust errors (HC2, or CR2 with clusters), Satterthwaite's degrees of freedom and an
      allowance for skewed shares. P-values are adjusted for testing every topic by Benjamini and Hochberg's
      method. All intervals are 95% intervals that take the topics as given: they leave out that another seed
      or sample would give somewhat other topics, and they show association, not cause. The bands of the time
      charts take documents as independent.
    </p>
    ${
      notes.length > 0 &&
      html`<ul>
        ${notes.map(({ message }) => html`<li>${message}</li>`)}
      </ul>`
    }
    <p>These are all the settings of the fit, given or chosen:</p>
    <pre>
${JSON.stringify(origin?.settings ?? settings, null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) => list.replace(/\n */g, ' '))}</pre>`;
}
