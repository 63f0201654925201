/** Model-labelled: words of appraisal that AFINN, which was made for short posts, lacks or scores otherwise. */
export const englishWords = {
  '3': `dazzling electrifying enthralling exemplary first-rate gripping hilarious immaculate impeccable magnificent
    masterful mesmerizing must-see phenomenal riveting spellbinding sublime superlative top-notch unforgettable 👍 ❤ 😍`,
  '2': `absorbing affecting affordable assured astute believable captivating compelling convenient cozy crisp deft
    delectable dependable durable efficient eloquent endearing engaging engrossing enjoyable entertaining evocative
    exquisite flavorful fluent gem graceful heartwarming imaginative ingenious insightful intriguing intuitive inventive
    likable lyrical memorable moving nuanced poignant polished punctual refreshing refreshingly reliable resonant
    responsive rewarding satisfying seamless skillful skillfully sleek spacious spotless sturdy stylish subtle tasty
    thought-provoking touching uplifting user-friendly vivid well-acted well-crafted well-made well-written witty worthwhile
    :) :-) 😀 😊`,
  '1': `decent gentle handy intimate lively neat prompt quick tidy`,
  '0': `like alone pay cut want matter matters join share shares hard kind pretty united god yes`,
  '-1': `barely_works dated derivative forced generic mediocre ordinary overlong pricey shallow slow thin uneven`,
  '-2': `amateurish bland bloated buggy cliche cliched cliché clichéd cliches clichés clumsy clunky contrived convoluted
    cramped disjointed drab faulty flat flimsy forgettable formulaic glitchy greasy hackneyed hollow implausible incoherent
    inedible inept insipid lackluster laggy lifeless listless moldy muddled noisy overpriced overrated overwrought plodding
    pointless predictable preachy pretentious repetitive rude self-indulgent shabby shoddy sloppy sluggish smelly soggy
    stale stilted superficial tasteless tedious tepid tiresome trite unconvincing unfunny unhelpful unimaginative
    uninspired uninteresting unoriginal unpleasant unreliable unresponsive unsatisfying vapid :( :-( 😞`,
  '-3': `abysmal atrocious dismal excruciating insufferable rip-off unbearable unusable unwatchable 👎 😡`,
};
