import { StringTable } from '../string-table.js';
import { wordsIn } from './function-words.js';

/**
 * Model-labelled: English plurals that a stemmer does not bring to their singular. Those that are as often
 * another word, such as "leaves", "lives", "bases", "media" and "data", are left out.
 */
const PAIRS = wordsIn(`
    children:child grandchildren:grandchild schoolchildren:schoolchild feet:foot teeth:tooth geese:goose mice:mouse
    lice:louse oxen:ox wives:wife housewives:housewife midwives:midwife knives:knife wolves:wolf halves:half calves:calf
    shelves:shelf thieves:thief loaves:loaf scarves:scarf elves:elf dwarves:dwarf hooves:hoof selves:self
    analyses:analysis crises:crisis diagnoses:diagnosis hypotheses:hypothesis theses:thesis syntheses:synthesis
    parentheses:parenthesis metastases:metastasis prognoses:prognosis prostheses:prosthesis psychoses:psychosis
    neuroses:neurosis oases:oasis criteria:criterion phenomena:phenomenon automata:automaton ganglia:ganglion
    mitochondria:mitochondrion bacteria:bacterium curricula:curriculum spectra:spectrum strata:stratum maxima:maximum
    minima:minimum optima:optimum millennia:millennium memoranda:memorandum symposia:symposium consortia:consortium
    referenda:referendum equilibria:equilibrium sera:serum ova:ovum corpora:corpus genera:genus schemata:schema
    indices:index matrices:matrix vertices:vertex vortices:vortex appendices:appendix cortices:cortex fungi:fungus
    nuclei:nucleus stimuli:stimulus radii:radius cacti:cactus alumni:alumnus loci:locus foci:focus bacilli:bacillus
    syllabi:syllabus thesauri:thesaurus alveoli:alveolus bronchi:bronchus emboli:embolus thrombi:thrombus
    buses:bus gases:gas quizzes:quiz
  `).map((pair) => pair.split(':'));
const PLURALS = StringTable.of(PAIRS.map(([plural]) => plural));

/** Words that end in "men" and are no compounds of "man". */
const SINGULAR_MEN =
  /^(?:a|o|hy|lu|ra|se|ye|acu|bre|car|sta|xia|abdo|albu|bitu|fora|regi|speci|tianan|turk)men$/;

/** The singular of an irregular English plural. Any other word comes back as it is. */
export function singularOf(word: string): string {
  if (word.endsWith('men') && !SINGULAR_MEN.test(word)) return `${word.slice(0, -2)}an`;
  const pair = PLURALS.get(word);
  return pair < 0 ? word : PAIRS[pair][1];
}
