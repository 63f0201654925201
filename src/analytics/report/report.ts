/** What a model found, as one HTML file that loads nothing and runs nothing. */
import { z } from 'zod';
import { topIndices } from '../../math/ranking.js';
import type { Labels } from '../../model/labels.js';
import { parseOptions } from '../../options.js';
import type { DocumentAnalytics } from '../document-analytics.js';
import { effectOptions, isClear, type Effect, type EffectOptions } from '../effects/effects.js';
import type { Trends } from '../effects/trends.js';
import { passageOf } from '../examples.js';
import { suitableInterval } from '../groups.js';
import { TopicAnalytics } from '../topic-analytics.js';
import { bar, intervalFigure, timeFigure } from './figures.js';
import { count, html, percent, points, probability, type Html } from './html.js';
import { methods, type Origin } from './methods.js';
import { STYLE } from './style.js';

const reportOptions = z.strictObject({
  title: z.string().max(500).optional(),
  /** How many examples of each topic. */
  examples: z.int().min(0).max(20).default(2),
  effects: effectOptions.optional(),
});

export type ReportOptions = z.input<typeof reportOptions>;

/** With fewer documents than this in a period, a chart shows mostly noise. */
const PERIOD_DOCUMENTS = 12;
/** A text that has no sentence breaks may give a very long passage. */
const EXAMPLE_CHARACTERS = 1500;

/** `labels` and `origin` are for a server, which keeps them apart from the model. */
export async function htmlReport(
  analytics: DocumentAnalytics,
  options: ReportOptions = {},
  { labels, origin }: { labels?: Labels; origin?: Origin } = {},
): Promise<string> {
  const {
    examples,
    effects,
    title = origin ? `Topics of ${origin.corpus}` : 'Topics',
  } = parseOptions(reportOptions, options, 'report');
  const { collection } = analytics;
  const { model, source } = collection;
  const tested = effects && (await analytics.effects(effects));
  const topics = await TopicAnalytics.of(model, collection.answers);
  const { documents, shares, leading } = await analytics.overall();
  const dates = await source.dates();
  const periods = await analytics.prevalenceOverTime(
    dates,
    suitableInterval(dates, Math.min(100, Math.max(12, documents / PERIOD_DOCUMENTS))),
  );
  const order = topIndices(shares, shares.length);
  const nameOf = (topic: number) => {
    const { label, automaticLabel } = model.topics[topic];
    return html`<a href="#topic-${topic}"
      >${topic}. <bdi>${labels ? (labels[topic] ?? automaticLabel) : label}</bdi></a
    >`;
  };

  const sections: Html[] = [];
  for (const topic of order) {
    const terms = await topics.terms(topic, { ranking: 'RELEVANCE', first: 12 });
    const best = await analytics.representative(topic, examples);
    const quotations: Html[] = [];
    for (const document of await source.documents(best.map(({ row }) => row))) {
      const { text } = await passageOf(collection, document, topic);
      const shown = text.slice(0, EXAMPLE_CHARACTERS).toWellFormed();
      quotations.push(
        html`<blockquote dir="auto">
          ${shown}${shown.length < document.text.trim().length && ' […]'}
          <cite>${document.title || document.key}</cite>
        </blockquote>`,
      );
    }
    sections.push(
      html`<section class="topic" id="topic-${topic}">
        ${periods.length > 1 && timeFigure(periods, topic)}
        <h3>${nameOf(topic)}</h3>
        <p class="note">
          ${percent(shares[topic])} of the documents' content. It leads ${count(leading[topic])} of them.
        </p>
        <p dir="auto">${terms.map(({ term }) => term).join(' · ')}</p>
        ${quotations}
      </section>`,
    );
  }

  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <style>
          ${STYLE}
        </style>
      </head>
      <body>
        <h1 dir="auto">${title}</h1>
        <p>
          ${count(model.topicCount)} topics in ${count(documents)}
          documents${periods.length > 1 && `, from ${periods[0].group} to ${periods.at(-1)!.group}`}.
        </p>
        ${model.report.warnings.map(({ message }) => html`<p class="warning">${message}</p>`)}
        <h2>Overview</h2>
        <table>
          <tr>
            <th>Topic</th>
            <th></th>
            <th class="number">Share of documents</th>
            <th class="number">Documents led</th>
          </tr>
          ${order.map(
            (topic) =>
              html`<tr>
                <td>${nameOf(topic)}</td>
                <td>${bar(shares[topic] / (shares[order[0]] || 1))}</td>
                <td class="number">${percent(shares[topic])}</td>
                <td class="number">${count(leading[topic])}</td>
              </tr>`,
          )}
        </table>
        ${tested && effectsSection(tested, effects, nameOf)}
        ${periods.length > 1 && trendsSection(await analytics.trends(), nameOf)}
        <h2>Topics</h2>
        ${sections} ${methods(model, documents, origin)}
      </body>
    </html>`;
  return page.markup;
}

type Namer = (topic: number) => Html;

function effectsSection(
  effects: readonly Effect[],
  { of, controls = [], clusterBy }: EffectOptions,
  nameOf: Namer,
): Html {
  const [{ documentCount, missingCount, clusterCount }] = effects;
  const tables = [...new Set(effects.map(({ level }) => level))].map((level) => {
    const rows = effects.filter((effect) => effect.level === level).sort((a, b) => b.estimate - a.estimate);
    const heading =
      level === null
        ? `For each step of 1 in ${of}, or each year if it is a date`
        : `${level} against ${rows[0].reference ?? 'its absence'}`;
    return html`<h3 dir="auto">${heading}</h3>
      ${effectsTable(rows, nameOf)}`;
  });
  return html`<h2>Effects of <bdi>${of}</bdi></h2>
    <p>
      ${effects.filter(isClear).length} of ${count(effects.length)} differences have an adjusted p-value under
      0.05, and are drawn in blue. They come from ${count(documentCount)}
      documents${missingCount > 0 && `, without ${count(missingCount)} that lack a value`}${controls.length > 0 && `, with ${controls.join(' and ')} held equal`}.
      ${clusterBy ? `Errors are clustered by ${clusterBy}, in ${count(clusterCount!)} clusters.` : 'Documents are taken as independent. If many share an author or an occasion, the intervals are too narrow.'}
    </p>
    ${tables}`;
}

function trendsSection({ rising, falling }: Trends, nameOf: Namer): Html {
  const clear = [...rising, ...falling.toReversed()];
  return html`<h2>Rising and falling topics</h2>
    ${
      clear.length === 0
        ? html`<p>No topic clearly rises or falls over the whole time.</p>`
        : html`<p>
              The topics with a clear straight-line trend, and their change per
              year.${clear[0].clusterCount !== null && ' Errors are clustered by period.'}
            </p>
            ${effectsTable(clear, nameOf)}`
    }`;
}

function effectsTable(effects: readonly Effect[], nameOf: Namer): Html {
  const reach = Math.max(
    1e-9,
    ...effects.map(({ estimate, low, high }) => Math.max(-(low ?? estimate), high ?? estimate)),
  );
  const row = (effect: Effect) => {
    const { topic, estimate, low, high, adjustedPValue } = effect;
    const numbers = [
      points(estimate, reach),
      low === null ? '' : `${points(low, reach)} to ${points(high!, reach)}`,
      probability(adjustedPValue),
    ];
    return html`<tr>
      <td>${nameOf(topic)}</td>
      <td>${intervalFigure(effect, reach)}</td>
      ${numbers.map((text) => html`<td class="number">${text}</td>`)}
    </tr>`;
  };
  return html`<table>
    <tr>
      <th>Topic</th>
      <th></th>
      ${['Percentage points', '95% interval', 'Adjusted p'].map((name) => html`<th class="number">${name}</th>`)}
    </tr>
    ${effects.map(row)}
  </table>`;
}
