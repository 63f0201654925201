import { stopwords as english } from '@orama/stopwords/english';
import { stopwords as chinese } from '@orama/stopwords/mandarin';

/** Model-labelled: function words and fillers that the maintained lists lack. */
const additions = `
  a able across actually ago almost along already also although always among another anybody anyone anything anyway
  anywhere around away became become becomes behind besides beyond came come comes eg either else elsewhere enough
  especially etc even ever every everybody everyone everything get gets getting go goes going gone got hence however
  ie indeed instead just least less let like likely lot lots made make makes making many maybe much neither never
  nevertheless nobody none nothing now often oh ok okay one ones onto others otherwise per perhaps please pretty
  probably quite rather re really said say says seem seemed seems several since somebody somehow someone something
  sometimes somewhat somewhere soon still sure thereby therefore thing things though throughout thus together toward
  towards unless upon via vs well went whatever whenever whereas wherever whether whoever whose within without yes yet
  ain't it'll it'd there'll that'll ll ve
  没 没有 这个 这些 这样 这种 这里 那个 那些 那样 已经 还是 还有 不会 不能 一下 一点 一直 一定 其实 可能 应该 非常 真的 很多
`;

export const builtInStopWords: ReadonlySet<string> = new Set([
  ...english,
  ...chinese,
  ...additions.trim().split(/\s+/),
]);
