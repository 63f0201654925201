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
  '0': `like alone pay cut want matter matters join share shares hard kind pretty united god yes critic critics leave leaves`,
  '-1': `barely_works dated derivative forced generic mediocre ordinary overlong pricey shallow slow thin uneven`,
  '-2': `amateurish bland bloated buggy cliche cliched cliché clichéd cliches clichés clumsy clunky contrived convoluted
    cramped disjointed drab faulty flat flimsy forgettable formulaic glitchy greasy hackneyed hollow implausible incoherent
    inedible inept insipid lackluster laggy lifeless listless moldy muddled noisy overpriced overrated overwrought plodding
    pointless predictable preachy pretentious repetitive rude self-indulgent shabby shoddy sloppy sluggish smelly soggy
    stale stilted superficial tasteless tedious tepid tiresome trite unconvincing unfunny unhelpful unimaginative
    uninspired uninteresting unoriginal unpleasant unreliable unresponsive unsatisfying vapid :( :-( 😞`,
  '-3': `abysmal atrocious dismal excruciating insufferable rip-off unbearable unusable unwatchable 👎 😡`,
};

/** Model-labelled: phrases that mean something other than their words. Contractions are written out. */
export const idioms = {
  '3': `to_die_for second_to_none out_of_this_world blown_away blew_me_away over_the_moon worth_every_penny top_notch
    above_and_beyond five_stars like_a_charm`,
  '2': `can_not_wait can_not_beat can_not_go_wrong can_not_get_enough can_not_put_it_down could_not_put_it_down
    could_not_ask_for_more hit_the_spot hits_the_spot spot_on a_steal must-have thumbs_up value_for_money`,
  '-2': `to_be_desired let_down let_me_down let_us_down letdown fell_apart falls_apart fell_short falls_short stopped_working
    too_good_to_be_true could_be_better could_have_been_better seen_better_days nothing_special nothing_to_write_home_about
    an_arm_and_a_leg thumbs_down stay_away steer_clear never_again took_forever takes_forever`,
  '-3': `can_not_stand could_not_stand ripped_off rip_off waste_of_money waste_of_time`,
};
