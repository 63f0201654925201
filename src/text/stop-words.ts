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
  know thank thanks think three two use used uses using want wants ain't it'll it'd there'll that'll ll ve
  没 没有 这个 这些 这样 这种 这里 那个 那些 那样 已经 还是 还有 不会 不能 一下 一点 一直 一定 其实 可能 应该 非常 真的 很多
  是否 是不是 有没有 能不能 会不会 能够 需要 必须 不要 不用 不到 只能 觉得 认为 知道 看到 想 请问 进行 成为 起来 下来 下去 出 现在
  之后 之前 之间 以后 以前 后来 最后 最近 目前 刚 刚刚 先 正在 曾经 终于 依然 仍然 总是 往往 经常 再次 里 里面 前 外 前面 后面
  上面 下面 当中 太 挺 蛮 颇 极 稍 仅 未 便 倒 竟 比较 相当 特别 十分 有点 更加 尤其 实在 根本 完全 几乎 到底 究竟 居然 竟然 确实
  也许 或许 大概 似乎 好像 反正 毕竟 原来 本来 有人 东西 事 事情 这是 这家 这位 那种 那位 每个 整个 两个 三个 几个 一位 一家 一篇
  一句 一次 一件 一条 一张 一份 一本 一起 一边 两 种 次 件 位 算 搞 弄 有何 有着
`;

export const builtInStopWords: ReadonlySet<string> = new Set([
  ...english,
  ...chinese,
  ...additions.trim().split(/\s+/),
]);
