import type { FactKind, Pattern } from './patterns.js';

const WHO = 'PERSON|NAME';
const FIRM = 'ORGANIZATION|NAME';
const POST =
  'ceo|cto|cfo|president|chairman|director|founder|head|manager|professor|secretary|minister|executive|engineer|analyst|researcher|scientist|editor|spokesman|spokeswoman';
const POST_ZH =
  '董事长|总裁|总经理|首席执行官|创始人|主席|总统|总理|部长|校长|院长|教授|经理|工程师|研究员|ceo';
/** In Chinese the rules type fewer names, so any noun phrase may stand for a firm. */
const FIRM_ZH = 'ENTITY|NP';

/** The is-a patterns are Hearst's (1992), and their Chinese counterparts. */
const table: Record<FactKind, Record<string, string[]>> = {
  ATTRIBUTE: {
    age: [
      `subject:${WHO} be|, value:NUM year old`,
      `subject:${WHO} , aged|age value:NUM`,
      'subject:PERSON , value:NUM ,',
      'subject:PERSON ,? 今年|现年? value:NUM 岁',
    ],
    title: [
      `subject:${WHO} ,|be the|a|an? ADJ? value:${POST}`,
      `value:${POST}|${POST_ZH} subject:PERSON`,
      `subject:PERSON 是|担任|出任 * value:${POST_ZH}`,
    ],
  },
  RELATION: {
    'works for': [
      `subject:${WHO} ,|be the|a|an? ADJ? ${POST} of|at the? object:${FIRM}`,
      `subject:${WHO} work for|at the? object:${FIRM}`,
      `object:ORGANIZATION 's|的? ${POST}|${POST_ZH} subject:PERSON`,
      `subject:PERSON 就职于|任职于|供职于 object:${FIRM_ZH}`,
      'subject:PERSON 在 object:ORGANIZATION 工作|任职|上班|任教',
      `subject:PERSON 是|担任|出任|, object:ORGANIZATION 的? ${POST_ZH}`,
    ],
    'located in': [
      'subject:ENTITY ,|be based|headquartered|located in the? object:PLACE|NAME',
      'subject:ENTITY 的? 总部? 位于|坐落于|设在 object:PLACE',
    ],
    'born in': [
      `subject:${WHO} be|, born in object:PLACE|NAME`,
      'subject:PERSON 出生于|生于|出生在 object:PLACE',
      'subject:PERSON 在 object:PLACE 出生',
    ],
  },
  EVENT: {
    acquisition: [
      `buyer:${FIRM} acquire|buy|purchase target:${FIRM}`,
      `target:${FIRM} be acquire|buy|purchase by buyer:${FIRM}`,
      `target:${FIRM_ZH} 被 buyer:${FIRM_ZH} 收购|并购`,
      `buyer:ENTITY 收购|并购 target:${FIRM_ZH}`,
      'buyer:NP 收购|并购 target:ORGANIZATION|NAME',
    ],
    merger: [`party:${FIRM} merge with party:${FIRM}`, 'party:ENTITY 与|和 party:ENTITY 合并'],
    founding: [
      `founder:${WHO}+ founded|co-founded|established the? organization:${FIRM}`,
      `organization:${FIRM} be founded|established * by founder:${WHO}+`,
      `founder:PERSON+ 创办|创立|创建 organization:${FIRM_ZH}`,
      `organization:${FIRM_ZH} 由 founder:PERSON+ 创办|创立|创建`,
    ],
    visit: ['visitor:PERSON visit the? place:PLACE', 'visitor:PERSON * 访问 place:PLACE'],
  },
  IS_A: {
    'is a': [
      'class:NP ,? such as member:NP+',
      'class:NP ,? including|especially member:NP+',
      'member:NP+ ,? and|or other class:NP',
      'member:NP is|are a kind|type|form of class:NP',
      'member:ENTITY is a|an class:NP',
      'member:NP+ 等 class:NP',
      'member:NP 是 一种|一类|一家 class:NP',
      'class:NP ,? 例如|比如|包括 member:NP+',
    ],
  },
};

export const builtInPatterns: readonly Pattern[] = Object.entries(table).flatMap(([kind, named]) =>
  Object.entries(named).flatMap(([name, patterns]) =>
    patterns.map((pattern) => ({ kind: kind as FactKind, name, pattern })),
  ),
);
