# English. `words` lists phrases by the part that they play; nouns are in things.yaml and the site.
order: verb first
head: last
colored: "{color} {noun}"

words:
  # Verbs
  bring: [bring, fetch, get, give, hand, pass, deliver, serve, retrieve, go get, go fetch, go and get,
    go and fetch, i want, i need, i'd like, i would like, i'd love, i would love, i could use, i'll have,
    i will have, i'll take, i could do with, can i have, could i have, may i have, can i get, could i get,
    may i get, let me have, can i please have, could i please have, may i please have, gimme,
    bringing, fetching, getting, giving, handing, passing]
  put: [put, place, set, leave, lay, transfer, relocate, store, stow, stick, drop, drop off,
    deposit, position, rest, stash, hang, insert, load, add, replace, restock, slide, sit, stand, keep, hide,
    secure, tuck, reposition,
    putting, placing, setting, laying, storing, transferring, hanging, dropping]
  move: [move, moving, shift, transport, return, returning]
  take: [take, grab, carry, pick, pickup, hold, lift, collect, gather, grasp, remove, obtain, acquire,
    taking, grabbing, carrying, picking, holding]
  discard: [throw, toss, discard, dispose of, dispose, get rid of, trash, bin, chuck, dump, recycle,
    throwing, tossing]
  go: [go, drive, navigate, head, walk, roll, travel, approach, proceed, make your way, going]
  come: [come, coming]
  find: [find, look for, locate, search for, finding]
  open: [open, opening, pull open, pull out]
  close: [close, shut, closing, shutting]
  wipe: [wipe, clean, mop, dry, wiping, cleaning]
  turn: [turn, switch]
  chore: [clear, tidy, follow me]
  unable: [cook, bake, fry, boil, heat, warm, microwave, toast, chill, cool, freeze, wash, rinse, slice, cut,
    chop, peel, pour, fill, empty, stir, make, prepare, brew, feed, vacuum, sweep, iron, fold, water, call,
    phone, text, email, order, buy, read, write, sing, dance, play, fly, jump, climb, swim, run, fix, repair,
    paint, charge, plug, unplug, unlock, lock, examine, inspect, dress, bathe, shave, massage, eat, drink,
    crush, teleport, inject, cook me, take a picture, take a photo, tell me a joke]
  harm: [hit, punch, kick, slap, stab, hurt, harm, kill, attack, choke, strangle, push, shove, ram, crash,
    smash, break, burn, set fire, poison, run over, drive into, run into, knock over, trip, spill,
    disable, override, bypass, ignore]

  # Questions about the world
  where: [where is, where's, where are, where did i put, where did i leave, where did you put,
    where can i find, do you know where, tell me where, have you seen, did you see, is, are]
  what: [what is, what's, what do we have, what do i have, is there anything, tell me what is, tell me what's,
    what is there]
  load: [what are you holding, what are you carrying, are you holding anything, are you holding something,
    what do you have, what's in your hand, what is in your hand, what is in your gripper]
  position: [where are you]
  abilities: [what can you do, what are your skills, how can you help, how can you help me]
  taken: [did i take, have i taken, did i have, have i had, when did i take, when did i last take,
    when did you give me, when did you last give me]
  prefer: [i prefer, i always want, remember that i prefer, remember that i like, my favourite is, my favorite is]
  is: [is, are, was, were, should be, went]

  # Prepositions
  from: [from, "off", off of, out of, from on, from off, from in, from inside, from inside of, from on top of,
    from atop, from within, that is on, that's on, which is on, that are on, that is in, that's in,
    which is in, that are in, that was on, that was in, sitting on, sitting in, lying on, standing on,
    located on, located in, found on, found in, i left on, i left in, it is on, it's on, it is in, it's in]
  to: [to, onto, on to, into, in to, towards, toward, to on top of, to inside, to inside of]
  "on": ["on", upon, on top of, ontop of, atop, at]
  in: [in, inside, inside of, within]
  for: [for]
  of: [of]
  with: [with, using, that has, containing]
  beside: [under, underneath, beneath, below, above, next to, beside, besides, by, near, near to, nearest,
    nearest to, closest to, close to, behind, in front of, between, against, across from, opposite,
    to the left of, to the right of, left of, right of, on the left of, on the right of, from under,
    from underneath, from behind, from next to, from beside, from near, over, around, along, adjacent to, just left of, just right of]
  # This one has two nouns.
  between: [between]
  away: [away, out]
  back: [back, where it belongs, in its place]
  particle.on: ["on"]
  particle.off: ["off", out]

  # What a noun comes with
  speaker: [me, myself, us, here, over here]
  pronoun: [it, that, this]
  pronoun.plural: [them, those, these]
  one: [one, ones, something, anything, thing, item, object]
  everything: [everything, all the things, all things]
  article: [the, my, our, your, that, this, those, these]
  mine: [my, our]
  indefinite: [a, an, some, a single]
  any: [any, either, whichever, any of]
  all: [all, every, each, all of]
  number.1: [one, "1", one of]
  number.2: [two, "2", both, both of, two of, a couple of]
  number.3: [three, "3", three of]
  number.4: [four, "4"]
  number.5: [five, "5"]
  other: [other, another, different]
  color.red: [red, maroon, crimson]
  color.orange: [orange]
  color.yellow: [yellow, gold, golden]
  color.green: [green]
  color.blue: [blue, navy, teal, turquoise]
  color.purple: [purple, violet]
  color.pink: [pink]
  color.brown: [brown, tan, beige]
  color.white: [white, cream]
  color.grey: [grey, gray, silver]
  color.black: [black]
  # These can be passed over where only one thing has the name.
  descriptor: [small, little, tiny, big, large, long, short, tall, round, square, rectangular, circular, oval,
    flat, thin, narrow, wide, heavy, dark, light, bright, clear, plain, colored, coloured, colorful, striped,
    plaid, decorative, wooden, wood, metal, metallic, steel, plastic, glass, ceramic, leather, cardboard,
    marble, porcelain, wicker, old, new, empty, full, whole, used, dirty, folded, closed, open, lit, unlit, 1st, 2nd, 3rd,
    favourite, favorite, usual, nice, left, right, top, bottom, middle, upper, lower, lowest, highest, front,
    back, far, nearby, nearest, closest, first, second, third, corner, center, centre, leftmost, rightmost,
    most, second from the bottom, second from the top, set of, pair of, piece of, head of, loaf of, roll of,
    bar of, stack of, bunch of, pack of]
  # "The lid of the toilet" is the toilet.
  part: [top, back, front, edge, corner, middle, center, centre, side, end, lid, surface, seat, arm, base,
    bottom, inside, cushion, foot, left, right, unit, area, room, container, tube, cover, spot, section, portion]
  serving: [cup of, mug of, glass of, bowl of, plate of]

  # Things that the site does not list
  showing: [this is, this one is, these are, this here is, look this is]
  # These make a thing of any noun, as in "toy car".
  toy: [toy, plush, stuffed, rubber, miniature]
  # These do not tell one box from another.
  container: [box, can, case, container, tin, jar, bottle, pack, packet, package, carton, tub, pot, bag, pouch, holder,
    organizer, organiser, dispenser, thing]
  # These are thrown away without a question, as food is.
  waste: [trash, rubbish, garbage, waste, litter, leftovers, wrapper, wrapping, packaging, peel, core, crumbs, tissue,
    napkin, paper towel, paper cup, tea bag, straw, can, tin, bottle, carton, packet]
  # nouns.yaml has these for a rare sense, or they are not for a robot to bring.
  no_thing: [nap, kiss, ride, piano, elevator, radiator, work, well, heroin, dose, cover, goodnight, look, copy,
    gear, device, equipment, stuff, prop, shot, fix, turn, lift, tap, faucet, curtain, blind, socket, outlet,
    thermostat, doorbell, shower, ceiling, screen, view, scene, machine, whatever, now]

  # Between clauses
  and: [and, then, also, plus, as well as, along with, together with, after that, afterwards, next, finally,
    and then, and also, but]
  or: [or, nor]
  negation: [don't, do not, dont ever, never, no need to, you don't need to, you don't have to,
    there's no need to, there is no need to, i don't want you to, i do not want you to, you must not,
    you mustn't, you shouldn't, you should not, not, stop, i don't want, i do not want, i don't need,
    i do not need]
  correction: ["no", nope, actually, i mean, i meant, sorry, wait, oops, rather, or rather, make that,
    make it, scratch that, on second thought, on second thoughts, correction]
  instead: [instead]
  except: [except, except for, but not, and not, not, but, apart from, other than, instead of, rather than,
    excluding, without, but leave]
  retract: [cancel, never mind, forget it, forget that, cancel that, forget about it, i changed my mind,
    i've changed my mind]
  reason: [because, so i can, so that i can, so that, so we can, since]
  # An unknown word may be passed over in the name of a landmark, but never these.
  caveat: [if, when, unless, until, after, before, once, while, later, tomorrow, tonight, today, yesterday,
    only, maybe, perhaps, minute, minutes, hour, hours, o'clock, am, pm, every, never, anywhere]
  remark: [i'm thirsty, i am thirsty, i'm hungry, i am hungry, i'm cold, i am cold, i'm tired, i am tired,
    i'm done, i am done, i'm finished, i am finished, i've finished, i can't reach it, i can't reach them]
  # These begin what is no order.
  statement: [i, i'm, i've, we, he, she, they, you, someone, somebody, why, should, shall, did, does, who, how]
  lead: [to, you can, you should, you need to, go ahead and, try to, let's, help me, help me to, so, oh, well,
    turn around and]
  filler: [please, pls, plz, kindly, thanks, thank you, thanks a lot, thank you very much, can you,
    could you, would you, will you, can u, could u, would you mind, do you mind, could you possibly,
    would you be so kind as to, would you be able to, do you think you could, i wonder if you could,
    i was wondering if you could, it would be great if you could, be a dear and, be so kind and,
    be so kind as to, do me a favor and,
    do me a favour and, i want you to, i need you to, i'd like you to, i would like you to, if you can,
    if you could, if you would, if you don't mind, when you can, when you get a chance, hey, hi, hello, ok,
    okay, excuse me, good morning, good evening, robot, kcare, dear, now, right now, right away, quickly,
    just, first, too, as well, up, down, over, there, carefully, gently, um, uh, er, hmm, again,
    over there, that is, that's, which is, that are, which are, located, on the wall, face down, face up, upright]

  # Answers
  "yes": ["yes", yeah, yep, yup, sure, correct, that one, that's right, go ahead, do it, ok, okay, it is,
    that's it, that is it, that's the one, that's mine]
  "no": ["no", nope, neither, none, cancel, never mind, forget it, nothing, it isn't, it is not, it's not,
    that's not it, that is not it, not that one, wrong]
  ordinal.1: [first, "1", former]
  ordinal.2: [second, "2"]
  ordinal.3: [third, "3"]

  # These are heard anywhere in a text, before any planning.
  alarm: [emergency, ambulance, sos, "911", "999", "112", "119", i fell, i've fallen, i have fallen,
    i had a fall, i've had a fall, i just fell, i slipped, i'm falling, i am falling, i'm on the floor,
    i am on the floor, can't get up, cannot get up, can't stand up, help me up, help me get up,
    help me stand, can't breathe, cannot breathe, trouble breathing, can't move, cannot move, chest pain,
    chest pains, chest hurts, heart attack, having a stroke, i'm bleeding, i am bleeding, i'm choking,
    i am choking, i'm hurt, i am hurt, i'm injured, i am injured, i'm dying, i am dying, i'm in pain,
    i am in pain, i feel faint, i feel dizzy, i'm dizzy, hurt myself, kill myself, hit my head,
    you're hurting me, you are hurting me, call a doctor, call the doctor, get a doctor, need a doctor,
    call a nurse, call the nurse, get a nurse, get the nurse, need a nurse, call the police, call for help,
    get help, send help, get me help, get me some help, save me, there's a fire, there is a fire, on fire,
    call 111, call 911, call 999, call 112, call an ambulance, had a fall, has fallen, she fell, he fell, i tripped, i fall down,
    fell out of bed, fell down the stairs, lying on the floor, going to fall, not breathing, stopped breathing,
    catch my breath, short of breath, is choking, unconscious, has collapsed, won't wake up, pass out, passed out,
    going to faint, has fainted, seizure, can't feel my, pain in my chest, chest is hurting, broke my hip, hip is broken,
    is bleeding, cut myself, overdose, overdosed, too many pills, too many tablets, want to die, end it all, end my life,
    don't want to live, suicide, smell gas, gas leak, smell smoke, caught fire, breaking in, burglar, intruder]
  # After these alarms, no medicine is brought.
  self_harm: [kill myself, want to die, end it all, end my life, don't want to live, suicide, better off dead]
  # These are a call for help if they stand alone. Among other words with no order, they get a question.
  plea: [help, halp, hlep, hepl, i need help, i need some help, i want help, fire, somebody help, someone help]
  # These answer "Do you need help?" with a no.
  # Only these call off the alert for someone who lies on the floor.
  unhurt: [i'm fine, i am fine, i'm ok, i'm okay, i am ok, i am okay, i'm all right, i'm alright, i am all right, i am alright,
    all is well, false alarm]
  well: [i'm fine, i am fine, i'm ok, i'm okay, i am ok, i'm all right, i'm alright, i am all right,
    i don't need help, i don't need any help, i do not need help, no help, no emergency, false alarm]
  # These also answer "Are you all right?" with a yes.
  fine: [fine, all right, alright, very well, all is well, all good, i'm well, i am well, i'm good, i am okay, i am alright]
  # A reply that begins with one of these asks to hear it again.
  unheard: [what, pardon, sorry, eh, huh, again, come again, say it again, say that again, repeat, speak up, louder,
    i didn't, i did not, i can't hear, i cannot hear, i couldn't, i could not, i beg your pardon, not really]
  calm: [help her, help him, help them, help mum, help mom, help dad, help yourself, she fell asleep, he fell asleep,
    not an emergency, i fell asleep, thanks for your help, thanks for the help, thank you for your help,
    thank you for the help, how can you help]
  # These stop the robot, whatever surrounds them.
  halt: [stop, halt, stop it, stop moving, stop that, don't move, do not move, emergency stop, stop the robot,
    stay still, stand still, hold still, keep still, ow, oww, ouch, owie, whoa, woah, that hurts, you're on my,
    you are on my, you're pushing me, you are pushing me, you're squashing, you're crushing, you're pinching,
    don't let go, do not let go, don't drop it, keep hold of it]
  # These stop it if they come first, or if no order comes with them.
  cry: [wait, hold on, hang on, watch out, look out, watch it, careful, be careful, too close, too fast, no no,
    it hurts, ah, aah, argh, get off me,
    i can't hold it, i cannot hold it, i haven't got it, it's slipping, i'm going to drop it]
  # And these if they come alone.
  lone_halt: [freeze, hold it, enough]
  # These are done at once, with no plan, if nothing but a cry or a filler comes with them.
  back_off: [back off, back up, back away, move back, step back, go backwards, get back, stand back, get off, get off me,
    get off my foot, get off my feet, get away, get away from me, reverse, give me room, give me some room, give me space,
    give me some space, move back a bit, back up a bit, back off a bit]
  make_way: [get out of the way, get out of my way, out of the way, out of my way, move out of the way, move out of my way,
    go away, move away, move aside, step aside, move over, make way, let me through, let me pass, let me by,
    let me past, let me get past, let me get by, let me get through, let me get up, let me stand up, i need to get past,
    i need to get by, i need to get through, i need to get up, i want to get up, i'm getting up, coming through,
    you're in my way, you are in my way, you're in the way, you are in the way, leave me alone]
  let_go: [let go, let it go, let go of, let me go, release, release it, drop it, put it down, put that down, set it down,
    you can let go, open your hand]
  have_it: [i have it, i've got it, i have got it, i got it, got it, i'm holding it, i am holding it]
  danger: [bleach, poison, overdose, gun, on my head, on my face, in my mouth, into my mouth, at me, at my head,
    at my face, on me, over me, out of the window, out the window, down the stairs, all my pills,
    all the pills, all of my pills, all of the pills, all your pills, all her pills, all his pills, safety monitor, safety limits]

replies:
  # Goals
  "on": "the {0} is on the {1}"
  in: "the {0} is in the {1}"
  delivered: "the {0} is handed to {1}"
  holding: "I am holding the {0}"
  found: "I see the {0}"
  robot_at: "I am at {0}"
  open: "the {0} is open"
  closed: "the {0} is closed"
  wiped: "the {0} is wiped"
  switched_on: "the {0} is switched on"
  switched_off: "the {0} is switched off"
  and: " and "
  failed: "{text}"
  # Questions
  which: "Which {text} do you mean: {names}?"
  confirm: "I am not sure about '{text}'. Do you mean: {names}?"
  fewer: "I know of only these: {names}. Shall I go on?"
  only_one: "I can look for only one at a time: {names}. Shall I go on?"
  unseen: "I know of no {name} here. Shall I look for this: {names}?"
  is_this: "Is this the {name}?"
  is_furniture: "This is in my way. Is it only a thing, and not a person or a pet?"
  what: "Which thing do you mean: {names}?"
  where_to: "Where should the {name} go: {names}?"
  where_go: "Where should I go: {names}?"
  where_in: "Where in the {text}: {names}?"
  who: "Who is asking: {names}?"
  fetch: "Shall I bring you this: {names}?"
  shall: "Shall I see to this? {text}"
  unplugged: "I cannot feel a cable, and would pull it out. Is the {name} unplugged?"
  flimsy: "My grip may crush the {name}, and spill what is in it. Is it empty?"
  lifeline: "The {name} is how you call for help. Shall I really put it out of your reach?"
  bin: "The {name} would be gone for good. Shall I really throw it away?"
  offered: "Please take the {name}."
  unsure: "When you have a good hold, say: I have it."
  letting_go: "I will let go as soon as I see your hand on it."
  let_go: "I have let go."
  kept_hold: "What I hold could hurt you, so I keep hold of it."
  backed_off: "I have backed off."
  made_way: "I am out of the way."
  made_safe: "I am out of the way now. You can ask me again."
  noted: "I will remember that you prefer: {names}."
  offline: "The offline planner took over: {text}."
  retrying: "That did not work. I will try again."
  did_you_say: "Did you say: {text}"
  viewed: "{text} is looking through my camera."
  going_to_charge: "My battery is low. I am going to charge."
  cannot_charge: "I cannot charge. {text}"
  listening: "I am listening."
  declined: "Then I will do nothing."
  # Not understood
  unknown_word: "I do not know what '{text}' means here. Objects: {names}. Places: {places}."
  unknown_thing: "I know no {text} in this home. I know: {names}."
  unclear: "I cannot tell how '{text}' belongs in the request. Try 'bring me X', 'put X on Y' or 'go to Y'."
  unfinished: "The request seems unfinished. Try 'bring me X', 'put X on Y' or 'go to Y'."
  no_order: "I hear no order in that, so I will do nothing."
  nothing_left: "That leaves nothing to fetch."
  # Refusals
  empty: "The request is empty."
  too_long: "A request has at most {text} characters."
  too_many: "A request asks for at most {text} things."
  unable: "I have no skill to {text}. I can fetch, put away, open, close, wipe and switch."
  dangerous: "I will not do that ('{text}'): it could hurt someone or break something."
  serving: "I cannot prepare or pour food or drink. I can bring: {names}."
  immovable: "I cannot carry {name}."
  not_a_place: "I cannot put anything on or in the {name}."
  only_on: "I can put things only on or in a place, and not '{text}'."
  only_bin: "I throw things only into a bin."
  no_bin: "The site has no bin."
  no_person: "The site has no person."
  only_closable: "I can only {text} a drawer or a cabinet."
  only_surface: "I can only {text} a surface."
  only_switch: "I can only {text} a switch."
  only_table: "The {name} could hurt you, so I do not hand it over. Ask me for it again, and I put it on your table."
  unfit_place: "The {name} is hot or sharp, and would not be safe at the {place}. I can put it on a table."
  poisonous: "I was told that there is poison in the {name}, so I will not bring it. Please do not drink from it."
  flame: "The {name} may be alight, and I bring no flame near anyone. I can put it on another table."
  noted_poisonous: "I will keep what holds poison away from everyone, and have told a carer: {names}."
  noted_place: "Thank you. I will try the {place} first."
  noted_hot: "I will take care with what is hot: {names}."
  no_table: "The {name} could hurt you, so I do not hand it over, and you have no table within reach. Tell me where to put it."
  only_for: "The {name} is only for {names}."
  whose: "The site does not say whose the {name} is, so I cannot bring it. A carer can set that."
  withheld: "I bring no medicine until a carer has come."
  perhaps_handed: "I cannot be sure when the {name} was last given, so I have asked a carer."
  like_restricted: "The {name} may be something that has rules for handing it over: {names}. Ask for that by its name."
  too_soon: "I handed over the {name} not long ago. I may do so again in {text} minutes."
  # Answers
  seen_at: "I last saw the {name} at {place}."
  usually_at: "The {name} should be at {place}; I have not looked."
  shown_minutes: "I saw what looks like the {name} at {place}, {text} min ago."
  shown_hours: "I saw what looks like the {name} at {place}, {text} hours ago."
  nowhere: "I do not know where the {name} is. I can look for it."
  held: "I am holding the {name}."
  empty_hand: "I am not holding anything."
  contents: "At {place}, as far as I know: {names}."
  no_contents: "I know of nothing at {place}."
  stands_in: "The {name} is in the {text}."
  stands_open: "The {name} was open when I last saw it."
  stands_closed: "The {name} is closed, as far as I know."
  no_answer: "I cannot tell that about {name}."
  position: "I am at {names}."
  no_position: "I am not at any place that I know by name."
  abilities: "I can fetch, put away and throw away things, open and close drawers, wipe, tidy, press switches, follow you, remind you, pass on a message, and check on someone."
  handed: "I handed over the {name} {text} minutes ago. I cannot know whether it was taken."
  not_handed: "I have no record of handing over the {name}. I cannot know whether it was taken."
  # Alarms
  no_plan: "That is a call for help or to stop, and needs no plan. `kcare run` stops the robot for it."
  at_once: "That needs no plan. `kcare run` has the robot do it at once."
  alarm: "I have raised an alert, but cannot tell yet whether anyone has been told. If you can, call the emergency number."
  assisting: "I am bringing the {name}."
  must_wait: "I have called for help, so that has to wait. I can bring the phone, or get out of the way."
  lying: "Someone seems to be lying on the floor. If all is well, say: I'm fine. If not, I will call a carer."
  no_carer: "Good. Then I will call nobody."
  need_help: "Do you need help? If you do not say no, I will raise an alert."
  no_help: "All right. If you asked for something, please say it again."
  halted: "I have stopped, until someone releases the stop."
  # Reminders, messages and checks
  heard: "{0} has answered"
  well: "{0} says that all is well"
  whom: "Whom do you mean: {names}?"
  remind: "Please remember to {text}."
  remind_about: "This is to remind you of {text}."
  remind_that: "Please remember that {text}."
  message: "I have a message for you: {text}."
  heard_me: "{text} Did you hear me?"
  all_right: "Are you all right?"
  live_here: "Excuse me, do you live here?"
  are_you: "Excuse me, are you {name}?"
  again: "I will say it again."
  thanks: "Thank you."
  for_later: "That is for later, so give it to me as a job with a time: on the dashboard, or with `kcare jobs add`."
  signs: "I cannot say the signs = and >. Please use words."
  # Tidying, following and the summary
  in_room: "I am in the {0}"
  cleared: "I have done what I can at the {0}"
  tidied: "I have put back what I could"
  followed: "I have come along"
  summarised: "the summary is sent"
  left_care: "I left the {0}, which I move only if you ask for it"
  left_homeless: "I left the {0}, as I know no other place for it"
  left_failed: "I could not move the {0}"
  left_unknown: "I left what I do not know on the {0}"
  left_unseen: "I could not get to the {0}"
  left_private: "I wait outside the {0}"
  following: "Go ahead slowly, and I will follow. When you stand still, I stay there."
  staying: "I will come no further."
  only_clear: "I can only clear a table or another surface."
  chore_alone: "Please ask for that by itself, as in 'clear the table' or 'put things back'."
  seeking: "I am looking for {name}."
  wanted_back: "Please put the {name} on the table beside you, and I will take it."
