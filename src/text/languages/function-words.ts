/** The function words of each language. Stored models name their languages only, so these lists must not change. */
import { createRequire } from 'node:module';
import { builtInStopWords } from '../stop-words.js';

const require = createRequire(import.meta.url);

export const wordsIn = (list: string) => list.trim().split(/\s+/);

/** Each language's code, and the name of its list in the `stopword` package. */
const LISTS = new Map(
  wordsIn(`
    af:afr ar:ara bg:bul bn:ben br:bre ca:cat cs:ces da:dan de:deu el:ell eo:epo es:spa et:est eu:eus fa:fas fi:fin
    fr:fra ga:gle gl:glg gu:guj ha:hau he:heb hi:hin hr:hrv hu:hun hy:hye id:ind it:ita ja:jpn ko:kor ku:kur la:lat
    lt:lit lv:lav mr:mar ms:msa my:mya nb:nob nl:nld no:nob pa:panGu pl:pol pt:porBr ro:ron ru:rus sk:slk sl:slv
    so:som st:sot sv:swe sw:swa th:tha tl:tgl tr:tur uk:ukr ur:urd vi:vie yo:yor zu:zul
  `).map((pair) => pair.split(':') as [string, string]),
);

/** Model-labelled: function words that the lists lack. */
const ADDED: Record<string, string> = {
  en: `dont didnt doesnt isnt arent wasnt werent hasnt havent hadnt cant couldnt shouldnt wouldnt wont mustnt aint im
    ive youre youve youll youd theyre theyve theyll theyd weve hes shes thats whats theres heres whos itll
    could've should've would've might've must've who'd who'll who've what're that'd y'all`,
  ar: `وفي ومن وعلى وإلى وعن وقد وكان وكانت وهو وهي ولا ولم وأن وإن ولكن وما وهذا وهذه والتي والذي وذلك أنه أنها إنه
    بأن لأن يكون تكون يتم ليس أيضا جدا وقال قالت وقالت يمكن عبر فقط`,
  de: `eher fast laut lassen lässt ließ geben gebe gegeben heißt hieß sagen sagten könne könnten müsse müsste solle wolle
    wären sowohl sogar zudem obwohl innerhalb außerhalb trotz derzeit mehrere mehreren meist meisten unserem unseren
    unseres worauf womit wobei jeweils insgesamt eigentlich zuvor zuletzt zumindest nämlich bitte danke bzw usw ca zb dh ua`,
  el: `ή από αυτά αυτή αυτό αυτός αυτοί αυτές αλλά είναι ήταν έχει έχουν ένα ένας μία όμως όπως όταν ότι πολύ της τους
    τις στις στα στους ως μας σας μου σου ενώ μετά κατά επίσης`,
  es: `unos unas este esta esto estos estas esa esos esas aquel aquella aquello ellos ellas ello nosotros nosotras
    vosotros usted ustedes yo les os mis tu tus nuestro nuestra nuestros nuestras suyo suya ante bajo entre hacia
    mediante según tras aunque pues si sino mientras cuales cuál quienes quién cómo dónde cuándo cuánto cuyo cuya
    es son soy eres somos ser sido siendo era eran fue fueron fui sea sean será serán sería fuera está están estoy
    estás estamos estar estaba estaban estuvo esté ha han he has hemos haber hay había habían hubo habrá habría haya
    tiene tienen tengo tenemos tener tenía tuvo hace hacen hacer hizo puede pueden puedo poder podría debe deben va van
    voy vamos dice dijo todo toda todos todas otra otros otras mucho mucha muchos muchas poca pocos algo algún alguna
    algunos algunas alguien nada nadie ningún ninguna cada mismo misma mismos tanto tan tal varios varias menos así
    aquí allí ahí ahora antes después luego entonces siempre nunca aún todavía solo sólo además bien casi tampoco
    vez dos tres gracias`,
  fr: `plus moins très trop peu bien tout tous toute toutes comme si aussi alors ainsi donc car ni puis après avant
    depuis pendant entre vers chez sous contre selon dont quand quoi comment pourquoi parce lorsque puisque elles celui
    celle ceux celles ça là ci autre autres chaque quelque quelques plusieurs certains certaines aucun aucune rien
    encore déjà toujours jamais souvent beaucoup assez non oui fait font peut peuvent pouvoir doit doivent faut va vont
    dit deux trois lors afin dès également cependant aujourd'hui quelqu'un mêmes merci`,
  it: `essere avere fare stato stata stati fatto fa può possono deve molto molti molte poco troppo tutta tutte ogni
    altro altra altri altre alcuni alcune qualche stesso stessa già ancora sempre mai poi dopo prima ora qui così
    però quindi mentre quando senza fra verso oltre solo proprio cosa quel quei quali me te ce ne sì no due tre grazie`,
  ja: `しました します して した され された される ません ました でした ください いた いて ので けど とても たい 的 等 方 為 事`,
  ko: `있다 있는 있고 있어 있어요 있습니다 있었다 없다 없는 없이 한다 하는 하고 했다 합니다 된다 되는 됐다 이다 입니다 수 더 안 못
    잘 한 할 은 는 도 다 위해 대한 통해 너무 정말 매우 같은 때문 내 난`,
  nl: `worden wordt werden zullen zouden kunt konden moeten moest mag mogen willen hadden bent gaat gaan ging komt jij jou
    jouw jullie hen onze welke waar wanneer waarom alle elke ieder ander enkele erg heel zeer even weer nooit vaak
    alleen echt tussen onder tijdens sinds volgens binnen terwijl zoals echter daarom nee twee drie zegt`,
  pt: `pra pro nesse cujo cuja qualquer quase então vou vamos estão sido dum duma`,
  ru: `её ещё всё также который которая которое которые которых которого которой котором которым эта этих этим свой свои
    своих своей своего наш наша наши ваш весь всем очень будут является однако поэтому пока здесь либо около среди
    из-за нам нами ими такие такая таких могут нужно просто почему`,
};

/** Model-labelled: words on the lists that can name a subject. */
const CONTENT: Record<string, string> = {
  ar: 'زيارة قوة لقاء عين شخصا للامم لوكالة اعادة',
  de: `dasein ehrlich ei ernst gott gut gute guter gutes leicht mann mensch menschen mittel offen ordnung recht rechte
    rechten rechter rechtes schlecht startseite suche tat`,
  ko: '팔 일 봐',
  pt: 'apoio área bom boa bons boas conselho custa grupo local nível noite obra poder posição sistema trabalho viagem',
};

export const listedLanguages = [...LISTS.keys()];

/** The words of one of those languages, as the package and the additions spell them. */
export const listOf = (code: string): string[] => [
  ...(require('stopword') as Record<string, string[]>)[LISTS.get(code)!],
  ...(ADDED[code] ? wordsIn(ADDED[code]) : []),
];

/** The function words of a language, normalised as tokens are. The set is empty if it has no list. */
export function functionWords(code: string): ReadonlySet<string> {
  if (code === 'zh') return builtInStopWords;
  if (code === 'en') return new Set([...builtInStopWords, ...wordsIn(ADDED.en)]);
  if (!LISTS.has(code)) return new Set();
  const words = new Set(listOf(code).map((word) => word.normalize('NFKC')));
  for (const word of wordsIn(CONTENT[code] ?? '')) words.delete(word);
  return words;
}
