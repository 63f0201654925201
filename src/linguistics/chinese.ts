import { jieba } from '../text/jieba.js';
import type { PartOfSpeech } from '../text/parts-of-speech.js';
import { simplify } from '../text/simplify.js';
import { wordTable, type TaggedToken } from './words.js';

/** jieba's tags, which follow ICTCLAS. It gives `x` to words that are not in its dictionary. */
const byTag = wordTable<PartOfSpeech>({
  ADJ: 'a ag b z i',
  ADP: 'p f',
  ADV: 'ad d df dg vd zg',
  CCONJ: 'c',
  INTJ: 'e o',
  NOUN: 'an g j l n ng q s t tg vn x',
  NUM: 'm mg mq',
  PART: 'h k u ud uj uv y',
  AUX: 'ug ul uz',
  PRON: 'r rg rr rz',
  PROPN: 'nr nrfg nrt ns nt nz',
  VERB: 'v vg vi vq',
});

/** Model-labelled: words of the classes that jieba's tags do not tell apart, and common ones that it mistags. */
const byWord = wordTable<PartOfSpeech>({
  AUX: '是 为 会 能 可 可以 可能 能够 应 应该 应当 必须 要 想 愿意 不能 不会 不是 被',
  DET: '这 那 此 该 每 各 某 这个 那个 这些 那些 这种 其他 所有 任何 一些',
  SCONJ: '如果 虽然 尽管 因为 即使 只要 除非 既然',
  ADV: '不太 不大 太 挺 真 也 都 还 没',
  ADP: '于 与 向 从',
  ADJ: '美丽 古老 高兴 文明 好吃 安静 温馨 冷漠 宽敞 明显 优雅 舒服 漂亮 实惠',
  VERB: '明白 上市 爱国 建国 新建 令人 谢谢 入住 张开 安慰 关怀',
  NOUN: `城市 东西 哥哥 外国 大桥 大街 太阳 山区 平原 高原 海洋 湖泊 王国 王朝 朝廷 江湖 英雄 卫星 和尚 太后 小姐 武功
    荣誉 道德 阳光 陆军 雷达 智慧 智能 青春 黄金 高峰 高潮 东北 东南 西北 西南 南北 自治县 自治州 高速公路 罗汉 金融机构
    宝宝 宝贝 安静感 毛巾 马桶 海景 沙发 水槽 青菜 米饭 白菜 洋葱 黄瓜 胡萝卜 石油 长度 温度 高度 周期 任务 许可证 金属
    万人 卢布 顾客 陈列馆 马戏团 上市公司 音乐会 加油站 两国 擂台赛 党组织`,
});

/** The words of a run of Chinese characters. */
export function tagChinese(run: string): TaggedToken[] {
  let end = 0;
  return jieba()
    .tag(simplify(run), true)
    .map(({ word, tag }) => {
      const listed = byWord.get(word) ?? byTag.get(tag) ?? 'X';
      // Alone, a surname or the short name of a province is far more often an ordinary morpheme.
      const partOfSpeech = listed === 'PROPN' && word.length < 2 ? 'NOUN' : listed;
      return {
        start: end,
        end: (end += word.length),
        normal: word,
        lemma: word,
        partOfSpeech,
        chineseTag: tag,
      };
    });
}
