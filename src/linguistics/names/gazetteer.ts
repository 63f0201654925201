/** What the built-in entity rules know about names. The lists are model-labelled. */
import { wordSet, wordTable } from '../words.js';

export type NameType = 'PERSON' | 'PLACE' | 'ORGANIZATION';

const wellKnown = wordTable<NameType>({
  PLACE: `africa america antarctica asia europe north_america south_america latin_america middle_east arctic atlantic
    pacific mediterranean caribbean u.s. us usa u.s.a. uk u.k. ussr soviet_union britain great_britain england scotland
    wales holland korea turkey burma palestine hong_kong tibet siberia alabama alaska arizona arkansas california colorado
    connecticut delaware florida hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts
    michigan minnesota mississippi missouri montana nebraska nevada new_hampshire new_jersey new_mexico north_carolina
    north_dakota ohio oklahoma oregon pennsylvania rhode_island south_carolina south_dakota tennessee texas utah vermont
    virginia washington west_virginia wisconsin wyoming ontario quebec beijing shenzhen guangzhou hangzhou nanjing wuhan
    chengdu delhi new_delhi mumbai bangalore osaka kyoto munich frankfurt hamburg geneva milan venice barcelona manchester
    oxford cambridge edinburgh ottawa montreal boston seattle san_francisco san_diego san_jose dallas houston austin
    atlanta miami philadelphia pittsburgh baltimore cleveland portland las_vegas new_orleans tel_aviv
    非洲 欧洲 亚洲 香港 澳门 莫斯科 石家庄`,
  ORGANIZATION: `adobe airbnb airbus alibaba amazon amd apple at&t audi baidu bbc bloomberg bmw boeing bp bytedance
    chevron chrysler cia cisco citigroup cnn coca-cola congress dell disney ebay eu exxon facebook fbi fda fedex ford
    general_electric general_motors github goldman_sachs google harvard honda hp huawei ibm ikea imf intel jpmorgan
    lenovo linkedin mcdonald mercedes meta microsoft mit motorola mozilla nasa nato nba nestle netflix nfl nhl nike
    nintendo nissan nokia nsa nvidia opec openai oracle paypal pentagon pepsi pfizer qualcomm reuters salesforce samsung
    senate siemens sony spacex spotify stanford starbucks tencent tesla toshiba toyota twitter uber un unesco
    united_nations european_union volkswagen walmart white_house xerox xiaomi yahoo youtube
    阿里巴巴 阿里 腾讯 百度 华为 京东 美团 字节跳动 网易 新浪 搜狐 中兴 比亚迪 携程 淘宝 滴滴 微软 谷歌 亚马逊 英特尔 三星
    索尼 丰田 特斯拉 波音 联合国 欧盟 北约 中共 央行 央视 政协 人大 清华 北大`,
});

let places: Set<string> | undefined;

/** Countries in both languages, and the cities that name time zones, from the CLDR data that Node carries. */
function readPlaces(): Set<string> {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const countries = ['en', 'zh'].flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
    return codes.flatMap((code) => names.of(code) ?? []);
  });
  const cities = Intl.supportedValuesOf('timeZone')
    .filter((zone) => /^(Africa|America|Asia|Australia|Europe)\/[^/]+$/.test(zone))
    .map((zone) => zone.split('/')[1].replaceAll('_', ' '));
  return new Set([...countries, ...cities].map((name) => name.toLowerCase()));
}

/** The type of a well-known name, which is given in lower case. */
export const knownType = (name: string): NameType | undefined =>
  wellKnown.get(name) ?? ((places ??= readPlaces()).has(name) ? 'PLACE' : undefined);

/** Words that tell what the name around them stands for. */
export const headWords = wordTable<NameType>({
  ORGANIZATION: `academy administration agency airlines airways association authority bank board bureau center centre
    church club co co. college commission committee communications company corp corp. corporation council court department
    electronics federation foundation fund gmbh group holdings hospital inc inc. industries institute lab laboratories
    laboratory labs league llc ltd ltd. ministry motors museum organization partners party plc press reserve school
    society systems technologies times union university
    公司 有限公司 总公司 股份公司 集团 集团公司 银行 大学 学院 中学 小学 研究所 研究院 科学院 医院 协会 学会 委员会 基金会
    政府 法院 出版社 电视台 日报 俱乐部 大使馆 议会 队 航空 证券 酒店 饭店 宾馆`,
  PLACE: `airport avenue bay beach bridge canyon city coast county desert gulf harbor island islands lake mount mountain
    mountains ocean park peninsula province republic river road sea square strait street valley
    省 市 县 区 镇 乡 村 州 岛 山 河 湖 路 广场 机场 公园`,
});

export const titles = wordSet(`
  mr mr. mrs mrs. ms ms. miss dr dr. prof prof. professor sir lady lord president senator sen. rep. governor gov. mayor
  minister secretary chancellor chairman ceo judge justice gen. captain king queen prince princess pope rev.
  先生 女士 教授 博士 老师 同志 总统 总理 主席 部长 市长 书记 经理 董事长 记者
`);

export const givenNames = wordSet(`
  aaron abraham adam ahmed alan albert alex alexander ali alice amanda amy andrea andrew andy angela ann anna anne anthony
  arthur barack barbara ben benjamin betty bill bob boris brad brian bruce carl carlos carol catherine charles charlie
  chris christine christopher craig dan daniel dave david deborah dennis diana don donald donna doug douglas ed edward
  elizabeth elon emily emma emmanuel eric frank franklin fred gary george gerald greg hans harry helen henry hillary ian
  isaac ivan jack jacob james jane janet jason jean jeff jeffrey jennifer jeremy jerry jessica jesus jim jimmy joe john
  jon jonathan jose joseph joshua juan julia julie justin karen karl kate keith ken kenneth kevin larry laura linda lisa
  louis margaret maria marie mark martin mary matt matthew michael michelle mike mohammed muhammad nancy nicholas nick
  oliver olivia patricia patrick paul peter phil philip pierre rachel ralph ray raymond rebecca richard rick rob robert
  roger ron ronald roy ruth ryan sam samuel sandra sarah scott sean sharon simon sophie stephen steve steven susan ted
  theodore thomas tim timothy todd tom tony victor vladimir walter warren wayne william winston
`);

export const surnames = new Set(
  '王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖' +
    '石金韦贾夏傅方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤温康施文牛樊葛邢齐乔伍庞颜倪庄聂章鲁' +
    '岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕季裴霍涂苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶牟艾穆迟萧',
);

/** Capitalised words that name no person, place or organisation. */
export const notNames = wordSet(`
  january february march april may june july august september october november december jan feb mar apr jun jul aug sep
  sept oct nov dec monday tuesday wednesday thursday friday saturday sunday i i'm re ok speaker vice prime
  american americans arab asian african british canadian chinese christian democrat democrats english european french
  german indian iraqi iraqis israeli italian japanese jewish korean mexican muslim republican republicans russian spanish
`);
