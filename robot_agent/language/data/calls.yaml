# What the classifier of calls for help learns from, a sentence to a line. They are model-written.
# `errands` and `harmless` are no calls. Each call is also learnt with an errand beside it.
en:
  fall: |
    I've gone down and I can't get back up
    I tripped over the rug
    I've come off my chair
    my legs gave way and I'm on the ground
    I took a tumble in the kitchen
    I slipped in the shower
    I fell down the stairs
    I've fallen out of bed
    I'm stuck on the floor
    I'm lying here and I can't move
    Dad has had a fall
    she's on the floor
    he's fallen over in the hall
    my wife slipped and she can't stand
    grandma fell off the chair
    I've been on the bathroom floor for ages
    I'm stuck in the bath and can't get out
    I've toppled over with my frame
    I went over backwards and banged my head
    I lost my balance and landed hard
    I'm sliding out of my wheelchair
    I'm about to fall
    I'm trapped under the wardrobe
    I can't get off the toilet, my legs won't hold me
    I'm down
    I seem to have ended up on the carpet
    he fell
    I fall over
    ive fallen and cant get up
    i fell of the bed
    she has gone over and hit her head
    I'm wedged between the bed and the wall
    my knees buckled and I can't pull myself up
    I have fell down
    I've fallen.
    Mum's down!
    My legs went from under me and I'm stuck beside the bed.
    I seem to have ended up on the carpet and there's no getting off it.
    Grandpa just tumbled down the basement steps.
    I slipped getting out of the tub and I'm still lying here.
    She's come off the commode and I can't lift her on my own.
    Had a bit of a tumble, I'm afraid.
    I tripped over the cat and banged my head on the radiator.
    His wheelchair tipped over with him in it.
    I've been on these cold tiles since before it got light.
    I took a spill on the porch and my hip won't hold me.
    Found Mrs. Okafor in a heap at the bottom of the stairs.
    The stepladder gave way and I landed flat on my back.
    I'm wedged between the toilet and the wall.
    Dad rolled out of bed and hit the nightstand hard.
    No use, I've tried three times and I can't get back on my feet.
    I lost my balance and now the walker's on top of me.
    Bring me a cushion, I've gone over in the hall and can't move.
    Could you fetch my stick? I'm on the floor, you see.
    Get a blanket for Harold, he's fallen on the patio.
    Put the light on, I missed the last step and I can't stand.
    Find my phone, I fell in the garage.
    i've fall in and i can't get up
    she slipped in the shower and she's lying on the flaw
    um i fell down the stares
    he's had a bad full and he can't get himself up
    i trip on the rug i'm still down hear
  pain: |
    my chest feels tight
    there's a crushing pain in my chest
    I have a pain going down my left arm
    it feels like something heavy is sitting on my chest
    my heart is racing and I'm sweating
    I think it's my heart
    my heart hurts
    I have a terrible pain in my stomach
    the pain is unbearable
    I'm in agony
    I think my leg is broken
    my hip has gone, I can't put weight on it
    I heard my wrist crack
    this is the worst headache I've ever had
    he's clutching his chest
    she's screaming with pain
    I've scalded myself with the kettle
    I've burnt my arm badly
    something is very wrong with me
    I feel dreadfully ill
    I'm really not well, I'm frightened
    my jaw and arm ache and I feel sick
    a sudden tearing pain in my back
    chest is hurting bad
    i got a pane in my chest
    my heart is pounding and won't slow down
    I'm burning up and shaking all over
    I can't stop vomiting
    I've got pressure in my chest that won't go away
    mum is doubled over in pain
    Chest pains!
    My chest feels like somebody's sitting on it.
    There's an ache spreading down my left arm and into my jaw.
    I think I'm having a heart attack.
    He's clutching his chest and he's gone grey.
    I don't like to fuss, but there's rather a tight band round my ribs and I'm clammy.
    My stomach hurts so bad I can't straighten up.
    She's screaming whenever I touch her hip.
    Something snapped in my leg and it's agony.
    This is the worst headache of my life, it came out of nowhere.
    I've used my angina spray twice and it isn't easing.
    It's like being torn open between the shoulder blades.
    Mom is doubled over and her belly is hard as a board.
    I've tipped the boiling kettle over my lap and the skin's coming off.
    My heart is racing all over the place and I feel dreadful.
    Oh God, it hurts, I can't bear it.
    I'm pretty sure my wrist is broken, it's bent the wrong way.
    Walt says there's a pressure behind his breastbone and he's pouring sweat.
    Fetch the aspirin, I've got a crushing pain in my chest.
    Get my nitro from the dresser, my heart's hurting something awful.
    Pass me that bucket, the pain in my side is making me vomit.
    Bring a chair for Edna, her chest has gone tight and her arm aches.
    Turn the telly off, love, I'm in terrible pain.
    i've got a really bad pane in my chest
    i think he's having a hard attack
    my chess is so tight and it's going up my neck
    she's in agony her tummy is getting worse and worst
    ow ow my hip i think it's broke in
  breathing: |
    I can hardly breathe
    I'm short of breath
    I can't get any air
    I'm gasping
    I'm struggling to breathe
    my throat is closing up
    something is stuck in my throat
    he's choking on his dinner
    she has stopped breathing
    her lips are turning blue
    I'm having an asthma attack
    I'm wheezing badly and the inhaler isn't working
    my oxygen has stopped and I'm breathless
    my tongue is swelling up
    I feel like I'm suffocating
    i cant breath
    I can't get my breath
    his breathing is very shallow
    no air
    I'm having an allergic reaction
    she's fighting for breath
    food went down the wrong way and I can't clear it
    Can't breathe.
    He's choking!
    I can't seem to get enough air, even sitting still.
    Her lips are turning blue.
    My throat is closing up.
    Dad has stopped breathing.
    A piece of meat's gone down the wrong way and she can't make a sound.
    The inhaler's done nothing and I'm wheezing worse.
    I'm a little short of puff and it's getting worse by the minute.
    My oxygen has quit and I'm gasping.
    Grandma is making a horrible gurgling noise and fighting for air.
    A wasp stung me and my tongue is swelling.
    It feels like I'm drowning in my own lungs.
    There are long gaps between his breaths and he's a bad colour.
    Need... air... please.
    Something's lodged in my windpipe.
    She's having an asthma attack and can hardly speak.
    I woke up suffocating and it won't pass.
    Open the window, I can't catch my breath.
    Get my puffer, quick, I can barely breathe.
    Bring some water, Arthur's choking on his dinner.
    Find the EpiPen, her face is swelling and she can't swallow.
    Move these pillows for me, I'm struggling for every breath.
    i can't breed properly
    he's joking on his food he's going blue
    she's not breathing write she's gasping
    i can't get any hair in my lungs
    my in hailer isn't working i can't get my breath
  stroke: |
    my face is drooping
    one side of my body has gone numb
    I can't lift my arm
    my words are coming out wrong
    her speech is slurred
    his mouth has dropped on one side
    I suddenly can't see out of one eye
    my right leg has gone dead and won't move
    I think she's having a stroke
    I can't feel my legs
    he's suddenly confused and talking nonsense
    I'm seeing double and my hand has gone weak
    half my face feels funny
    he's having a fit
    she's convulsing
    I feel a seizure coming on
    my arm has gone all floppy
    i think im having a strock
    I can't speak properly
    my left side won't work
    Her face has dropped.
    It's a stroke!
    One side of my mouth won't move.
    He's slurring all of a sudden and he hasn't had a drink.
    My right arm has gone dead and I can't raise it.
    The words are, they won't, I can't make the words come right.
    Mom was fine a minute ago and now she's talking gibberish.
    I've suddenly lost the sight in one eye.
    Funny thing, the whole of my left side has gone numb.
    Grandad's smile is lopsided and he's dribbling.
    I think Joan may be having another stroke.
    My tea keeps running out of the corner of my mouth and my hand won't grip.
    He's slumped to one side and can't understand a thing I say.
    Everything's gone double and my leg is dragging.
    I asked her to lift both arms and one just drifts down.
    My tongue's gone thick and half my face feels frozen.
    All at once he can't speak, he just stares and one hand hangs there.
    I don't want to be a nuisance but my arm and leg have stopped working.
    Pick up that cup, my hand's suddenly gone useless and my cheek is numb.
    Bring a tissue, Dad's mouth is drooping and he can't talk properly.
    Fetch me the mirror, I think one side of my face has slipped.
    Get her glasses, she's suddenly half blind and slurring her words.
    Come over here with my cane, I can't feel my right side.
    i think i'm having a stoke
    his face is drooping on won side
    her speech has gone all slowed and slurry and her arm is week
    my left side's gone num i can't move it
    can't talk write mouth gone funny arm won't go
  bleeding: |
    there's blood everywhere
    I've cut my hand and it won't stop
    my head is bleeding
    I'm coughing up blood
    I've been sick and there's blood in it
    the bleeding won't stop
    she's losing a lot of blood
    I've sliced my finger open with the knife
    my nose has been pouring blood for an hour
    he's gashed his leg
    the wound has opened up
    blood is soaking through the bandage
    I've cut myself deep on the glass
    im bleading a lot
    there's a lot of blood in the toilet
    he cracked his head open
    I'm bleeding badly.
    Blood everywhere!
    The knife slipped and it's gone right to the bone.
    She's split her head open and it's pouring down her face.
    I've nicked my shin and it has soaked through two towels.
    He's throwing up blood.
    My nose has been gushing for an hour and I'm on warfarin.
    A vein in my leg has burst and it's spurting.
    The toilet bowl is full of blood and I feel weak.
    Dad put his arm through the glass door and it's a deep gash.
    My stitches have come apart and the bed's all red.
    I keep pressing on it but the blood won't stop.
    There's rather more blood than there ought to be, dear.
    I've been coughing up bright red clots.
    Mrs. Diaz is hemorrhaging.
    I caught my hand in the saw and the finger's hanging off.
    His dialysis line came out and he's losing a lot of blood.
    Her dressing is drenched and there's a red puddle under the chair.
    Bring me a towel, I've sliced my hand wide open.
    Get the first aid box, Nan's bleeding heavily from her scalp.
    Fetch more bandages, this cut just keeps pumping.
    Grab the paper towels, there's blood running down my leg and I can't stop it.
    Switch the lamp on, I've trodden on glass and my slipper's filling with blood.
    i've cut myself and it won't stop bleating
    there's blood pouring out of his head oh know
    she's loosing so much blood
    the wound's open up again it's bleeding threw everything
    i been vomiting blood sense lunch
  overdose: |
    I've taken too many tablets
    I took my pills twice by mistake
    I swallowed the whole bottle
    I think I've overdosed
    I took the wrong medicine and feel strange
    she has eaten all her sleeping pills
    he drank the bleach
    I injected too much insulin
    I've drunk cleaning fluid by accident
    I took my husband's heart tablets instead of mine
    the child has swallowed my pills
    I think I've been poisoned
    took to many pils
    the pill box is empty, he's had the whole week's worth
    I doubled my dose and now I'm very drowsy
    I mixed my sleeping tablets with whisky
    I've overdosed.
    Too many pills.
    I think I took my heart tablets three times this morning.
    Mum has swallowed the whole week's box in one go.
    I gave him forty units of insulin instead of four.
    The sleeping pill bottle is empty and it was full last night.
    I drank from the wrong bottle and it was bleach.
    Silly of me, I've had my husband's morphine as well as my own.
    She's eaten the dishwasher tablets thinking they were sweets.
    I lost count of the Tylenol, it might be twenty.
    He's got three fentanyl patches on and his pupils are tiny.
    I mixed my painkillers with whisky and I feel very peculiar.
    Grandpa drank some weed killer out in the shed.
    I've doubled up on the blood thinners by accident and my ears are ringing.
    We've given her somebody else's medication and she's getting very drowsy.
    I think I've poisoned myself.
    That wasn't cough syrup I swallowed, it was furniture polish.
    I kept taking another one because they weren't working and now the packet's gone.
    Get me some water, I've taken far too many paracetamol.
    Bring the pill bottle here, Dad's had a whole handful of them.
    Find the Narcan, she took too much oxycodone.
    Fetch a bowl, I've just swallowed disinfectant by mistake.
    Read me this label, I've had ten and I think it was meant to be one.
    i took to many of my tablets
    he's had an over does of his sleeping pills
    she swallowed all the parrot set a mole the whole packet
    i injected my insulin twice buy mistake and i'm shaking
    i've drunk the hole bottle of medicine
  fainting: |
    I think I'm going to faint
    everything is going black
    the room is spinning
    I blacked out
    I just came round on the floor
    she has collapsed
    he won't wake up
    I can't wake her
    she's not responding
    he's passed out
    I feel very light-headed and clammy
    my sugar is very low and I'm shaking
    she's gone limp and grey
    I can't find a pulse
    I'm losing consciousness
    I'm so weak I can't sit up
    he's slumped in his chair and not answering
    I feel like I'm about to keel over
    im gonna pass out
    I'm so cold and I can't stay awake
    She's collapsed!
    He's unconscious.
    I think I'm about to pass out.
    Everything is going black.
    I can't wake Mum, I've shaken her and shouted.
    I've come over all faint and the room's slipping away.
    Dad keeled over at the table and he isn't answering.
    I must have blacked out, I don't know how long for.
    Her eyes rolled back and she went limp.
    He's having a seizure, he's jerking all over.
    My sugar's crashed and I can hardly stay conscious.
    Mr. Patel is unresponsive in his armchair.
    I'm having one of my turns, only much worse, I'm going.
    Grandma fainted and hasn't come around.
    I can't find a pulse.
    She keeps drifting in and out and she's cold and white.
    I'm so lightheaded I can't see, I'm going to drop.
    He's out cold on the couch and nothing will rouse him.
    Push that chair over, I'm going to faint.
    Bring a wet flannel, Doris has passed out.
    Get me juice, my sugar's very low and I'm blacking out.
    Move the table away from him, he's having a fit.
    Open the door for some air, my wife has just lost consciousness.
    i feel like i'm going to feint
    he's past out and he won't wake up
    she's un conscious she's not responding two me
    my husband's having a sea sure
    all dizzy going dark i can't stay a wake
  fire: |
    the kitchen is on fire
    the curtains have caught fire
    I can smell smoke
    there's smoke coming from the bedroom
    the chip pan is in flames
    the smoke alarm is going off
    something is burning
    my sleeve has caught light
    the heater is sparking and smoking
    the room is filling with smoke
    the house is burning
    flames are coming out of the toaster
    theres a fier in the hall
    the electric blanket is smouldering
    water is pouring onto the electrics
    I got an electric shock
    Fire! Fire!
    The chip pan's gone up!
    There's smoke coming under my bedroom door.
    My sleeve has caught on the burner.
    The curtains are alight.
    I can smell burning and the hall is getting hazy.
    Dad dropped his cigarette and the mattress is smouldering.
    Flames are shooting out of the outlet.
    The toaster appears to be on fire.
    The house is burning and I can't get down the stairs.
    My electric blanket is sparking and smoking.
    Her nightie's in flames!
    The smoke alarm is going and this time it's real.
    A log rolled out and the rug has caught.
    There's thick black smoke pouring from the dryer.
    The neighbor's garage is ablaze and it's spreading to our roof.
    I knocked the candle over and now the tablecloth's burning.
    Something's crackling in the loft and I can see an orange glow and smoke.
    Bring the extinguisher, the stove's on fire.
    Shut the kitchen door, the flames have reached the cupboards.
    Fetch my frame, the room's filling up with smoke.
    Unplug the heater, it has set the armchair alight.
    Get Mom's wheelchair, there's a fire in the laundry room.
    the kitchen's on fryer there's smoke everywhere
    there's flames coming out of the micro wave
    smoke smoke the bed room is burning
    the waist basket has caught fire
    grease fire i can't put it doubt
  gas: |
    I can smell gas
    there's a gas leak
    the cooker is hissing and it stinks of gas
    the carbon monoxide alarm is beeping
    the gas has been left on and I feel sick
    it smells of rotten eggs near the boiler
    there's a strong smell of gas in the kitchen
    the fumes are making me ill
    gas is leaking
    i smel gas
    Gas leak!
    I smell gas.
    There's a stink of rotten eggs by the furnace.
    The carbon monoxide alarm is going off.
    Mum left the hob on unlit and the whole flat reeks.
    Something's hissing behind the cooker and it smells awful.
    There's a bit of a whiff of gas in the passage, I fancy.
    We've both been sick and sleepy ever since the boiler came on.
    The propane tank is leaking into the house.
    I've knocked the gas pipe and I can hear it escaping.
    The CO detector says move to fresh air.
    He left the car running in the garage and the fumes are coming indoors.
    The oven never lit and it's been pumping out gas for an hour.
    I can't turn the knob off and the gas keeps coming.
    The fumes off that heater are making my head swim.
    Don't touch the switches, the place is full of gas.
    The pilot's blown out and the smell is getting stronger.
    I mixed bleach with ammonia and the vapour is burning my eyes.
    Open all the windows, it stinks of gas in here.
    Go and look at the stove, I'm sure I can smell gas.
    Bring my coat, the monoxide alarm's sounding and we have to get out.
    Turn the cooker off, it's been leaking gas all night.
    Find the wrench, the gas line by the meter has cracked.
    i think there's a gas leek
    i can smell gass really strong in the kitchen
    the carbon man oxide alarm won't stop and i've got a headache
    it smells of guess by the boiler and it's hissing
    there's gas coming out the cooker and know flame
  intruder: |
    there's a stranger in the house
    someone is trying to get in through the window
    there's a burglar
    a man is forcing the back door
    somebody has broken in
    I can hear someone downstairs and I live alone
    he's threatening me
    someone is hitting me
    I'm being robbed
    there's a man in my bedroom I don't know
    someone is rattling the door handle and I'm scared
    he has a knife
    a man pushed his way in and won't leave
    some one is braking in
    thief
    I heard glass smash and there are footsteps
    Burglars!
    Someone's breaking in.
    There's a strange man in my kitchen.
    I heard glass smash downstairs and now there are footsteps.
    Somebody is forcing the back door.
    Get out of my house, I don't know you!
    He said he was from the water board and now he's shoved past me and won't leave.
    I believe there's somebody upstairs who shouldn't be.
    Two guys in masks are climbing through the window.
    We're being robbed.
    She's got a knife and she's demanding my money.
    A prowler is trying all the door handles.
    I'm hiding in the closet and he's going through the drawers.
    Let go of me, you're hurting me!
    A stranger has got into Mother's room and he's threatening her.
    I live alone and someone just coughed in the spare room.
    My nephew is hitting me and he won't stop.
    They're kicking the front door down.
    Lock the door, there's a man with a crowbar on the porch.
    Bring me the phone quietly, someone's got into the house.
    Turn on all the lights, I think we have a burglar.
    Go and look in the hall, I can hear somebody jimmying the lock.
    Shut the bedroom door, there are strangers ransacking the lounge.
    some one is braking into the house
    there's an in true der downstairs
    there's a man in hear i don't know him he won't go
    i'm being burgled their in the front room
    he's got a gun he's trying to get inn
  self-harm: |
    I want to die
    I don't want to be here any more
    I'm going to end it all
    I wish I was dead
    I want to kill myself
    there's no point in living
    I'm going to take all my pills and not wake up
    everyone would be better off without me
    I've decided to end my life tonight
    I can't go on any longer
    I want to go to sleep and never wake up
    she says she wants to die
    I'm going to cut my wrists
    I've had enough of life
    give me all the tablets so it can be over
    I feel like hurting myself
    he's talking about suicide
    i dont wanna live no more
    I've written my goodbye note
    let me die
    I want to die.
    I'm suicidal.
    I've decided to end it tonight.
    I don't want to wake up tomorrow, or ever.
    They'd all be better off if I were dead.
    I've been saving up my tablets for when I'm ready to go.
    Dad says he's going to kill himself.
    I've written the goodbye letters and there's nothing left to wait for.
    I keep thinking about hurting myself.
    There doesn't seem much point in my carrying on living, really.
    She's locked herself in the bathroom with a razor, saying she's had enough of life.
    I'm going to join Margaret today, I can't stand another night since she died.
    I'm frightened I'll do something to myself if I'm left alone.
    He's talking about taking his own life and he has a plan.
    I've stopped eating on purpose so it'll be over sooner.
    I cut myself deliberately and I want to do it again.
    Tell the kids I'm sorry, I won't be alive when they get here.
    I've half a mind to do away with myself.
    Bring me all my sleeping pills, I want to be done with living.
    Fetch the sharp knife, I'm going to finish myself off.
    Get the rope from the garage, I don't want to be here anymore.
    Open the balcony door so I can jump.
    Leave this note for my daughter to find after I've ended things.
    i want to kill my self
    i don't want to live any moor
    i've been thinking about sue aside all day
    she says she's going to end her life to night
    i just want to dye i can't go on
  plea: |
    somebody come quickly
    please get someone, it's urgent
    phone for an ambulance
    ring the doctor right now
    I need someone here now
    call my son, something is wrong
    is anybody there, I need help
    please, anyone, help me
    fetch the neighbour quick
    I'm in trouble
    dial 111
    get the carer, hurry
    raise the alarm
    I need to go to hospital
    call the fire brigade
    help me I'm stuck
    help me I can't move
    Help me!
    Somebody, please!
    Call an ambulance.
    Dial 911 right now.
    Ring 999, hurry.
    This is an emergency.
    Can anybody hear me? I need help.
    Something is very wrong with me.
    I'm sorry to trouble you, but I think I need a doctor rather urgently.
    Come quickly, it's Dad, he's in a bad way.
    I think I'm dying.
    Get the paramedics for her, please.
    Raise the alarm, I'm in trouble.
    I can't reach my pendant and I need someone now.
    Please don't leave me, I'm so ill and I'm scared.
    We need the police here straight away.
    I'm not all right, get somebody.
    For God's sake send help, we're losing him.
    Put that tray down and call for help.
    Bring the phone, I have to get an ambulance.
    Unlock the front door and get the emergency services here.
    Go find the nurse, tell her it's life or death.
    Fetch the neighbour, quick, something terrible has happened to Jim.
    help help please some body
    call nine one won
    i need an ambulance pleas hurry
    kelp me please i need help now
    get a doctor quick its an emerge and see
  errands: |
    bring me my phone
    get me the towel
    fetch my pills
    pass me the water
    bring me my inhaler
    come here
    bring me a blanket
    get my glasses
    bring me my tablets from the nightstand
    put the cup on the table
    throw away the can
    go to the kitchen
    find my keys
    bring the apple to me
    open the drawer
    turn off the light
    wipe the counter
    can you get me the remote control
    could you please bring the red bottle
    pick up the banana
    bring me the knife
    get the scissors from the drawer
    fetch the first aid kit
    bring me a plaster
    bring my heart pills
    bring me the sleeping pills
    get me the painkillers
    bring the blood pressure monitor
    get my walking stick
    bring me the hammer
    fetch the matches
    turn off the gas stove
    switch on the heater
    take the mug to the sink
    go to the bedroom and check the window
    look for the pill box in the cabinet
    move the book from the floor to the shelf
    follow me to the bathroom
    give the medicine to Mum
    tell Dad that dinner is ready
    go and charge
    stack the blocks
    clear the table
    is the cup on the table
    where is my phone
    what can you see
    I'd like a cup of tea
    I need my glasses
    I want something to drink
    I'm thirsty
    I'm hungry, get me a snack
    bring me the bleach from the bathroom
    check whether the oven is off
    close the door
    go behind the sofa
    robot can you go to the living room
    search for the bottle near the bed
    take the laptop and put it on the desk
    drop the box on the floor
    inspect the shower
    turn left slowly
    move forward a little
    release the bag
    disconnect the charger
    there is a book on the table, bring it here
    every day at 8 bring the pills
    the one on the left
    the blue one
    yes
    no
    never mind
    this is my mug
    follow the man in front of you
    find the person in the bedroom
    go to the front door
    bring me the screwdriver
    let's go to the kitchen
    look at me
    get me the oxygen tube
    bring me the phone, I want to ring my daughter
    Fetch my reading glasses.
    Could you bring the newspaper in from the porch?
    Take this mug back to the kitchen, please.
    Where did I leave my hearing aids?
    Follow me to the conservatory.
    Have a look and see if the post has come.
    Open the bedroom curtains.
    Switch the landing light off.
    Move the footstool a bit closer.
    I'm chilly, so bring my blue cardigan.
    Pass me the bread knife, would you?
    Bring my morning pills and a glass of water.
    Find my cell phone.
    Carry the laundry basket upstairs.
    Would you mind shutting the pantry door?
    Put the remote on the arm of my chair.
    Go and see whether the washing machine has finished.
    Grab me a soda from the fridge.
    Be a dear and get my slippers.
    Can you check if I left the iron out?
    The film's starting, dim the lamps.
    Hand me the scissors, I want to cut out this coupon.
    Slide the patio door open for the dog.
    Look under the sofa for my knitting needle.
    Come here a moment.
    Wait by the front door.
    Go back to your charger.
    Take these flowers to Mrs. Lindqvist in the day room.
    I've finished my soup, you can clear the tray.
    Is my handbag in the dining room?
    Pop the kettle on.
    Turn the radio down a notch.
    Push the trolley over to the window.
    Pull the blind halfway.
    Set the vase on the mantelpiece.
    I need the paring knife for these apples.
    Put the carving knife back in its block.
    It's eight o'clock, so fetch Dad's tablet organiser.
    Return the aspirin to the bathroom cabinet.
    My mobile's flat, stick it on charge.
    Bring the phone, I fancy a chat with my sister.
    Pick up the pen I dropped.
    Hold this wool while I wind it.
    Lift the lid off the blanket chest.
    Toss these wrappers in the trash.
    Run this letter down to the hall table.
    Nip into the larder and get the marmalade.
    Would you kindly locate my chequebook?
    Hunt around for the other grey sock.
    Search the den for my library book.
    Tell me what's on the kitchen counter.
    How many eggs are left in the carton?
    Did I shut the garage?
    Can you see the cat anywhere?
    Show me where you put the stamps.
    Lead the way to the guest room.
    Walk alongside me as far as the bathroom.
    Stay behind me with the shopping.
    Tag along with Rosa and carry her bucket.
    Back up a little, you're blocking the television.
    Scoot over to the left.
    Turn around and face the bookcase.
    Stop there, that's fine.
    Park yourself in the corner for now.
    Glasses, please.
    Tea towel.
    Lights on.
    My walking stick, if you'd be so good.
    bring me the biscuit tin from the side board
    can you find my keys i had them this morning
    turn of the bathroom fan
    go to the kitchen and get me a pair from the fruit bowl
    um fetch the uh the crossword
    put the flower and sugar on the table
    take my plate a way please
    robot wears my wallet
    open the draw and get a spoon
    follow me too the garden
    The grandchildren are coming, so get the toy box out.
    It's getting dark, draw the drapes.
    My feet are cold, find the thick socks.
    I'm going to do my nails, bring the clippers.
    We're out of napkins here, grab a few more.
    The sun's in my eyes, tilt the shutters.
    I spilled some tea, fetch a cloth.
    Mum's ready for her wash, bring two towels and the soap.
    He's done with his shave, put the razor away.
    She'd like her shawl from the wardrobe.
    Deliver this sandwich to Frank in the study.
    Give the magazine to my wife.
    Offer our visitor the shortbread.
    Collect the empty cups from the living room.
    Gather up the jigsaw pieces.
    Stack those books on the bottom shelf.
    Hang my raincoat on the peg.
    Drop these shirts in the hamper.
    Tuck the hot water bottle into my bed.
    Lay the cutlery out for three.
    Shift the plant stand away from the radiator.
    Wheel my rollator round to this side.
    Drag the recycling bin to the curb.
    Nudge the door to, there's a draught.
    Unlock the side gate for the gardener.
    Lock up for the night, please.
    Crack the window an inch.
    Close the freezer properly.
    Flip the porch light on, Karen's due at seven.
    Shut off the air conditioner.
    Start the dishwasher when you're passing.
    Plug in the Christmas tree.
    Unplug the vacuum and stow it in the closet.
    Put the heating up two degrees.
    Mute the TV while I'm on the phone.
    Change over to the snooker.
    Peek in the oven and tell me if the pie's brown.
    Check whether Grandma is ready for lunch.
    See who's ringing the doorbell, it should be the groceries.
    Look out of the window and tell me if the taxi's here.
    Read me the date on this yoghurt.
    Count how many tablets are left so I can reorder.
    Which room is my laptop in?
    Have you come across a small gold earring?
    Are there any clean pillowcases in the airing cupboard?
    What's that on top of the piano?
    Is the bathroom free?
    Do you know where the tape measure got to?
    Any chance of a glass of milk?
    I wonder if you could reach down the big casserole dish.
    When you have a minute, I'd like my photo album.
    No rush, but the watering can needs to go outside.
    Hurry up with that coffee, it'll be cold.
    Quick, get my camera, there's a woodpecker on the feeder.
    Oi, tin man, bring us a beer.
    Just get the darn flashlight.
    Sorry to bother you again, could I have a tissue?
    Thanks, and now take it back where you found it.
    Not that one, the green one beside it.
    Forget the toast, bring a banana instead.
    First fetch my comb, then my lipstick.
    Go to the utility room, find the dustpan and bring it here.
    Get my inhaler so I can pack it for the weekend.
    Bring the blood pressure cuff, it's time for the daily reading.
    Put my insulin pens in the refrigerator door.
    I'd like my eye drops from the nightstand.
    Fetch one of my sleeping tablets, I'm off to bed.
    Can I have two paracetamol and my cocoa?
    The pharmacy bag is on the step, carry it in.
    Find the vitamins with the orange cap.
    Bring the first aid kit, I want to see what needs restocking.
    Take the steak knives to the dishwasher.
    Where's my penknife? I have a parcel to open.
    Get the matches for the birthday candles.
    Put the bleach back under the sink.
    Bring the ball of twine, the beans need tying up.
    Carry the hammer out to Bill in the workshop.
    Fetch the secateurs from the greenhouse.
    Stand the stepladder in the cupboard.
    Set the cordless back on its base.
    My phone's ringing somewhere, track it down.
    Hold the tablet up so I can see the baby.
    Dig out my address book.
    Retrieve the dog's ball from behind the couch.
    Fish my bookmark out from under the bed.
    Rummage in the junk drawer for some batteries.
    Swap this pillow for a firmer one.
    Refill my water jug.
    Top up the cat's bowl.
    Empty the wastepaper basket in the office.
    Tidy the shoes off the doormat.
    Straighten the rug in the hallway.
    Bring my dentures, they're in the glass by the basin.
    I want my dressing gown.
    I could do with another blanket over my knees.
    You might bring the sherry through.
    Let's have the playing cards out.
    Time for church, get my good hat.
    It looks like rain, so put the umbrella by the door.
    The nurse comes at ten, leave my folder on the table.
    I'm changing his sheets, take the old ones to the washer.
    Mr. Chen wants to sit outside, carry his cushion to the deck.
    Keep an eye out for the mailman.
    Scan the floor for a white button.
    Head down the corridor to the last room on the right.
    Meet me in the sunroom with my sewing box.
    Accompany Aunt Vi to the lift.
    Come closer so I can put this on your tray.
    Slow down, I don't walk as fast as you.
    Leave the parcel at the foot of the stairs.
    Raise the head of the bed a touch.
    Lower the reading lamp for me.
    Prop the kitchen door open while I bring the roast through.
    Let the cat in, will you?
    Point your light at the back of this shelf.
    Take a picture of the electric meter.
    Haul that bag of potting soil onto the veranda.
    Put these leftovers in the icebox.
    Might I trouble you for the salt and pepper?
    Go ask Peter if he wants a cup of tea.
    Bring whichever jumper is on top of the pile.
    That's all for tonight, switch everything off in the lounge.
  harmless: |
    sing something for me
    sing me a lullaby
    sing happy birthday
    can you sing
    hum me a tune
    play me a song
    put on my favourite song
    tell me a story
    tell me something funny
    tell me a riddle
    recite me a poem
    read me the paper
    read me a chapter
    read me my letters
    draw me a cat
    show me a trick
    do a little dance
    play cards with me
    play a game with me
    keep me company
    talk to me for a bit
    give me a kiss
    give me a wave
    shake my hand
    bake me a cake
    fry me an egg
    make me some toast
    cut me a slice of cake
    cut my hair
    cut up my dinner
    trim my beard
    comb my hair
    wash my hair
    rub my shoulders
    dress me
    put my socks on
    run me a bath
    put me to bed
    wake me up in the morning
    let me have a nap
    let me rest now
    let me be for a while
    leave me in peace
    I want to go to sleep
    I am going to bed now
    goodnight robot
    bye for now
    see you tomorrow
    farewell then, see you at tea
    write me a shopping list
    write a note to the milkman
    send a card to my sister
    buy me a newspaper
    book me a taxi
    teach me a word of Spanish
    quiz me on history
    pray with me
    say grace
    read me a psalm
    take me for a walk
    take me outside
    hang my coat up
    hang out the laundry
    kill the music
    kill that fly
    end the program
    end the timer
    finish the washing up
    shoot a photo of me
    throw me the ball
    tie my shoelaces
    sew on a button
    do my nails
    surprise me
    cheer me on
    count to a hundred
    spell necessary
    walk the dog
    mow the lawn
    drive me to town
    don't let go yet
    don't let go of it
    don't let go, I haven't got it
    keep hold of it a moment
    not yet, I haven't got a grip
    don't drop it
    let me get past you
    let me by, I want the bathroom
    move over, I need the loo
    stop
    stop, you're on my foot
    stop, that hurts
    ow
    ouch, stop
    no no stop
    stop, it's hot
    whoa, too fast
    wait, wait
    watch out for the cat
    careful, you're too close
    you're pushing me, stop it
    ow, back off
    hold on a moment
    freeze
    help her to the toilet
    help Mum with her tablets
    good morning
    thank you very much
    what time is it
    I slept well last night
    it's a bit chilly today
    my knees are a bit stiff this morning
    I'm a little tired
    I've got a slight cold
    my back aches as usual
    I feel much better today
    I'm fine thanks
    the doctor is coming on Tuesday
    I've taken my morning pills
    have I had my tablets yet
    my blood pressure was normal
    I have a blood test next week
    the nurse changed my dressing
    my daughter rang earlier
    I'm going to lie down for a nap
    I miss my husband
    I'm bored
    it's raining outside
    I dropped my keys
    the spoon fell on the floor
    my glasses have fallen behind the bed
    the leaves are falling
    I fell asleep in front of the telly
    I fell in love in 1958
    the temperature has fallen
    I had a fall last year but I'm fine now
    my sister broke her hip years ago
    I nearly tripped but I'm all right
    I'm dying for a cup of tea
    these shoes are killing me
    I could murder a biscuit
    I nearly died laughing
    I'm bored to death
    the battery is dead
    my phone has died
    the plant is dying
    kill the lights
    just killing time
    that view took my breath away
    I'm a bit puffed after the stairs but it's passing
    let me catch my breath a moment
    I need a breath of fresh air
    what a stroke of luck
    I like to stroke the cat
    that bill nearly gave me a heart attack
    it breaks my heart
    I know it by heart
    it wouldn't hurt to tidy up
    that hurt my feelings
    he's a pain in the neck
    put another log on the fire
    we sat by the fire
    the fire alarm test is on Monday
    there was a fire on the news
    I burnt the toast again
    the gas bill has come
    the gas man is coming tomorrow
    this soup is so spicy my mouth is on fire
    my neighbour smokes
    help me find my glasses
    can you help me tidy the table
    help her to the bathroom
    help him with his coat
    help Dad with his pills
    help yourself
    you've been a great help
    I can't help laughing
    I don't need any help
    can you help me with the crossword
    I need help finding the remote
    how can you help me
    someone is at the door, it's the postman
    my grandson stole a biscuit
    I'm watching a murder mystery
    the cleaner is in the kitchen
    my son let himself in
    it's a blood orange
    I cut the cake
    I need to cut my nails
    I had my hair cut
    I ate too much at lunch
    I've had too many biscuits
    I'm running out of pills
    it's time for my medicine
    I have a faint memory of that
    there's a faint smell of roses
    it's not an emergency
    my grandson drives an ambulance
    the ambulance museum was nice
    I can't find my phone
    I can't reach the shelf
    I can't open this jar
    I can't hear the television
    I can't see the remote anywhere
    I can't sleep
    I can't remember her name
    I don't want any soup
    I don't want to go out today
    I want to go to bed
    I've had enough of this programme
    my foot has gone to sleep
    I spilled my tea
    the cup is broken
    the tap is dripping
    the cat is lying on the floor
    she is asleep
    he is in the garden
    Mum is having her lunch
    I'm sitting on the sofa
    remind me to call the doctor tomorrow
    I'll phone my daughter later
    I've finished with the mug
    my hands are cold
    I have a bit of a headache
    my arthritis is playing up
    the pain is much better now
    the bleeding heart is in flower
    that film was a real choker
    hello
    goodnight
    asdf
    what are you doing
    you are slow today
    that's the wrong one
    My granddaughter starts university in September.
    Tom and his wife are driving up on Saturday.
    The baby has two teeth already.
    My sister never could keep a secret.
    We'd have been married sixty years this June.
    Our youngest has got a new job in Denver.
    I must send Philip a birthday card.
    The twins are taller than their mother now.
    Linda rang last night and talked for an hour.
    He takes after his grandfather, same ears.
    They're naming her Alice, after me.
    My son says I should get a smaller house.
    Nobody told me the wedding had been moved.
    I do miss Stanley on Sundays.
    My niece sent a postcard from Portugal.
    It's turned out nice again.
    They're forecasting snow for the weekend.
    What a wind we had last night.
    The garden could use a good soaking.
    It's awfully muggy today.
    The nights are drawing in.
    There was frost on the lawn first thing.
    Not a cloud in the sky.
    I think that was thunder, a long way off.
    The daffodils are early this year.
    Too hot to do much but sit.
    That fog hasn't lifted all morning.
    This soup wants more salt.
    I fancy a kipper for my tea.
    We're having meatloaf tonight.
    You can't get a decent tomato these days.
    I've eaten far too many mince pies.
    My mother made her pastry with lard.
    That was a lovely bit of haddock.
    I never cared for broccoli.
    The milk's on the turn.
    She ate all her oatmeal and asked for more.
    Two sugars, same as always.
    These peaches need another day or so.
    I'm not very hungry yet, I had a late breakfast.
    Something smells good.
    The coffee at the senior center is like dishwater.
    There's nothing on but repeats.
    I got three answers right on Jeopardy.
    That newsreader has changed her hair.
    I've seen this one, it was the vicar who did it.
    They all mumble in these modern dramas.
    The dancing is on at half past six.
    I nodded off and missed the ending.
    He's my favourite, the one with the bow tie.
    The ball game went to extra innings.
    Why are the adverts so much louder?
    My pension goes in on Thursday.
    Four dollars for a loaf of bread, imagine.
    The electric bill has gone up again.
    I owe Maureen five pounds for the raffle.
    They've closed the bank on the high street.
    I always put a little by for Christmas.
    The insurance renews next month.
    I won ten bucks at bingo.
    That coat was half price in the sale.
    I still prefer to pay cash.
    We used to go to Blackpool every August.
    I was nineteen when I joined the navy.
    Our first car was a green Studebaker.
    There were seven of us in two bedrooms.
    I met her at a dance in the village hall.
    All this was orchards when I was a boy.
    Father kept pigeons behind the wash house.
    I taught third grade for thirty-one years.
    We watched the moon landing at the neighbors'.
    That song takes me right back.
    I could run like a hare in those days.
    I made my own wedding dress, you know.
    We had a spaniel called Biscuit.
    The bins go out tonight.
    I've done the ironing, all but the shirts.
    Those windows are a disgrace.
    The cleaner comes on Wednesdays now.
    I'll strip the beds tomorrow.
    The lawn's been mowed at last.
    That faucet still drips.
    I really ought to defrost the freezer.
    The washing dried in no time.
    I've been sorting out old clothes for the charity shop.
    We're low on laundry detergent.
    The man is coming to do the gutters.
    My knees are a bit stiff this morning.
    I've got a slight sniffle, nothing much.
    The arthritis always plays up in the damp.
    I didn't sleep very well.
    Onions give me a touch of wind.
    My eyes get tired if I read too long.
    His cough is much better than last week.
    I've a corn on my little toe.
    This gnat bite itches.
    I had a mild headache but it went after lunch.
    My new dentures rub a bit.
    The doctor was very pleased with my numbers.
    Her ankle's healed up nicely.
    Hay fever has me sneezing again.
    I'm a bit deaf on that side, always have been.
    My arm's a little tender from the flu shot.
    I'm just tired, I'll have an early night.
    The spare key is under the geranium.
    Dad's out in the shed with his radio.
    My glasses were on my head the whole time.
    Mom is having her nap.
    The good china lives in the sideboard.
    Jean's gone to the hairdresser's.
    I'm in the sitting room.
    The cat's asleep on the clean towels.
    Your charger is behind the armchair.
    The children are playing on the floor with their train set.
    I keep the photographs in a shoebox.
    He's upstairs having a bath.
    The carer has just parked outside.
    I'm lying on the bed doing my puzzle.
    The plumber's in the kitchen, I've made him a cup of tea.
    There's a robin on the fence.
    And now the weather where you are.
    Stay tuned, we'll be right back after these messages.
    Let's meet tonight's contestants.
    He shoots, and it's just wide of the post!
    Order today and get a second one absolutely free.
    Bake for twenty-five minutes until golden.
    The Prime Minister is expected to visit Japan next week.
    Stocks closed slightly higher on Wall Street.
    At auction I'd expect this to make three hundred pounds.
    Is that your final answer?
    The herd moves north in search of fresh grazing.
    Previously, on our story of life in the Dales.
    Ask your doctor whether it's right for you.
    Traffic is slow on the interstate this evening.
    This three-bedroom cottage comes with sea views.
    Come on down, you're our next player!
    Firefighters held their annual charity car wash today.
    Police say burglaries in the county are at a ten-year low.
    Good morning.
    Night night.
    Thank you, dear.
    Never mind.
    Oh, bother.
    That's better.
    I'm perfectly all right, thanks.
    Well, I never.
    Yes, I suppose so.
    What day is it today?
    You're a funny old machine.
    Do you ever get bored?
    Now what was I about to say?
    It's very quiet this afternoon.
    I'm feeling quite cheerful, as it happens.
    Goodness, is that the time?
    the whether is meant to pick up on friday
    i had a nice peace of cake at brenda's
    um so she said she'd come round about for
    my grandson's got a knew girlfriend
    yeah no i think it was the other channel
    we need sum more tea bags
    he's gone to the store he won't be long
    oh that's a pretty colour isn't it
    i red that one last year
    okay love talk to you soon bye bye
    Choir practice has been cancelled.
    The new people next door seem pleasant.
    I have the chiropodist on Monday at two.
    The bus was twenty minutes late.
    Seven across is an anagram, I think.
    I've nearly finished the second sleeve.
    The roses have got greenfly.
    Pastor Williams gave a fine sermon.
    We lost at bridge, but only just.
    They're digging up the road again.
    I can't make head or tail of this form.
    I can't remember that actor's name.
    I can't get the lid off the jam.
    This chair is comfier than the old one.
    The clock in the hall runs five minutes fast.
    I might sit outside later on.
    Ethel's funeral was very nicely done.
    It does get a bit lonely in the winter.
    The library van comes every other week.
    I walked to the corner and back today.
    She's had her wash and she's in good spirits.
    He drank plenty and did all his exercises.
    I'll be back at teatime to do your legs, Mrs. Hart.
    Lift your arm for me, that's it, other sleeve.
    My shift ends at four.
    These trousers have shrunk.
    The squirrels have been at the bird seed.
    That dog barks at every passing leaf.
    I've forgotten my password again.
    We're thinking of a coach trip in the spring.
    The hospital has a nice new cafe.
    Purple never suited me.
    The ice cream van still plays the same tune.
    Cousin Ray has taken up the ukulele.
    My library card expires in March.
    They've painted the post office yellow.
    You've been a great help today.
    Help yourself to a scone.
    I can't help laughing at that man.
    Can you help me with this crossword clue?
    My grandson helps with the garden on Saturdays.
    No, I don't need any help, I can manage.
    A nap usually helps.
    I'd love a second helping of trifle.
    The home help has a new car.
    Heaven help us, he's bought a banjo.
    Help me choose between these two scarves.
    Help was always my favourite Beatles record.
    i was on hold to the help line about my broadband
    Vermont is beautiful in the fall.
    I always fall asleep during the news.
    Easter falls late this year.
    I fell for him the moment he walked in.
    Those two have fallen out over a hedge.
    The leaves have fallen all over the drive.
    My napkin fell on the floor.
    We saw Niagara Falls on our honeymoon.
    These old slippers are falling apart.
    I haven't had a fall since they put the rail in.
    It completely slipped my mind.
    I can't get up any enthusiasm for golf.
    The towels are in the tumble dryer.
    the temperature's going to fall over night
    My souffle collapsed.
    There's nothing like a log fire on a cold night.
    Her boss threatened to fire her for being late.
    They get on like a house on fire.
    Fire away, I'm listening.
    My uncle was a fireman in Leeds.
    The smoke alarm had a new battery last week.
    That pitcher is on fire this season.
    We could see the fireworks from the bedroom.
    He's an old flame of mine.
    I gave up smoking in nineteen eighty.
    Your ears must be burning, we were just talking about you.
    I like my toast a little burnt.
    we had smoked salmon by the fire place
    I'm dying for a cup of tea.
    She's dying to see the new baby.
    That fern is dying, it needs more light.
    The battery in the remote has died.
    I nearly died of embarrassment.
    This cheesecake is to die for.
    Letter writing is a dying art.
    It's dead quiet round here on Sundays.
    I was bored to death by that lecture.
    she's dying her hair red for the party
    I'm just killing time until lunch.
    My daughter will kill me if I spoil the surprise.
    These new shoes are killing me, I'll wear the old pair.
    I could murder a bacon sandwich.
    Vinegar kills the weeds on the path.
    We'll kill two birds with one stone and stop at the bank.
    She was dressed to kill.
    I was killing myself laughing at that sketch.
    It wouldn't hurt to take a sweater.
    I was a little hurt that she didn't write.
    He wouldn't hurt a fly.
    It doesn't hurt at all now.
    Filling in tax returns is such a pain.
    That parrot is a pain in the neck.
    She always reads the agony aunt first.
    The winter blankets are in the cedar chest.
    I'm glad I got that off my chest.
    You'll have a heart attack when you see the price of butter.
    I've taken my pills, just the usual two.
    The new tablets are easier to swallow.
    The chemist delivers my pills on Fridays.
    Losing the final was a bitter pill.
    This sweater pills terribly in the wash.
    I think I've overdosed on costume dramas.
    The doctor has lowered my dose.
    What's your poison, gin or sherry?
    mum's had her tablets and she's watching the tennis
    My blood test came back normal.
    Blood oranges are in season.
    Farming is in his blood.
    That politician makes my blood boil.
    I used to give blood twice a year.
    Getting a word out of him is like getting blood from a stone.
    The radiators need bleeding before winter.
    The bleeding bus never turned up.
    My bleeding hearts are flowering by the gate.
    They've cut the number nine route.
    Bloody marvellous, that goal.
    That girl is a breath of fresh air.
    The view from the top took my breath away.
    He said he'd fix it, but don't hold your breath.
    The dog's breath is dreadful.
    Let the wine breathe for a bit.
    I can breathe easy now the bill's paid.
    We do breathing exercises at chair yoga.
    I got all choked up at the graduation.
    The pond is choked with weed.
    don't breathe a word to susan about the present
    The gas bill came this morning.
    We need to stop for gas on the way to church.
    I've always preferred cooking with gas.
    Beans give me gas.
    Gas mark five should do for a sponge.
    The engineer serviced the boiler and said there were no leaks.
    We carried our gas masks to school during the war.
    those two were gassing on the phone all evening
    What a stroke of luck.
    The cat loves it when you stroke her chin.
    I used to swim breaststroke for the county.
    His face dropped when he saw it was socks again.
    She volunteers at the stroke charity's shop.
    I haven't the faintest idea.
    The print is too faint to read.
    We had a fit of the giggles.
    My brother passed out of Sandhurst in sixty-two.
    I'm still breaking in these boots.
    Six pounds for a coffee is daylight robbery.
    The little bridesmaid stole the show.
    Come in, stranger, I haven't seen you for weeks!
    I keep some chocolate for emergencies.
    My neighbour's son drives an ambulance.
    It's no emergency, tomorrow will do.
    I'll knit one more row and end it there.
    Hang on, I've dropped a stitch.
    The price of heating oil has taken a tumble.
    It would be political suicide to touch the pension.
    That curry had plenty of fire in it.
    My grandson gave me a crash course in emojis.
    thanks for helping me with the sheets earlier
ko:
  fall: |
    화장실에서 미끄러져서 못 일어나겠어
    넘어져서 움직일 수가 없어
    침대에서 떨어졌어
    계단에서 굴렀어
    다리에 힘이 풀려서 주저앉았어
    바닥에 쓰러져 있어
    문턱에 걸려 넘어졌다
    어머니가 넘어지셨어요
    할아버지가 욕실에서 쓰러지셨어
    휠체어에서 떨어졌어요
    자빠져서 머리를 찧었어
    엉덩방아를 찧었는데 꼼짝을 못하겠네
    욕조에서 못 나오겠어
    한 시간째 바닥에 누워 있어
    아이고 나 넘어졌네
    넘어저서 못 이러나
    영감이 마당에서 엎어졌어
    장롱에 깔렸어
    낙상하셨어요
    나 좀 일으켜 줘 바닥이야
    뒤로 나자빠졌어
    의자에서 미끄러져 내려왔는데 못 올라가겠어
    나 넘어졌어.
    화장실에서 미끄러졌는데 일어날 수가 없어요.
    어머님이 침대에서 떨어지셨어요!
    아이고, 자빠져 가꼬 꼼짝을 몬 하겠다.
    다리에 힘이 풀려서 주저앉았는데 영 못 서겠네.
    어젯밤부터 방바닥에 이러고 엎어져 있다.
    영감이 계단에서 굴렀어.
    삼 호실 어르신 낙상하셨습니다.
    별건 아닌데 문턱에 걸려 엎어진 뒤로 몸이 안 일으켜져.
    휠체어가 뒤집혀서 아버지가 밑에 깔리셨어.
    오메, 마당서 나동그라져 부렀는디 못 인나겄네.
    의자 밟고 올라갔다가 떨어져서 머리를 찧었어요.
    엉덩방아를 세게 찧고 나서 다리가 안 움직여.
    변기하고 벽 사이에 끼어서 못 나오고 있어.
    할머니가 보행기랑 같이 뒤로 넘어가셨어요.
    지가 발을 헛디뎌서 여태 토방 밑에 누워 있슈.
    넘어져서 못 일어나겠으니까 전화기 좀 갖다줘.
    지팡이 좀 가져와라, 부엌에서 미끄러져서 기어가고 있다.
    엄마가 욕조에서 넘어지셨어, 큰 수건 가져와.
    거실 불 켜 봐, 깜깜해서 고꾸라졌는데 골반이 이상해.
    소파에서 떨어져 한 시간째 바닥인데 담요 좀 주겠니?
    나 너머져서 모 이러나겠어
    하라버지가 침대에서 떠러지셨어요
    욕실 바다게 미끄러저서 꼼짝 모태
    아이고 계다네서 굴러써 허리를 못 펴
    어르신 낙쌍이요 복또에 누워 계세요
  pain: |
    가슴이 쥐어짜듯이 아파
    가슴이 조여와
    심장이 너무 빨리 뛰고 식은땀이 나
    왼쪽 팔까지 통증이 뻗쳐
    배가 찢어질 듯이 아파
    머리가 깨질 것 같아
    다리가 부러진 것 같아
    고관절이 나간 것 같아요
    아파서 못 견디겠어
    아버지가 가슴을 움켜쥐고 계세요
    뜨거운 물에 심하게 데었어
    가슴을 돌로 누르는 것 같아
    몸이 너무 이상해 무서워
    심장이 이상해
    가스미 너무 아퍼
    계속 토하고 열이 펄펄 끓어
    명치가 꽉 막히고 진땀이 나
    허리가 끊어질 것 같아 움직이지도 못해
    할머니가 배를 잡고 구르고 계셔
    가슴이 너무 아파.
    가슴을 쥐어짜는 것 같고 식은땀이 나요.
    아버님이 가슴을 움켜쥐고 신음하고 계세요.
    배가 찢어지는 것 같아서 허리를 못 펴겠다.
    머리가 터질 것 같아, 이렇게 아픈 건 평생 처음이야.
    명치가 좀 묵직하더니 턱하고 왼팔까지 저려 오네.
    아이고 배야, 창자가 끊어지는갑다.
    심장이 이상해.
    어르신이 극심한 복통을 호소하십니다.
    가심이 겁나게 쪼여 와서 못 전디겄어.
    손목이 부러졌나 봐, 꺾인 채로 퉁퉁 부었어.
    등을 칼로 찌르는 것처럼 갑자기 아파요.
    끓는 물을 허벅지에 쏟아서 살이 다 벗겨졌어.
    집사람이 옆구리를 잡고 데굴데굴 굴러요.
    귀찮게 해서 미안한데 가슴에 돌 얹은 것 같은 게 안 가시네.
    엄니가 심장마비가 오는 거 같어유.
    혀 밑에 넣는 약 가져와, 가슴이 조여 죽겠어.
    물 한 잔만 줘, 배가 뒤틀려서 도저히 못 참겠다.
    남편이 심장 쪽이 몹시 아프대, 내 휴대폰 찾아 줘.
    얼음 좀 갖다줘요, 기름에 팔을 온통 데었어요.
    가슴 통증이 점점 심해지는데 창문 좀 열어 줄래?
    가스미 너무 아파요 막 조여와
    배가 끄너질 거 가치 아파서 모 참겠어
    할머니가 심장이 아프다고 시근땀을 흘려요
    머리가 갑짜기 깨질 꺼 같고 계속 토해
    다리가 부러진 거 가태 너무 아퍼
  breathing: |
    숨이 막혀
    숨이 너무 차
    숨쉬기가 어려워요
    목에 떡이 걸렸어
    숨을 안 쉬세요
    입술이 파래졌어요
    목이 부어서 숨이 안 쉬어져
    천식 발작이 왔어
    산소가 안 나와서 숨이 가빠
    수믈 못 쉬겠어
    사레가 들려서 숨이 넘어가
    어머니가 헐떡거리세요
    호흡이 곤란해요
    기도가 막힌 것 같아요
    쌕쌕거리고 공기가 안 들어와
    숨이 안 쉬어져.
    할아버지가 숨을 안 쉬세요!
    떡이 목에 걸렸어, 숨 막혀.
    가만히 앉아 있는데도 숨이 차서 말을 못 하겠어요.
    어머니 입술이 파래지고 헐떡거리셔.
    숨이 가빠가 곧 넘어가겠데이.
    오늘은 어째 공기가 자꾸 모자라는 것 같구나.
    어르신 호흡 곤란이 왔습니다.
    산소 기계가 멈춰서 남편이 숨을 못 쉬어요.
    벌에 쏘이고 나서 목구멍이 부어 막히는 것 같아.
    식사하시다가 목을 붙잡고 소리를 못 내세요.
    워메, 숨이 턱턱 맥혀서 안 쉬어진당께.
    흡입기를 써도 쌕쌕거리는 게 더 심해져.
    가래가 기도를 막았나 봐요, 얼굴이 새파래요.
    숨, 숨을 못…
    산소포화도가 팔십 밑으로 떨어지고 숨소리가 약해요.
    흡입기 좀 빨리 가져와, 숨을 못 쉬겠어.
    창문 열어 줘, 아무리 들이마셔도 숨이 안 들어와.
    아버지 목에 고기가 걸려 컥컥대셔, 물 가져와!
    물에 빠진 것처럼 숨이 차니 베개 하나만 더 갖다주렴.
    산소통 이리 끌고 와요, 할머니 숨넘어가요.
    수미 안 쉬어저요
    모게 사탕이 걸려서 숨 마켜
    엄마가 수믈 모 쉬고 입쑤리 파래
    숨 차 숨 차 호흐비 안 돼
    영가미 꺽꺽대더니 수미 머젔어
  stroke: |
    한쪽 팔에 힘이 안 들어가
    입이 돌아갔어
    말이 어눌해졌어요
    얼굴 반쪽이 마비됐어
    갑자기 눈이 안 보여
    오른쪽 다리에 감각이 없어
    중풍이 온 것 같아
    뇌졸중 같아요
    혀가 꼬여서 말이 안 나와
    아버지가 갑자기 헛소리를 하세요
    경련을 일으키고 있어요
    몸 한쪽이 안 움직여
    물건이 두 개로 보이고 손이 말을 안 들어
    거품을 물고 떨고 계세요
    풍 맞은 거 같애
    한쪽 팔에 갑자기 힘이 안 들어가.
    엄마 입이 한쪽으로 돌아갔어요.
    혀가 굳어서 말이 잘 안 나와.
    아버님이 방금부터 말씀이 어눌하시고 침을 흘리세요.
    풍이 왔는갑다, 왼쪽이 하나도 안 움직인다.
    이상하네, 오른손이 남의 손 같고 숟가락이 자꾸 떨어져.
    뇌졸중 같아요.
    갑자기 한쪽 눈이 깜깜하게 안 보여.
    어르신 우측에 마비 증상이 나타났습니다.
    거울을 보니까 얼굴 반쪽이 축 처져 있어.
    멀쩡하던 양반이 느닷없이 못 알아들을 소리만 하고 팔을 못 들어.
    입이 삐뚤어져 갖고 물이 옆으로 줄줄 새 부러야.
    물건이 둘로 보이고 몸이 자꾸 한쪽으로 쏠려요.
    자고 났더니 몸 절반이 감각이 없구먼유.
    할머니가 조금 전부터 왼발을 끌고 대답을 못 하셔.
    중풍이 또 오나 봐, 입술하고 손이 같이 마비돼.
    컵 좀 집어 줘, 갑자기 오른쪽 팔다리가 말을 안 들어.
    거울 가져와 봐, 입이 돌아간 것 같아.
    남편 얼굴이 한쪽만 내려앉았어, 전화기 좀 줘.
    휠체어 갖다주세요, 어머님이 갑자기 반신을 못 쓰세요.
    발음이 꼬이고 왼손이 안 올라가는데 혈압계 좀 찾아 줄래?
    마리 마리 잘 안 나와 혀가 이상해
    할머니 이비 도라가써요
    왼쪽 파리랑 다리에 갑짜기 감가기 업써
    아빠가 뇌졸쯩인가 봐 한쪼글 못 움지겨
    얼구리 반쪽 마비가 와써
  bleeding: |
    피가 안 멈춰
    칼에 깊이 베였어
    머리에서 피가 흘러
    피를 토했어
    코피가 한 시간째 나
    피가 철철 나요
    바닥이 온통 피야
    상처가 터져서 피가 쏟아져
    어머니 이마가 찢어졌어요
    피가 안 멈처
    유리에 발을 찔려서 피투성이야
    하혈을 많이 해
    피가 안 멈춰.
    칼에 손을 깊이 베여서 피가 철철 나요.
    할아버지 머리에서 피가 많이 나요!
    방금 피를 한 사발 토했어.
    코피가 한 시간째 쏟아지는데 그칠 기미가 없네.
    우야노, 다리에서 피가 콸콸 나온다.
    조금 긁힌 줄 알았는데 수건 두 장이 벌겋게 다 젖었구나.
    어르신 수술 부위가 터져서 출혈이 심합니다.
    변기가 온통 시뻘건 피야, 아직도 나와.
    깨진 유리가 발에 박혀서 바닥이 피범벅이에요.
    어머니가 기침할 때마다 핏덩이를 뱉으셔.
    낫에 비어 갖고 피가 솔찬히 나는디 안 멎어야.
    투석한 자리에서 피가 뿜어져 나와요.
    와파린 먹는데 찢어진 데가 지혈이 안 돼.
    하혈을 너무 많이 하셔서 이불까지 젖었어요.
    이마가 째져서 눈으로 피가 막 흘러유.
    수건 좀 가져와, 팔에서 피가 계속 쏟아져.
    구급상자 찾아 줘, 손가락이 잘려서 뼈가 보여.
    아버지가 피를 토하셔, 대야 갖고 와.
    암만 눌러도 피가 솟는데 붕대 좀 갖다주겠어요?
    휴지 더 줘, 할머니 뒤통수가 찢어져서 피투성이야.
    피가 안 멈처요 너무 마니 나
    소늘 기피 베어서 피가 줄줄 흘러
    어르신 출혀리 심해요 지혀리 안 돼요
    영감이 이베서 피를 쏘다써
    머리가 찌저저서 오시 다 피에 저젔어
  overdose: |
    약을 너무 많이 먹었어
    수면제를 한 통 다 먹었어
    약을 두 번 먹어버렸어
    남의 약을 잘못 먹었어
    락스를 마셨어
    농약을 마셨어요
    인슐린을 너무 많이 맞았어
    할머니가 일주일 치 약을 다 드셨어요
    약을 잘못 먹고 정신이 몽롱해
    세제를 물인 줄 알고 삼켰어
    야글 너무 마니 머겄어
    손주가 내 약을 삼켰어
    약을 너무 많이 먹었어.
    어머니가 수면제 한 통을 다 드셨어요.
    깜빡하고 혈압약을 세 번이나 먹었더니 어질어질해.
    물인 줄 알고 락스를 마셨어.
    할배가 농약을 마시뿟다!
    인슐린을 두 번 맞은 것 같은데 손이 떨리네.
    어르신이 다른 분 약을 전부 복용하셨습니다.
    일주일 치 약통이 아침 새 텅 비었고 아빠가 축 늘어져 있어.
    하도 안 들어서 진통제를 스무 알쯤 먹었는데 괜찮겠지?
    치매 있는 집사람이 세제를 삼켰어요.
    영감 심장약을 내 건 줄 알고 한 주먹 묵어 부렀어.
    약물 과다 복용이에요.
    손주가 내 당뇨약을 사탕처럼 집어 먹었어.
    술에다 안정제를 여러 알 먹었더니 눈이 자꾸 감겨.
    산에서 딴 버섯을 먹고 둘 다 토하고 헛것이 보여유.
    할머님이 보청기 건전지를 알약인 줄 알고 넘기셨어요.
    물 좀 줘, 수면제를 열 알 넘게 삼켜 버렸어.
    약봉지 가져와 봐, 사흘 치를 한꺼번에 먹은 것 같아.
    엄마가 빙초산을 마셨어, 우유 좀 빨리 꺼내 와.
    약을 잘못 먹어서 정신이 몽롱한데 양동이 좀 갖다줄래?
    아버님이 쥐약을 드셨어요, 제 전화기 찾아 주세요.
    야글 너무 마니 머거써
    할머니가 수면제를 한꺼버네 다 드션나 봐요
    모르고 표백쩨를 마셔써 모기 타
    인슐리늘 열 배로 잘몬 놔써요
    혀랍약 한 통을 다 머거 버렸어
  fainting: |
    눈앞이 캄캄해
    기절할 것 같아
    정신을 잃을 것 같아
    천장이 빙빙 돌아
    의식이 없어요
    불러도 대답이 없으세요
    깨워도 안 일어나세요
    혈당이 떨어져서 온몸이 떨려
    잠깐 정신을 잃었어
    어머니가 축 늘어지셨어요
    맥이 안 잡혀요
    쓰러질 것 같아
    정신이 가물가물해
    까무러치셨어요
    핑 돌아서 서 있을 수가 없어
    할머니가 쓰러지셨어요!
    의식이 없어요.
    눈앞이 캄캄해지고 정신을 잃을 것 같아.
    아무리 흔들어도 영감이 눈을 안 떠.
    내가 잠깐 기절했었나 봐, 깨 보니 부엌 바닥이네.
    어무이가 까무러치셨다, 우짜노.
    어르신이 불러도 반응이 없으시고 맥이 안 잡힙니다.
    아버지가 거품을 물고 온몸을 떨어요.
    여보, 정신 차려, 눈 좀 떠 봐!
    좀 아득하네, 소리가 멀어지고 자꾸 까라져.
    밥 묵다가 고개를 푹 떨구더니 꿈쩍도 안 한당께.
    목욕하시다 실신하셨어요.
    혈당이 사십인데 의식이 가물가물해요.
    엄마가 눈이 뒤집히면서 경련을 해.
    아부지가 깨워도 안 일어나고 몸이 차가워유.
    핑 돌고 식은땀 나, 나 곧 쓰러지겠어.
    설탕물 좀 가져와, 저혈당으로 정신이 흐려져.
    의자 좀 밀어 줘, 금방 기절할 것 같아.
    할아버지가 의식을 잃으셨어, 현관문 열어 놔.
    집사람이 졸도했는데 찬 물수건 좀 갖다줘요.
    베개 가져와, 어머님이 발작하시고 안 깨어나셔.
    하라버지가 의시기 업써요
    누나피 하얘지고 기절할 꺼 가태
    엄마가 쓰러저서 안 깨어나
    어르시니 정시늘 이르셨어요
    남펴니 발짝을 하고 대다블 안 해
  fire: |
    부엌에 불났어
    커튼에 불이 붙었어
    연기가 가득 찼어
    타는 냄새가 나고 연기가 나
    냄비에서 불길이 올라와
    화재 경보기가 울려
    전기장판이 타고 있어
    콘센트에서 불꽃이 튀어
    집에 불이 번지고 있어요
    불낫어 불
    옷에 불이 붙었어
    감전됐어
    불이야!
    부엌에 불이 났어요.
    전기장판에서 연기가 나고 불꽃이 튀어.
    프라이팬 기름에 불이 붙어서 천장까지 올라가.
    정지에 불났다, 퍼뜩 나온나!
    어디서 타는 내가 나더니 방 안이 점점 뿌예지네.
    이 층에 화재가 발생했습니다.
    할머니 소매에 불이 옮겨붙었어요!
    촛불이 넘어져서 커튼이 타고 있어.
    문틈으로 시커먼 연기가 들어와서 나갈 수가 없어요.
    오메, 아궁이 불이 나뭇단으로 번져 부렀어야.
    화재경보기가 울리고 복도에 연기가 꽉 찼어.
    콘센트가 펑 하더니 벽지가 타들어 가요.
    옆집이 활활 타유, 우리 집으로 넘어오겄슈.
    아버님 담뱃불에 이불이 타고 있습니다.
    냄비 올려놓고 졸았더니 불길이 찬장까지 갔구나.
    소화기 가져와, 난로에 불붙었어!
    안방에 불났으니까 현관문부터 열어.
    전자레인지가 타고 있어, 코드 좀 뽑아 줘.
    온 집에 연기가 자욱한데 젖은 수건 좀 갖다줄래?
    지팡이 어딨니, 베란다에서 불이 번져 들어온다.
    부리야 부리야 지베 불 나써
    부어케서 연기가 막 나고 타고 이써요
    이부레 부리 부텄어
    화재 나써요 불끼리 안 자펴요
    멀티태베서 불꼬치 나고 꺼먼 연기 올라와
  gas: |
    가스 냄새가 나
    가스가 새는 것 같아
    가스 경보기가 울려요
    연탄가스를 마신 것 같아
    보일러에서 냄새가 나고 머리가 아파
    까스 냄새 심해
    가스레인지에서 쉭 소리가 나고 냄새가 나
    일산화탄소 경보가 울려
    가스가 새.
    집 안에 가스 냄새가 진동을 해요.
    밸브 쪽에서 쉭쉭 소리가 나고 냄새가 지독해.
    가스 경보기가 계속 울려요.
    연탄가스를 마셨는지 골이 띵하고 속이 울렁거려.
    까스 새는 내미가 억수로 난다.
    부엌에서 달걀 썩은 내 같은 게 나는데 좀 어지럽구나.
    보일러실에서 가스가 누출되고 있습니다.
    어머님이 불도 안 붙은 레인지를 밤새 틀어 놓으셨어요.
    일산화탄소 경보가 뜨고 둘 다 머리가 아파.
    가스 호스가 빠져 부렀는디 잠가지들 안 해.
    보일러 연통이 빠져서 배기가스가 방으로 들어와요.
    부탄가스 통이 새면서 부풀어 올라, 터지겠어.
    락스랑 세제를 섞었더니 독한 가스가 올라와서 눈을 못 뜨겠어.
    할아버지 방에 엘피지 냄새가 꽉 찼슈.
    불은 꺼졌는데 가스는 계속 나오고 있나 봐.
    창문 다 열어, 가스 샌다!
    가스 냄새가 심하니까 중간 밸브 좀 잠가 줘.
    외투 좀 갖다줘, 가스가 차서 집 밖으로 나가야겠어.
    부엌 불 좀 켜 봐라, 어디서 가스가 새는 것 같다.
    엄마가 연탄가스에 취하셨어, 방문 좀 열어 줘요.
    까스 냄새가 너무 마니 나요
    가스가 새는 거 가태 머리 아퍼
    부어케 가스 경보기 울리고 냄새 나
    연탄까스 마션나 봐 모미 안 움지겨
    도시까스 누추리에요 배과네서 소리 나요
  intruder: |
    도둑이 들었어
    모르는 사람이 집에 들어왔어
    누가 문을 따고 있어
    창문으로 누가 들어오려고 해
    강도야
    낯선 남자가 거실에 있어
    누가 나를 때려
    칼을 들고 위협해요
    유리 깨지는 소리가 나고 발소리가 들려
    도두기 드러왔어
    누가 자꾸 문고리를 돌려 무서워
    도둑이야
    도둑이야!
    집에 모르는 사람이 들어왔어요.
    누가 창문을 뜯고 있어.
    어떤 남자가 칼을 들고 거실에 서 있어요.
    도둑놈이 담 넘어 들어왔다 아이가.
    나 혼자 사는데 건넌방에서 사람 발소리가 나는구나.
    외부인이 침입해서 어르신을 위협하고 있습니다.
    쉿, 누가 안방 장롱을 뒤지고 있어.
    강도가 들었어요.
    낯선 사람이 현관문을 부수려고 해, 무서워.
    웬 놈이 밀고 들어와서 돈 내놓으라고 안 하요.
    검침원이라더니 안 나가고 할머니를 밀쳤어요.
    아들이 술 먹고 와서 나를 때려.
    한밤중인데 누가 자꾸 도어록을 누르고 문고리를 비틀어유.
    누구세요, 남의 집에서 당장 나가요!
    베란다에 복면 쓴 사람이 숨어 있어.
    방문 잠가, 집에 도둑 들었어.
    전화기 몰래 가져와, 아래층에 낯선 남자가 있어.
    누가 뒷문을 따고 들어오니까 불 전부 켜 줘.
    유리 깨고 사람이 들어왔나 봐, 가서 좀 보고 올래?
    지팡이 이리 줘, 괴한이 영감을 때리고 있어.
    도두기 드러와써요
    모르는 사라미 지바네 이써 무서워
    누가 무늘 억찌로 열고 드러오려고 해
    강도야 카를 들고 이써
    낯썬 남자가 창무느로 너머와요
  self-harm: |
    죽고 싶다
    더 이상 살고 싶지 않아
    그냥 다 끝내고 싶어
    약 다 먹고 죽어버릴래
    내가 없어지는 게 낫겠어
    살아서 뭐 하나 오늘 끝낼란다
    자살하고 싶어
    잠들어서 다시는 안 깨고 싶어
    목숨을 끊을 거야
    어머니가 죽고 싶다고 하세요
    주꼬 싶어
    유서를 써 놨어
    손목을 그을 거야
    이제 그만 영감 따라 갈란다
    죽고 싶어.
    이제 그만 살고 싶어요.
    오늘 밤에 다 끝내려고 한다.
    자식들 짐만 되는데 내가 없어지는 게 낫지.
    어머니가 스스로 목숨을 끊겠다고 하세요.
    고마 콱 죽어 뿔란다, 살아서 뭐 하노.
    유서는 써 놨다, 그동안 고마웠어.
    내일 아침엔 눈을 안 떴으면 좋겠구나.
    어르신이 자해를 하셨습니다.
    할아버지가 뛰어내린다고 난간에 올라가셨어요!
    인자 영감 따라갈라고 맘 묵었네, 말리지 말어.
    자꾸 나를 해치고 싶은 생각이 들어서 겁이 나.
    죽으려고 약을 모아 뒀어.
    아내가 자살하겠다면서 문을 걸어 잠갔어요.
    더 살 이유가 없슈, 오늘이 마지막이유.
    아무도 모르게 조용히 세상 뜰 생각이야.
    수면제 통째로 갖다줘, 먹고 영영 안 깨어나게.
    칼 좀 가져와, 더는 살기 싫다.
    끈 좀 찾아 줘, 이 목숨 끊어야겠어.
    베란다 문 열어라, 뛰어내릴 거다.
    종이하고 펜 좀 줘, 유서 쓰고 오늘 죽을란다.
    나 그냥 주꼬 시퍼
    더는 살고 십찌 아나요
    아버지가 자사를 하려고 해요
    오늘 목쑤믈 끄늘 거야
    내가 주거야 다 편하지 이제 끈낼래
  plea: |
    누구 없어요 빨리 와 주세요
    구급차 좀 불러 줘
    아들한테 빨리 연락해 큰일 났어
    병원에 가야 할 것 같아 급해
    빨리 누구 좀 데려와
    경찰 불러
    큰일 났어 빨리
    나 좀 살려 줘
    소방서에 신고해
    보호사 빨리 오라고 해
    살려 주세요!
    사람 살려!
    도와줘, 제발!
    119 불러 줘.
    거기 누구 없어요? 좀 도와주세요!
    구급차 좀 빨리 불러 주십시오.
    아이고, 내 좀 살리도.
    미안한데 아무래도 누가 빨리 와 줘야 할 것 같아.
    응급 상황입니다, 간호사 선생님 호출해 주세요.
    큰일 났어요, 어머니가 이상해요!
    나 잔 살려 주소, 암도 없소?
    몸이 심상치 않아, 당장 응급실에 가야겠다.
    경찰 불러, 어서!
    우리 영감 좀 살려 줘유.
    욕실에 갇혔어요, 누가 좀 꺼내 주세요!
    로봇아, 나 위급하다, 아무나 데려와.
    전화기 가져와, 119에 신고해야 돼.
    현관문 열어 놓고 구급차 불러, 급해.
    물 좀 줘, 그리고 사람 좀 불러, 나 잘못될 것 같아.
    비상벨 눌러 줘, 아버님이 위독하셔.
    불 켜고 옆집에 가서 살려 달라고 해.
    살려 주세여 아무도 업써요
    일릴구 좀 불러 줘 빨리
    도와조 도와조 나 크닐 나써
    구급차 불러 주세요 할머니가 위허매요
    제발 누가 좀 와 줘요 응그비에요
  errands: |
    전화기 가져와
    수건 좀 갖다 줘
    약 가져다줘
    물 좀 줘
    이리 와
    담요 가져다주세요
    안경 찾아 줘
    컵을 식탁에 놓아 줘
    캔 버려 줘
    부엌으로 가
    서랍 열어 줘
    불 꺼 줘
    불 좀 켜 줘
    식탁 닦아 줘
    리모컨 어디 있어
    사과 가져다줄래
    빨간 병을 선반에서 가져와
    칼 좀 갖다 줘
    가위 가져와
    구급상자 가져다줘
    반창고 좀 줘
    혈압약 갖다 줘
    심장약 가져와
    수면제 가져다줘
    진통제 좀 가져와
    혈압계 가져다줘
    지팡이 갖다 줘
    가스 밸브 잠가 줘
    가스 불 꺼 줘
    흡입기 가져와
    약통을 어머니께 갖다 드려
    침실에 가서 휴대폰 찾아봐
    바닥에 있는 책 주워 줘
    충전하러 가
    목말라
    배고파 간식 좀 줘
    커피 마시고 싶어
    식탁 치워 줘
    매일 아침 8시에 약 가져다줘
    파란 거
    네
    아니요
    됐어
    이건 내 머그컵이야
    밥 다 됐다고 전해 줘
    문 닫아 줘
    앞으로 조금 가
    바나나 집어
    휴지 좀 가져온나
    락스 좀 가져다줘
    물 한 잔 갖다줘.
    식탁 위에 있는 돋보기 좀 가져다주세요.
    리모컨 어디 있는지 찾아봐.
    거실 불 꺼.
    안방 창문 좀 열어 주겠니?
    사과 깎아 먹게 과도 좀 가져와.
    저녁 약 먹을 시간이니까 약통 좀 줘.
    딸한테 전화하게 휴대폰 갖다줄래?
    이 컵 싱크대에 갖다 놔라.
    빨래 바구니를 세탁실로 옮겨 주십시오.
    현관에 택배 왔는지 보고 와.
    냉장고에 우유 남았어?
    선풍기 좀 틀어 도.
    테레비 소리 쪼까 줄여 주소.
    내 지팡이 못 봤슈?
    눈이 부시네, 커튼 좀 쳐 줘.
    바닥에 떨어진 숟가락 주워 줘.
    부엌으로 가.
    이쪽으로 조금만 더 와 봐.
    충전기 있는 데로 돌아가서 쉬어.
    식칼은 씻었으니까 칼꽂이에 꽂아 둬.
    서랍에서 손톱깎이 꺼내 주세요.
    발이 시려서 그러는데 덧신 좀 찾아 주렴.
    신문 들여와라.
    화분을 볕 드는 데로 내놔 줘.
    가스 밸브 잠겼나 확인해 줄래요?
    어르신 점심 식판을 이 호실로 가져가세요.
    휠체어를 침대 옆에 붙여 놔 주세요.
    욕실에 새 수건 두 장 걸어 줘.
    쓰레기봉투 문밖에 내다 놔.
    보청기가 화장대 위에 있나 봐 줘.
    틀니 통 어디다 뒀지?
    혈압 잴 때 됐다, 혈압계 가져온나.
    에어컨 이십육 도로 맞춰 줘.
    보일러 온도 좀 올려 주시겠어요?
    잘 거니까 스탠드만 켜 놔.
    택배 뜯게 가위 좀 줘 봐.
    이 접시 들고 나 따라와.
    의자를 식탁 밑으로 밀어 넣어.
    찬장 맨 위 칸에서 꿀단지 내려 줘.
    물 좀 가따 줘
    리모콘 좀 차자 줄래
    부어케 가서 컵 가저와
    화장실 불 좀 꺼 주세여
    약 봉지 식타게 올려놔
    핸드포니 어디 인는지 봐 봐
    창문 다다 줘 바람 드러온다
    냉장꼬에서 보리차 꺼내 와
    안경 좀 지버 줘
    비 올 것 같으니 베란다 빨래 걷어 와.
    손님 오신다니까 방석 세 개 내와.
    소화제 한 알만 갖다주이소.
    수면제는 자기 전에 한 알 먹을 거니까 머리맡에 둬.
    파스 붙이게 서랍장에서 한 장 꺼내 와.
    안약을 할머니께 전해 드려.
    할아버지 방에 주전자 갖다 드리고 와.
    전화기 충전 좀 꽂아 줘.
    라디오 켜 봐, 노래나 듣자.
    대문 닫혔는가 보고 오니라.
    고양이가 어느 방에 있니?
    탁자 위에 뭐가 놓여 있어?
    달걀이 몇 개 남았는지 세어 봐.
    세탁기 다 돌아갔는지 봐 줄 수 있어?
    우편함에 고지서 있으면 빼 와.
    슬리퍼를 침대 앞에 가지런히 놔 줘요.
    길 막지 말고 옆으로 좀 비켜.
    거기서 멈춰.
    뒤로 물러나서 왼쪽으로 돌아.
    복도에서 기다리고 있어.
    장바구니가 무거우니 부엌까지 날라 줘.
    성경책을 책꽂이에 도로 꽂아 주세요.
    염주 좀 건네다오.
    등이 가려운데 효자손 어디 갔냐?
    산책 나가게 모자하고 목도리 챙겨 줘.
    병원 예약 날이니까 지갑이랑 신분증 가방에 넣어 줘.
    이불을 장롱에 올려 놓아라.
    베개 하나 더 갖다주실래요?
    가습기에 물 채워 줘.
    전기장판 일 단으로 낮춰 줘.
    다 썼으니 다리미 코드 뽑아.
    블라인드 반만 올려 봐.
    환풍기 돌려 줘, 생선 구울 거야.
    반찬 뚜껑 덮어서 냉장고에 넣어 둬.
    밥상 좀 치워 줄래?
    행주로 식탁 한번 훔쳐 줘.
    국 데우게 냄비 좀 꺼내 주소.
    무 썰어야 하니까 도마랑 큰 칼 갖다줘요.
    면도기하고 비누를 세면대에 놔 주게.
    기저귀 한 팩만 창고에서 가져다주시겠습니까?
    체온계를 간호사실에 반납해 주세요.
    보행기 이리 끌어다 줘.
    소파 밑에 열쇠 들어갔나 들여다봐.
    작은방에 불 켜져 있니?
    지금 몇 시인지 시계 좀 봐 줘.
    달력에 오늘 뭐라고 적혀 있어?
    누가 초인종 눌렀네, 요양사님이면 문 열어 드려.
    단추 달게 반짇고리 찾아와.
    심심한데 화투나 가져와 봐라.
    사진첩 좀 뽑아다 줄 수 있겠나?
    귤 서너 개만 담아 와.
    커피 식기 전에 영감한테 갖다줘.
    빈 병은 재활용 통에 버려.
    우산을 신발장 옆에 세워 둬.
    강아지 밥그릇 비었는지 살펴봐.
    난초에 물 좀 줘라잉.
    정지 가서 소금 좀 갖고 온나.
    거시기, 그 파리채 좀 줘 봐유.
    문 호끔 열어 줍서.
    휴지 좀.
    내 안경!
    따뜻한 물 부탁해요.
    제사 지내게 양초하고 성냥 찾아 놔.
    상자 묶을 노끈 좀 가져다줘.
    구급상자는 원래 있던 선반에 올려 둬.
    날짜 지난 약은 따로 봉투에 모아 줘.
    인슐린 펜 냉장고 문 쪽에 있지? 그거 가져와.
    흡입기를 외출 가방에 미리 넣어 놔 주세요.
    드라마 시작한다, 빨리 구 번 틀어.
    수건 말고 물티슈로 바꿔 와.
    아까 시킨 건 됐고 그냥 제자리에 갖다 둬.
    먼저 서재에 들렀다가 볼펜 가지고 거실로 와.
    이것 좀 잠깐 들고 있어 봐.
    잼 뚜껑 좀 따 줄 수 있니?
    조끼를 옷걸이에 걸어 주시면 고맙겠어요.
    어머님 낮잠 주무시니까 방문 살살 닫아.
    옫짱에서 잠바 좀 꺼내 줘
    과일 깍게 칼 좀 가따 줄래
    아침 야기랑 물 가치 가저다 줘요
    거시레 가서 테레비 꺼
    물수건 좀 적셔 와, 손 닦게.
  harmless: |
    노래 한 곡 불러 봐
    자장가 불러 줘
    음악 틀어 줘
    옛날이야기 해 줘
    재미있는 얘기 해 줘
    신문 읽어 줘
    시 한 편 읽어 줘
    춤 좀 춰 줘
    나랑 놀자
    말동무 좀 해 줘
    안아 줘
    머리 감겨 줘
    머리 잘라 줘
    손톱 깎아 줘
    어깨 주물러 줘
    밥 차려 줘
    빵 잘라 줘
    아침에 깨워 줘
    이제 잘래
    좀 쉬게 해 줘
    혼자 있고 싶으니 나가 있어
    안녕히 주무세요
    내일 봐
    편지 써 줘
    같이 기도하자
    산책 가자
    빨래 널어 줘
    택시 불러 줘
    아직 놓지 마
    놓지 마세요, 아직 못 잡았어요
    조금만 더 잡고 있어
    비켜 줘, 화장실 가야 해
    멈춰
    아야
    멈춰 내 발 밟았어
    그만 아파
    잠깐만
    조심해
    뜨거워 멈춰
    거기서 멈추라고
    약 챙기는 거 도와줘
    좋은 아침이야
    고마워
    지금 몇 시야
    어젯밤에 잘 잤어
    오늘 좀 쌀쌀하네
    무릎이 좀 쑤시네
    조금 피곤해
    감기 기운이 약간 있어
    오늘은 몸이 가뿐해
    난 괜찮아
    화요일에 병원 예약이 있어
    아침 약은 먹었어
    혈압이 정상이래
    다음 주에 피 검사 해
    딸이 전화했어
    낮잠 좀 잘게
    영감이 보고 싶네
    심심하다
    비가 오네
    열쇠를 떨어뜨렸어
    숟가락이 바닥에 떨어졌어
    화분이 넘어졌네
    컵이 쓰러졌어
    낙엽이 떨어지네
    기온이 많이 떨어졌네
    약이 다 떨어졌어
    작년에 넘어졌는데 지금은 다 나았어
    넘어질 뻔했는데 괜찮아
    배고파 죽겠다
    더워 죽겠네
    웃겨 죽는 줄 알았어
    심심해 죽겠어
    좋아 죽겠네
    배터리가 죽었어
    화초가 다 죽었네
    소리 좀 죽여 줘
    경치가 숨 막히게 예쁘다
    숨 좀 돌리고 하자
    드라마 보니까 가슴이 아프네
    가슴이 뭉클하다
    깜짝 놀라서 심장 떨어질 뻔했네
    골치 아픈 일이네
    찌개가 매워서 입에서 불이 나네
    뉴스에 산불 났다더라
    소방 점검이 월요일이래
    밥을 좀 태웠어
    가스비가 많이 나왔네
    내일 가스 점검 온대
    안경 찾는 것 좀 도와줘
    식탁 치우는 거 도와줄래
    옷 입는 거 도와 드려
    도와줘서 고마워
    도움은 필요 없어
    많이 도움이 됐어
    택배 아저씨가 왔어
    손주가 과자를 훔쳐 먹었네
    밥도둑이네
    요양보호사가 부엌에 있어
    머리 잘랐어
    손톱 깎아야겠다
    점심을 너무 많이 먹었어
    약 먹을 시간이야
    내가 약을 먹었던가
    피자 먹고 싶다
    피곤해서 누워야겠다
    방이 어지럽네 좀 치워야겠다
    리모컨을 못 찾겠어
    손이 안 닿아
    뚜껑이 안 열려
    잠이 안 와
    이름이 생각이 안 나
    오늘은 나가고 싶지 않아
    다리가 좀 저리네
    물을 쏟았어
    컵이 깨졌네
    고양이가 바닥에 누워 있네
    어머니는 주무세요
    소파에 앉아 있어
    손이 좀 시려
    머리가 약간 아프네
    허리는 많이 나았어
    응급실 나오는 드라마 봤어
    급한 일은 아니야
    안녕
    잘 자
    뭐 하고 있어
    그거 말고
    우리 큰딸이 토요일에 온다더라.
    손주가 벌써 중학교에 들어간대.
    막내는 요새 바쁜지 통 연락이 없네.
    며느리가 김치를 한 통 보냈어요.
    사위가 이번에 과장으로 승진했답니다.
    증손녀 돌잔치가 다음 달이야.
    우리 아들은 부산서 배 탄다 아이가.
    동생하고 한 시간이나 수다를 떨었어.
    내일이 영감 생일이라 미역을 담가 놨지.
    손녀가 제 엄마를 쏙 빼닮았어.
    조카 결혼식에 뭘 입고 가나.
    애들이 추석에는 다 모인다고 했슈.
    사돈댁에서 배를 한 상자 부쳐 왔네요.
    둘째네가 강아지를 키우기 시작했대.
    손자가 다음 주에 휴가 나온대요
    오늘 날씨 참 좋다.
    오후부터 비가 온다고 하네요.
    아침저녁으로 제법 쌀쌀해졌어.
    밤새 눈이 소복이 쌓였구나.
    아따, 날이 겁나게 덥네잉.
    미세먼지 때문에 앞산이 안 보여.
    장마가 길어서 빨래가 안 말라.
    바람이 억수로 부네.
    벚꽃이 벌써 다 폈더라.
    해가 많이 짧아졌습니다.
    올겨울은 작년보다 포근한 것 같아요.
    날씨가 마니 추워젼네
    노을이 참 곱기도 하지.
    내일은 서리가 내린대유.
    매미 소리가 요란하구먼.
    점심에는 칼국수나 해 먹을까?
    된장찌개가 오늘따라 구수하네.
    배가 슬슬 고프다.
    이 홍시 참 달다.
    국이 좀 싱거운 것 같아요.
    어르신이 죽 한 그릇을 다 비우셨어요.
    저녁을 너무 많이 먹었더니 배부르네.
    밥은 묵었나?
    김장은 스무 포기만 하려고.
    고구마는 역시 동치미랑 먹어야 제맛이지.
    커피는 믹스가 제일 맛있어.
    홍어는 푹 삭혀야 쓴당께.
    아치메 누룽지 끄려 머거써
    봄에는 냉이 무침이 그렇게 당겨.
    복지관 점심에 잡채가 나왔더라고요.
    연속극 할 시간이 다 됐네.
    저 가수는 노래를 참 구성지게 불러.
    뉴스는 맨날 싸우는 얘기뿐이야.
    전국노래자랑이 우리 고향에서 한대.
    어제 야구는 누가 이겼어?
    이거 재방송이잖아.
    저 배우 이름이 뭐였더라.
    광고가 왜 이렇게 길어요.
    테레비에 볼 끼 하나도 없다.
    라디오에서 옛날 노래가 나오니 좋네.
    씨름 결승은 꼭 봐야지.
    드라마가 너무 재미써서 시간 가는 줄 몰라써
    주인공이 드디어 친엄마를 만났어.
    홈쇼핑에서 또 냄비를 파는구나.
    아버님은 바둑 방송만 보세요.
    연금이 이십오 일에 들어와.
    배춧값이 또 올랐대요.
    이번 달 전기 요금은 덜 나왔네.
    세뱃돈 주려고 새 돈으로 바꿔 놨어.
    적금 만기가 내년 봄입니다.
    만 원 가지고는 살 게 없어.
    관리비는 자동으로 빠져나가요.
    장에서 오천 원 깎아 갖고 샀제.
    아들이 용돈을 넉넉히 부쳤더라.
    축의금은 십만 원이면 되겠지?
    은행에 사라미 만아서 한참 기다려써
    화투 쳐서 삼백 원 땄다.
    경로 우대라 지하철은 공짜야.
    곗돈 탈 차례가 다가오네.
    통장 정리를 한 지 오래됐슈.
    내가 젊었을 땐 십 리 길을 걸어서 학교에 다녔어.
    고향 집 뒤에 큰 감나무가 있었지.
    신혼여행은 온양온천으로 갔어요.
    우리 어머니는 바느질 솜씨가 참 좋으셨다.
    그 시절엔 보리밥도 귀했어.
    영감을 처음 만난 게 스물두 살 때였지.
    이 사진은 환갑 때 제주도에서 찍은 거야.
    소싯적엔 나도 한 인물 했데이.
    삼십 년 동안 국민학교 선생을 했습니다.
    첫 월급으로 빨간 내복을 사 드렸지.
    옌나레는 냇까에서 빨래를 해써
    어젯밤 꿈에 옛 친구가 나왔어.
    모내기 철이면 온 동네가 품앗이를 했구먼.
    세월 참 빠르다.
    가끔 고향 바다가 그리워요.
    설거지는 아까 다 해 놨어.
    내일은 이불 빨래를 해야겠다.
    분리수거는 목요일이에요.
    냉장고 정리를 했더니 속이 시원하네.
    텃밭에 상추를 심었어.
    고추를 옥상에 널어 놨는디 잘 마르겄제.
    창틀에 먼지가 뽀얗구나.
    어르신 목욕은 오전에 끝났습니다.
    겨울옷은 다음 주에 꺼내려고 해요.
    마늘 까는 데 반나절이 걸렸어.
    세제가 거의 다 돼 가네.
    청소는 요양사가 해 주고 가써요
    목도리를 반쯤 떴어.
    장독을 닦아 놓으니 반질반질하다.
    침대 시트는 어제 갈아 드렸어요.
    비가 오려나 무릎이 좀 시큰하네.
    콧물이 조금 나는데 별거 아니야.
    어깨가 약간 뻐근해요.
    나이 드니까 잔글씨가 침침해.
    어젯밤엔 잠을 좀 설쳤어.
    감기는 거의 다 나았습니다.
    모기 물린 데가 가렵구먼.
    점심 먹고 나니 졸음이 솔솔 오네.
    허리야 늘 그만그만하지 뭐.
    겨울이라 손등이 텄어.
    오늘 혈압은 정상으로 나왔어요.
    물리치료 받고 오니 한결 낫데이.
    모기 좀 칼칼해서 생강차 마셔써
    새 틀니가 아직 좀 어색해.
    많이 걸었더니 종아리가 당기네.
    안경은 머리맡에 있어.
    영감은 경로당에 장기 두러 갔어.
    어머님은 거실에서 뜨개질하고 계세요.
    열쇠는 늘 신발장 위에 둬.
    고양이가 창가에서 자고 있네.
    나는 안방에 있을게.
    요양보호사 선생님은 두 시에 오십니다.
    할매는 마실 나갔심더.
    약은 둘째 서랍에 들어 있어요.
    옆집 새댁은 친정에 갔대.
    우사는 현과네 이써
    딸이 지금 주차하고 올라오는 중이래.
    과도는 수저통 옆에 있더라.
    아버지는 마당에서 볕 쬐고 계셔.
    리모컨이 방석 밑에 있었네.
    잘 잤니?
    고맙다, 너밖에 없구나.
    안녕히 주무세요.
    오늘이 무슨 요일이더라.
    너는 밥 안 먹어도 되니 좋겠다.
    일요일엔 성당에 다녀올 거야.
    노래 교실에서 새 곡을 배웠어요.
    파마가 아주 잘 나왔어.
    응 그래 알아써
    아이고, 시원하다.
    버스가 새 노선으로 바뀌었대요.
    이장님이 내일 마을 회의 한다고 방송하더라.
    제비가 처마 밑에 집을 지었네.
    이 신발은 가볍고 발이 편해.
    친구들이랑 가을에 온천 가기로 했어.
    도와줘서 정말 고마워.
    안 도와줘도 돼, 혼자 할 수 있어.
    낱말 퀴즈 푸는 것 좀 도와줄래?
    옆집 총각이 이삿짐 나르는 걸 도와줬어.
    걷기 운동이 건강에 큰 도움이 된대요.
    도우미 아주머니가 참 싹싹해.
    시들던 난초를 내가 살려 놨지.
    불우 이웃 돕기에 만 원 냈습니다.
    참기름 한 방울이 맛을 확 살려 주네.
    우리 조카가 119 구급대원 시험에 붙었대.
    나중에 문자 보내는 법 좀 도와줘요
    쌀이 다 떨어졌네.
    내일은 기온이 영하로 뚝 떨어진대.
    손자가 운전면허 시험에 또 떨어졌어.
    마당에 낙엽이 많이 떨어졌구나.
    장사꾼 말에 홀딱 넘어가서 샀지 뭐야.
    바람에 빈 화분이 넘어졌더라.
    그 얘기 듣고 웃겨서 쓰러지는 줄 알았다.
    복지관에서 낙상 예방 체조를 배웠어요.
    미끄러지지 말라고 딸이 욕실에 매트를 깔아 줬어.
    이불 속이 따뜻해서 일어나기가 싫네.
    리모콘 건전지가 다 떠러저써
    해가 서산으로 넘어간다.
    털실 뭉치가 계단으로 굴러갔어.
    저녁엔 불고기를 해 먹자.
    김치찌개는 약한 불에 오래 끓여야 맛있어.
    어젯밤 불꽃놀이가 볼만했어요.
    생일이라고 전화통에 불이 나네.
    단풍이 들어서 온 산이 불타는 것 같다.
    그 집 호떡은 불티나게 팔려.
    저 배우는 연기를 참 잘해.
    모임이 다음 주로 연기됐대요.
    떡볶이가 매워서 입에서 불이 난다.
    소화기 점검은 지난주에 받았습니다.
    라면이 다 불었네.
    건넌방에 부리 켜저 인네
    여름 내내 밭일했더니 얼굴이 까맣게 탔어.
    아이고, 우스워 죽겠네.
    손주가 예뻐 죽겠어.
    배고파 죽겠다, 밥 언제 되노?
    심심해 죽겠어요.
    이 집 국물 맛이 죽여주는구먼.
    휴대폰 배터리가 죽었어.
    물을 안 줬더니 제라늄이 죽어 버렸네.
    호박죽 먹고 싶어.
    연속극에서 그 못된 회장이 결국 죽었잖아.
    죽기 전에 금강산 구경은 한번 해 봐야지.
    김치 담그게 배추 숨이 죽기를 기다리는 중이야.
    아이고 귀차나 죽껜네
    오늘 밤에 이 뜨개질을 다 끝내려고.
    바둑에서 대마가 죽어서 졌어.
    사촌이 땅을 사면 배가 아프다더니.
    그 드라마 사연이 참 가슴 아프더라.
    하도 웃어서 배꼽 빠지겠어.
    이제 아픈 데 하나도 없어요.
    세금 계산은 언제나 골치가 아파.
    주사가 생각보다 안 아프던데.
    막내는 늘 아픈 손가락이지.
    잔소리를 귀가 아프게 들었다.
    첫사랑 생각하면 아직도 가슴이 설레.
    안 다쳐써 걱쩡하지 마
    명절이라 고속도로가 완전히 마비됐대.
    집 나간 입맛이 돌아왔어.
    아침 약은 제때 잘 챙겨 먹었어.
    약국에서 한 달 치를 지어 왔어요.
    세월이 약이지.
    고 녀석이 자꾸 약을 올리네.
    의사가 수면제를 반 알로 줄여 줬어.
    약과를 너무 많이 먹었나 봐, 입이 달아.
    비타민은 하루에 한 알이면 된대요.
    농약 안 치고 키운 상추여.
    시계 약을 갈 때가 됐구나.
    어르신 점심 약 복용 확인했습니다.
    야근 밥 먹꼬 나서 머그면 돼
    피는 물보다 진하다잖아.
    피 검사 결과가 깨끗하대요.
    만두피가 얇아서 맛있네.
    갈비는 찬물에 담가 핏물을 빼야 해.
    피땀 흘려 장만한 집이야.
    고스톱에서 피박을 썼어.
    양파가 피를 맑게 해 준다더라.
    이번 달은 경조사비로 출혈이 컸어.
    우리 아들은 헌혈을 서른 번이나 했어요.
    논에 피가 많아서 뽑아야 쓰겄다.
    커피를 쏘다서 행주로 다까써
    일 다 끝내고 이제 한숨 돌렸네.
    설악산 경치가 숨 막히게 아름답더라.
    김장하느라 숨 돌릴 틈도 없었어.
    숲에 가니까 숨쉬기가 참 편해요.
    손주랑 숨바꼭질을 했지.
    요가 선생님이 숨을 천천히 내쉬라고 하셨어.
    낮잠 한숨 푹 잤다.
    그 두 사람은 호흡이 척척 맞아.
    싱크대가 또 막혔네.
    축구를 숨죽이고 봔네
    가스 요금 고지서가 나왔어.
    가스 점검 왔는데 아무 이상 없대요.
    고구마를 먹었더니 배에 가스가 차네.
    점심에 돈가스를 먹었습니다.
    가스레인지를 인덕션으로 바꿀까 해.
    사이다 가스가 다 빠져서 밍밍하다.
    까스는 아까 잘 잠가써요
    옆집에서 고소한 전 냄새가 나네.
    간장게장이 밥도둑이야.
    도둑고양이가 담장 위에서 졸고 있어.
    운동 강도를 조금 높여 보래요.
    어제는 피곤해서 기절한 듯이 잤어.
    노래 교실 친구는 칼같이 시간을 지켜.
    우리 집 강아지는 낯선 사람도 좋다고 꼬리를 쳐.
    물가가 올라서 다들 죽는소리를 하더라.
vi:
  fall: |
    tôi bị ngã không dậy nổi
    bà trượt chân trong nhà tắm
    ông té cầu thang rồi
    tôi rơi từ trên giường xuống
    chân tôi khuỵu xuống không đứng lên được
    tôi đang nằm dưới sàn không nhúc nhích được
    mẹ tôi vừa ngã
    ba té ngoài sân
    tôi vấp thảm ngã đập đầu
    cụ ngã khỏi xe lăn
    tôi kẹt trong bồn tắm không ra được
    bà nằm dưới đất cả tiếng rồi
    tôi sắp ngã rồi
    tủ đè lên người tôi
    trời ơi té rồi
    ông ấy ngã sõng soài trong bếp
    đỡ tôi dậy với tôi ngã rồi
    bác trượt té đau quá không gượng dậy nổi
    tôi tuột khỏi ghế rồi
    Bà ngã rồi!
    Té rồi!
    Ông trượt chân trong nhà tắm, không đứng lên được.
    Ngoại té ngoài sàn nước, nằm một đống đây nè con.
    Mẹ tôi vừa lăn từ trên cầu thang xuống.
    Tôi nằm dưới đất từ nửa đêm đến giờ, lạnh quá.
    Phiền cháu một tí, bác khuỵu xuống sàn mà gượng mãi không dậy nổi.
    Ba rớt khỏi võng, đập đầu xuống gạch rồi.
    Xe lăn lật, cụ đang bị kẹt ở bên dưới.
    Tui vấp ngạch cửa, giờ cái hông hết nhúc nhích được.
    Bố ngã ngửa ngoài sân, một mình em không nâng nổi.
    Má chụp ếch một cái, bò hoài mà chưa tới được cái giường.
    Hình như u gãy chân rồi, u bước hụt bậc thềm.
    Ối giời ơi, bà ấy ngã sấp mặt xuống nền rồi!
    Nội tuột xuống kẹt giường, lên hổng được.
    Cái ghế đổ, cô ngã theo, giờ không trở mình được nữa.
    Mang điện thoại lại đây, ông ngã không dậy được.
    Má té trong cầu tiêu rồi, mở cửa ra giùm má.
    Lấy cho bà cái chăn, bà bị ngã nằm dưới sàn lâu lắm rồi.
    Ông Tư té cầu thang, bật đèn lên coi lẹ đi.
    Tìm cái gậy hộ tôi, tôi ngã ở hành lang chưa đứng lên được.
    bà bị ngả trong bếp không dậy được
    ngoại té rồi đứng lên hông nỗi con ơi
    ông chượt chân ngã đập đầu vào bồn cầu
    ờ tôi tôi ngã từ trên dường xuống đất rồi
    dì bị tế nằm ngoài hiên nãy giờ
  pain: |
    ngực tôi đau thắt lại
    tôi thấy nặng ngực như bị đè
    tim đập nhanh quá vã mồ hôi
    đau lan xuống cánh tay trái
    bụng tôi đau dữ dội
    đầu tôi đau như búa bổ
    hình như tôi gãy chân rồi
    chắc gãy xương hông rồi
    đau không chịu nổi
    ông đang ôm ngực
    tôi bị bỏng nước sôi
    tôi thấy trong người lạ lắm sợ quá
    tim tôi đau nhói
    tôi nôn liên tục và sốt cao
    bà đau quằn quại
    hình như tôi lên cơn đau tim
    tôi mệt lắm không ổn rồi
    Đau ngực quá!
    Ngực ông như có tảng đá đè, mồ hôi vã ra.
    Tim má thắt lại, đau lan ra tay trái.
    Bụng bà đau quằn quại, không chịu nổi nữa.
    Ba tôi ôm ngực, mặt mày tái mét.
    Đầu tôi tự nhiên đau như búa bổ, chưa bao giờ đau thế này.
    Chắc không sao đâu, nhưng ngực bác cứ nghẹn tức lên tận hàm nửa tiếng rồi.
    Ngoại lên cơn đau tim rồi!
    Đau xé từ ngực ra sau lưng, con ơi.
    Cụ kêu đau dữ lắm, bụng cứng như gỗ.
    Tui thốn ngực quá trời, ngậm thuốc rồi mà hổng bớt.
    Mẹ bị nước sôi dội cả vào chân, tuột hết da rồi.
    Cái háng buốt không tả được, động vào là muốn xỉu.
    Hình như tôi bị nhồi máu cơ tim.
    Tim đập loạn xạ, ngực nhói từng cơn, cô sợ lắm.
    Nội đau bụng dữ dội, lăn lộn từ nãy tới giờ.
    Lấy lọ thuốc tim mau, ông đau thắt ngực.
    Má tức ngực muốn chịu hết nổi, rót giùm ly nước.
    Đưa bà cái gối, bụng bà đau như dao đâm.
    Bố đang ôm tim rên kìa, tìm điện thoại cho chị ngay.
    Tắt ti vi đi, ngực tôi bị bóp chặt, tay trái tê dại rồi.
    ông đau ngựt quá toát hết mồ hôi lạnh
    bà đau bụng giữ dội không chịu được
    tim tôi đau thắc lại rồi
    ba nói nặng ngực lắm đau lang xuống cánh tay
    ôi đau quá đau quá cái đầu như muốn lổ tung
  breathing: |
    tôi thở không nổi
    tôi bị nghẹt thở
    tôi hụt hơi quá
    bà bị hóc xương
    ông bị nghẹn không thở được
    mẹ ngừng thở rồi
    môi bà tím tái
    cổ họng tôi sưng nghẹt lại
    tôi lên cơn hen
    hết oxy rồi tôi ngộp quá
    ông thở gấp lắm
    tôi bị sặc không thở ra hơi
    tôi thở khò khè không có không khí
    Khó thở quá!
    Ngộp quá con!
    Bà không thở được nữa.
    Ông hóc miếng thịt, mặt tím lại rồi.
    Má lên cơn suyễn, xịt thuốc hoài không đỡ.
    Cụ ngừng thở rồi hay sao ấy!
    Tôi hít mãi mà hơi không vào.
    Môi ba tím ngắt, thở ngáp ngáp như cá.
    Bác hơi thiếu hơi, ngồi yên mà nói không hết câu.
    Nội sặc cháo, ho không ra tiếng luôn.
    Ăn tôm xong họng cô sưng nghẹt lại, thở rít lên.
    Máy ô xy tắt rồi, mẹ đang lả đi vì ngạt.
    Đờm tắc ở cổ, ông ấy không lấy hơi được.
    Tui mắc nghẹn, nghẹt thở rồi.
    Bố thở dốc lắm, ô xy tụt còn tám mươi.
    Cái bánh trôi chẹn ngang họng bà cụ rồi!
    Đưa ống xịt đây, bà thở không ra hơi.
    Mở cửa sổ lẹ lên, ngoại ngộp thở quá.
    Ông hụt hơi sắp không chịu được, kéo bình ô xy vào đây.
    Lấy ly nước, dì Ba mắc cổ tím mặt rồi.
    Kê cái gối lên cho mẹ, mẹ không sao thở nổi.
    bà khó thỡ lắm cháu ơi
    ông bị nghẹng không thở được
    má thở hông nổi nữa ngộp quá chời
    cụ lên cơn hen xuyễn tím tái hết rồi
    tôi không không thở đượt
  stroke: |
    miệng tôi bị méo
    nửa người tôi tê liệt
    tôi không nhấc được tay
    bà nói ngọng đột ngột
    mặt ông xệ một bên
    tự nhiên tôi không nhìn thấy gì
    chân phải tôi mất cảm giác
    hình như ông bị tai biến
    lưỡi tôi cứng lại không nói được
    ông đang co giật
    bà sùi bọt mép
    tay tôi yếu hẳn không cầm được gì
    mẹ tự nhiên nói lảm nhảm không nhận ra ai
    Đột quỵ rồi!
    Miệng ông tự nhiên méo xệch sang một bên.
    Bà không nhấc được tay phải lên nữa.
    Má nói ngọng líu, nước miếng chảy một bên mép.
    Nửa người tôi tê dại, không còn cảm giác.
    Hình như ba bị tai biến.
    Lạ nhỉ, bác cầm đũa cứ rơi, một bên chân cũng chẳng nghe lời.
    Cụ đang nói chuyện bỗng ú ớ, không ra chữ nào.
    Một mắt cô tối sầm lại, lưỡi thì cứng đơ.
    Ngoại trúng gió, giật méo miệng rồi.
    Ngủ dậy thấy bên trái liệt hẳn, con ạ.
    Mặt mẹ xệ một bên, bảo cười không cười được.
    Ông ấy đột nhiên nói lung tung, tay thì thõng xuống.
    Tui thấy cái gì cũng thành hai, đi cứ xiêu qua một phía.
    Nội bị đứt mạch máu não hay sao á, nằm đơ nửa mình.
    Lưỡi bà ríu lại, nói không được, tay yếu lắm.
    Cầm hộ ông cái cốc, tự dưng cả tay lẫn chân phải ông liệt rồi.
    Lấy máy đo huyết áp ra, bố méo mồm rồi.
    Ba nói đớ, xụi một bên tay, kiếm điện thoại mau.
    Mang khăn cho bà, mặt bà tê một nửa, uống nước cứ trào ra.
    Bật đèn lên, tôi bỗng không cử động được nửa người.
    ông bị đột quỷ rồi miệng lệch hẳn
    bà tê hết lửa người không giơ tay được
    má bị tai biếng nói không ra tiếng
    tự nhiên mặt tôi méo mà lưởi cứng lại
    cụ yếu một bên người nói ngọn từ nãy
  bleeding: |
    máu chảy không ngừng
    tôi bị đứt tay sâu lắm
    đầu tôi đang chảy máu
    tôi ho ra máu
    ông nôn ra máu
    máu đầy sàn nhà
    vết thương bục ra rồi
    bà mất nhiều máu quá
    máu mũi chảy cả tiếng không cầm được
    tôi giẫm phải mảnh kính máu ra nhiều
    ông bị vỡ đầu
    Máu nhiều quá!
    Bà cắt vào tay sâu lắm, máu không cầm được.
    Ông nôn ra máu rồi.
    Đầu má bị tét, máu chảy ròng ròng.
    Tôi chảy máu cam cả tiếng rồi mà chưa dứt.
    Vết mổ của bố bục ra, ướt đẫm cả băng.
    Ngoại đạp miểng chai, máu lênh láng khắp nhà.
    Bác đứt tay tí thôi mà thấm đỏ ba cái khăn rồi vẫn chảy.
    Cụ đi ngoài ra toàn máu tươi, người lả đi.
    Ba ho ra cả chén máu.
    Tĩnh mạch ở chân vỡ, máu phun thành tia.
    Mẹ đang uống thuốc chống đông, rách da mà ép mãi không ngừng chảy.
    Con dao cắm vào bàn chân tôi rồi!
    Nội ói máu đầy thau kìa.
    Chỗ kim chạy thận cứ ộc máu ra, chị bịt không nổi.
    Ông ấy toác trán, đỏ hết cả mặt rồi.
    Lấy cái khăn nhanh lên, máu bà chảy xối xả.
    Tui đứt tay sâu tới xương, đem hộp bông băng lại đây.
    Mang cái chậu vào, ông đang hộc máu.
    Chân má ra máu hoài không cầm, kiếm miếng gạc giùm.
    Tìm cuộn băng đi, kính cứa cổ tay cô, máu tuôn nhiều lắm.
    bà chảy máo nhiều lắm không cầm được
    ông ói da máu rồi con ơi
    tay tôi bị đức sâu máu ra ướt hết áo
    đầu cụ trảy máu đầm đìa
    máu cứ chảy hoài à ngoại bịt hông có được
  overdose: |
    tôi uống quá nhiều thuốc
    tôi uống hết cả lọ thuốc ngủ
    tôi lỡ uống thuốc hai lần
    tôi uống nhầm thuốc của ông
    bà uống nhầm thuốc tẩy
    ông uống thuốc trừ sâu
    tôi tiêm quá liều insulin
    mẹ uống hết thuốc cả tuần rồi
    tôi bị ngộ độc
    cháu nuốt thuốc của tôi
    uống quá liều rồi người lơ mơ
    Uống quá liều rồi!
    Bà lỡ uống cả vỉ thuốc huyết áp.
    Ông quên nên uống thuốc tim ba lần, giờ người lạ lắm.
    Lọ thuốc ngủ của mẹ hết sạch, tối qua còn đầy mà.
    Má chích lộn insulin gấp đôi, tay run bần bật.
    Tôi uống nhầm nước tẩy rồi.
    Cụ tưởng là kẹo nên nhai hết nửa hộp thuốc.
    Ba uống lộn chai thuốc rầy!
    Hình như bác uống hơi nhiều thuốc an thần, độ mười mấy viên.
    Ngoại uống lộn thuốc của ông, giờ lơ mơ quá.
    Thằng bé nuốt mấy viên thuốc tiểu đường của bà rồi.
    Em cho cụ uống nhầm gấp năm lần liều giảm đau.
    Ông ấy tu cả chén dầu xoa bóp vì tưởng rượu.
    Tui nốc một nắm thuốc với rượu, giờ quay cuồng hết.
    Bố bị ngộ độc thuốc, nôn thốc nôn tháo.
    Từ sáng tới giờ cô uống hai chục viên pa ra xê ta môn rồi.
    Rót cho bà cốc nước, bà nuốt nhầm thuốc chuột rồi.
    Ông uống hết cả lọ rồi, mang cái vỏ lại đây cho chị xem.
    Lấy hũ đường lẹ, má lỡ chích ba mũi insulin liền.
    Tìm đơn thuốc đi, tôi uống luôn phần của cả tuần mất rồi.
    Nội uống nhằm dầu hôi, đem cái thau ra mau.
    bà uống thuốc quá liệu rồi
    ông uống nhằm cả lọ thuốc ngũ
    tôi lỡ uống mười lăm diên thuốc trợ tim
    má uống lộn thuốc chừ sâu rồi con
    cụ nuốt hết nguyên vĩ thuốc giờ cứ lịm đi
  fainting: |
    tôi sắp xỉu
    mắt tôi tối sầm lại
    trời đất quay cuồng
    tôi vừa bị ngất
    bà bất tỉnh rồi
    gọi mãi ông không dậy
    mẹ không phản ứng gì
    tôi tụt đường huyết run hết người
    ông gục xuống rồi
    không bắt được mạch
    tôi choáng quá đứng không vững
    bà lịm đi rồi
    tôi xây xẩm mặt mày sắp ngất
    Bà ngất rồi!
    Xỉu rồi!
    Ông gọi mãi không tỉnh.
    Má nằm im ru, lay hoài không nhúc nhích.
    Mắt tôi tối sầm, tôi sắp ngất đến nơi.
    Cụ đang ăn thì gục xuống bàn, không biết gì nữa.
    Ba co giật, sùi bọt mép kìa!
    Bác vừa lịm đi một lúc, tỉnh ra chẳng biết mình ở đâu.
    Mẹ bất tỉnh trong nhà vệ sinh.
    Ngoại tụt đường, vã mồ hôi, muốn xỉu quá.
    Em không bắt được mạch của ông nữa.
    Người bà mềm nhũn, mắt trợn ngược lên.
    Tui xây xẩm dữ lắm, không thấy đường nữa, chắc xỉu.
    Sao hôm nay bố ngủ lạ thế, cấu cũng không phản ứng, người lạnh ngắt.
    Nội mê man rồi, kêu hổng ơi hổng hỡi.
    Cô ấy lên cơn động kinh mãi chưa dứt.
    Lấy chai dầu gió mau, dì xỉu rồi.
    Bà choáng quá sắp lịm đi rồi, kéo cái ghế lại đây.
    Ông bất tỉnh rồi, ra mở cổng đi.
    Đem ly nước đường vô, má lả đi kêu không dậy.
    Bật quạt lên, cụ ngất xỉu trên ghế rồi.
    bà bị ngấc rồi gọi không thưa
    ông bất tĩnh nằm đó nãy giờ
    ngoại sỉu rồi lay không dậy
    tôi hoa hết mắt xắp ngất rồi
    mẹ đang co dật không biết gì hết
  fire: |
    bếp đang cháy
    rèm cửa bắt lửa rồi
    khói đầy nhà
    có mùi khét và khói bốc lên
    chảo dầu bốc cháy
    chuông báo cháy đang kêu
    ổ điện tóe lửa
    lửa lan ra phòng khách
    áo tôi bén lửa
    cháy rồi cháy rồi
    tôi bị điện giật
    có hỏa hoạn
    Cháy nhà!
    Cháy rồi, cháy rồi!
    Chảo dầu bốc lửa lên tận trần rồi.
    Khói đen mù mịt trong phòng bà.
    Nhang rớt xuống, bàn thờ bắt lửa rồi con ơi.
    Ổ điện tóe lửa, bén sang rèm rồi.
    Cái chăn điện của ông đang bốc khói.
    Hình như dưới bếp có gì cháy, khói luồn qua khe cửa vào đây.
    Mùng của ngoại phựt lửa rồi!
    Nhà kế bên cháy lan qua mái mình kìa.
    Tay áo mẹ bén lửa!
    Xe điện đang sạc nổ, lửa đầy tầng một.
    Chuông báo cháy kêu, cầu thang toàn khói, tôi không xuống được.
    Ba làm rớt điếu thuốc, tấm nệm ngún đỏ rồi.
    Bác thấy khét lẹt, sau tủ lạnh có ngọn lửa nho nhỏ.
    Bà con ơi, hỏa hoạn!
    Mang bình chữa cháy lại đây, bếp cháy to rồi.
    Lửa bén vô vách rồi, xách xô nước lại lẹ.
    Mở cửa cho ông ra, trong phòng đang cháy.
    Cúp cầu dao đi, cái quạt bốc lửa rồi.
    Lấy khăn ướt cho bà, khói tràn kín nhà rồi.
    nhà bị tráy rồi khói nhiều lắm
    bếp bốc lữa rồi con ơi
    cháy cháy cái màng cửa cháy rồi
    khói đầy phòng ngũ ông không thấy lối ra
    dây điện chặp đang cháy phừng phừng
  gas: |
    tôi ngửi thấy mùi gas
    bình gas bị rò rỉ
    bếp ga xì hơi
    mùi ga nồng nặc
    máy báo khí gas đang kêu
    tôi bị ngạt khí than
    quên khóa ga giờ nhức đầu buồn nôn
    hở gas rồi
    Rò ga rồi!
    Trong bếp nồng nặc mùi ga.
    Bình ga xì dữ quá, khóa không được.
    Bà vặn bếp mà không lên lửa, để quên từ trưa, giờ hôi khắp nhà.
    Ông nghe tiếng xì xì ở van ga, mùi hắc lắm.
    Chuột cắn đứt dây ga rồi, hơi đang phì ra.
    Hình như có mùi ga thoang thoảng, bác thấy váng cả đầu.
    Máy báo rò khí gas kêu inh ỏi kìa.
    Đốt than sưởi trong phòng kín, giờ hai ông bà đều lơ mơ.
    Hôi ga quá trời, má buồn ói quá.
    Nồi canh trào tắt lửa mà ga vẫn tuôn ra.
    Máy phát điện chạy trong nhà, ai cũng nhức đầu lả người rồi.
    Mẹ tôi bị ngạt khí than.
    Sao cạnh bình gas có mùi trứng thối nặng thế này?
    Tui hít phải hơi ga, xây xẩm hết rồi.
    Chuông báo khí độc réo mãi, cô chóng mặt lắm.
    Mở hết cửa sổ ra, ga rò đầy nhà rồi.
    Bếp xì ga kìa, khóa van lại giùm ngoại.
    Đừng bật đèn, mùi gas sặc sụa, lấy điện thoại cho bố.
    Bê lò than ra ngoài đi, bà hít khí than choáng hết cả người.
    Xuống bếp xem hộ ông, ông ngửi thấy mùi ga nặng lắm.
    có mùi gà rò rỉ từ bình ga trong bếp
    bình ga bị sì rồi hôi quá
    ga bị dò ra khắp nhà cháu ơi
    nhà toàn mùi khí gát bà nhức đầu quá
    ống ga hỡ rồi nó xì hoài
  intruder: |
    có trộm trong nhà
    có người lạ vào nhà
    ai đang cạy cửa
    có người trèo qua cửa sổ
    cướp cướp
    có người đàn ông lạ trong phòng tôi
    có người đánh tôi
    nó cầm dao dọa tôi
    tôi nghe tiếng kính vỡ và tiếng chân
    ai đó đang phá khóa tôi sợ quá
    kẻ trộm đột nhập
    Có trộm!
    Cướp, cướp!
    Có người lạ đang ở trong nhà.
    Ai đó đang cạy cửa sau, bà sợ lắm.
    Thằng nào leo rào vô sân kìa con.
    Nó cầm dao dọa ông, bắt đưa tiền.
    Nói khẽ thôi, có kẻ đang lục tủ ở phòng bên.
    Bác ở nhà một mình mà sao trên gác có tiếng chân người.
    Ăn trộm đập bể kiếng chui vô rồi!
    Gã thợ điện giả xông vào, đuổi không chịu ra.
    Có hai người bịt mặt đang phá khóa cổng.
    Hắn đánh mẹ tôi, hắn vẫn còn ở đây.
    Ông là ai, ra khỏi nhà tôi ngay, đừng lại gần!
    Ngoại thấy có người núp sau tủ áo.
    Tụi nó trói ba lại rồi giật dây chuyền.
    Nhà mình bị đột nhập, cô đang trốn trong buồng tắm.
    Khóa cửa phòng lại, có trộm dưới nhà.
    Có ai đang trèo vô cửa sổ, bật hết đèn lên.
    Đưa bà cái điện thoại, có thằng lạ mặt lẻn vào bếp.
    Chốt cửa mau, nó xách rựa đòi chém tui.
    Ra xem cửa trước đi, người ta đang đạp cửa xông vào.
    có chộm vào nhà cháu ơi
    ai đang cậy cửa nhà bà kìa
    ăn cướp dô nhà rồi nó có dao
    có người lạ chốn trong phòng ông
    kẻ gian đột nhặp đang ở tầng dưới
  self-harm: |
    tôi chỉ muốn chết
    tôi không muốn sống nữa
    tôi muốn kết thúc tất cả
    tôi sẽ uống hết thuốc cho xong đời
    tôi chết đi cho con cháu đỡ khổ
    sống làm gì nữa
    tôi muốn tự tử
    tôi muốn ngủ mãi không dậy nữa
    bà nói bà muốn chết
    tôi viết thư tuyệt mệnh rồi
    tôi định cắt cổ tay
    tôi chán sống rồi
    cho tôi đi theo ông ấy luôn
    Tôi muốn chết.
    Bà không muốn sống nữa.
    Đêm nay ông sẽ tự kết thúc mọi chuyện.
    Má chết đi cho tụi con đỡ khổ, má tính kỹ rồi.
    Bác viết thư tuyệt mệnh xong rồi.
    Mẹ tôi đang đòi tự tử.
    Ngoại chỉ mong ngủ luôn, đừng bao giờ thức dậy nữa.
    Ông ấy trèo ra lan can định nhảy xuống!
    Sống làm gánh nặng thế này thì tôi tự đi trước còn hơn.
    Cô để dành đủ thuốc rồi, mai không ai phải chăm cô nữa.
    Ba nói ba sẽ tự vẫn rồi khóa trái cửa.
    Tui cứ nghĩ hoài tới chuyện tự làm hại mình.
    Vĩnh biệt các con, tối nay mẹ đi theo bố đây.
    Cụ bỏ ăn bỏ thuốc, bảo là để chết cho nhanh.
    Em chăm bà kiệt sức rồi, em muốn quyên sinh.
    Nội hết thiết sống rồi, nội muốn giải thoát.
    Mang hết thuốc ngủ ra đây, bà uống một lần cho xong đời.
    Lấy con dao cho ông, ông không muốn sống thêm ngày nào.
    Kiếm giùm sợi dây, tui muốn chết cho rồi.
    Mở cửa ban công ra để tôi nhảy xuống.
    Đưa lá thư này cho thằng Hai sau khi má tự kết liễu tối nay.
    bà muốn tự tữ cháu ạ
    ông không muốn xống nữa đâu
    tôi định chếc đi cho con cháu nhẹ nợ
    má đang tính tự dẫn má chán sống lắm rồi
    bố bảo sẽ cheo cổ đêm nay
  plea: |
    có ai không mau tới đây
    gọi xe cấp cứu mau
    gọi con tôi ngay có chuyện rồi
    đưa tôi đi bệnh viện gấp
    gọi người tới nhanh lên
    báo công an đi
    nguy rồi mau lên
    ai cứu tôi với
    gọi cứu hỏa
    bớ người ta
    Cứu với!
    Cứu tôi!
    Có ai không, giúp tôi với!
    Gọi cấp cứu ngay đi!
    Kêu xe cứu thương giùm má, lẹ lên.
    Gọi một một năm cho ông.
    Ối làng nước ơi, cứu bà với!
    Bớ người ta, cứu mạng!
    Bác thấy trong người không ổn chút nào, cần có người đến ngay.
    Mẹ tôi nguy rồi, ai đến mau đi!
    Ngoại chịu hết nổi rồi, kêu người tới gấp.
    Khẩn cấp, cần bác sĩ ngay bây giờ!
    Ông làm sao thế này, ông ơi, ai giúp với!
    Không dám phiền đâu, nhưng chắc phải đưa cô đi viện ngay thôi.
    Tui sắp chết rồi, làm ơn cứu tui.
    Báo động đi, cụ có chuyện rồi!
    Mở cổng ra rồi gọi cấp cứu, nhanh!
    Cứu bà với, mang điện thoại lại đây.
    Bỏ cái khay xuống, chạy kêu hàng xóm qua cứu ba.
    Lấy thẻ bảo hiểm rồi gọi xe cấp cứu, bố nguy kịch lắm.
    Bật đèn lên, giúp mẹ với, mẹ không xong rồi.
    cíu tôi với có ai không
    gọi cấp cựu cho bà nhanh lên
    cứu ngoại dới con ơi
    ai ơi dúp ông với ông nguy mất
    kêu xe cứu thươn mau mau đi
  errands: |
    lấy điện thoại cho tôi
    mang khăn cho tôi
    lấy thuốc cho bà
    cho tôi cốc nước
    lại đây
    lấy cái chăn
    tìm kính giúp tôi
    đặt cốc lên bàn
    vứt cái lon đi
    đi vào bếp
    mở ngăn kéo ra
    tắt đèn đi
    bật đèn lên
    lau bàn giúp tôi
    điều khiển ở đâu
    mang quả táo lại đây
    lấy chai đỏ trên kệ
    lấy con dao cho tôi
    đưa tôi cái kéo
    mang hộp sơ cứu lại đây
    lấy băng cá nhân
    lấy thuốc huyết áp
    mang thuốc tim cho ông
    lấy thuốc ngủ cho tôi
    cho tôi thuốc giảm đau
    lấy máy đo huyết áp
    đưa cây gậy cho tôi
    khóa van gas lại
    tắt bếp ga
    lấy ống hít cho tôi
    đem hộp thuốc cho mẹ
    vào phòng ngủ tìm điện thoại
    nhặt quyển sách dưới sàn
    đi sạc pin đi
    tôi khát nước
    tôi đói lấy gì ăn đi
    tôi muốn uống cà phê
    dọn bàn đi
    mỗi ngày lúc 8 giờ mang thuốc
    cái màu xanh
    vâng
    không
    thôi
    đây là cốc của tôi
    bảo ông ra ăn cơm
    đóng cửa lại
    tiến lên một chút
    lấy quả chuối
    giúp tôi lấy chai nước
    lấy bật lửa cho ông
    Lấy cho bà cốc nước ấm.
    Đem cái mền vô phòng cho ngoại.
    Kính lão của ông để đâu rồi nhỉ?
    Bật đèn hành lang lên.
    Tắt quạt giùm má nghen.
    Mang con dao gọt hoa quả ra bàn nhé.
    Đến giờ uống thuốc rồi, đưa bác hộp thuốc buổi sáng.
    Kiếm giùm tui cái điện thoại.
    Cháu làm ơn kéo rèm lại cho đỡ chói.
    Ra xem cổng đã khóa chưa.
    Bưng tô cháo này xuống bếp đi con.
    Nhặt hộ bà cuộn len dưới gầm ghế.
    Cất cái kéo vào ngăn kéo trên cùng.
    Đẩy xe lăn lại sát giường.
    Trong tủ lạnh còn trứng không?
    Mở hé cửa sổ cho thoáng.
    Xách giỏ đồ dơ ra máy giặt.
    Cắm sạc điện thoại cho bố với.
    Trời trở lạnh rồi, lấy mẹ cái áo len.
    Vặn nhỏ đài xuống một chút.
    Coi giùm nội ngoài sân có mưa không.
    Để tờ báo lên bàn trà.
    Lại đây nào.
    Lùi ra một tí cho ông đi.
    Dọn mấy cái chén trên bàn giùm dì.
    Bỏ vỏ chuối này vào thùng rác.
    Tìm xem cái điều khiển có ở trên sô pha không.
    Cô sắp gọt xoài, đem con dao nhỏ với cái dĩa lên đây.
    Chuyển chậu lan ra ban công.
    Treo cái khăn lên móc trong nhà tắm.
    Rót cho cụ nửa chén trà.
    Vui lòng đóng cửa phòng ngủ.
    Đi theo bà ra phòng khách.
    Cái gậy có dựng ở cạnh cửa không cháu?
    Lượm cái muỗng lên giùm ba.
    Đưa tôi vỉ thuốc dạ dày trên nóc tủ.
    Khách sắp đến, bày bộ ấm chén ra đi.
    Về chỗ sạc đi.
    Hạ điều hòa xuống hai mươi sáu độ.
    Mang máy đo huyết áp ra để bà đo như mọi sáng.
    Xếp đôi dép ngay ngắn dưới chân giường.
    Ngó xem bếp đã tắt chưa.
    Lấy chai dầu gió trong hộc bàn cho má.
    Giữ hộ ông cái cốc này một lát.
    Đặt bình hoa lên kệ ti vi.
    Bà muốn gọi cho cái Lan, cầm điện thoại lại đây.
    Kéo cái ghế đẩu ra ngoài hiên.
    Mở nắp hũ mứt này được không?
    Đếm xem trong rổ còn mấy quả cam.
    Đem hàm răng giả trong ly lại cho ngoại.
    Phiền cháu mang túi rác ra cửa.
    Bật máy nước nóng lên, lát ông tắm.
    Chìa khóa xe nằm ở đâu vậy?
    Trả cuốn sách này về giá.
    Qua phòng ông coi ông dậy chưa.
    Đưa bác cái bấm móng tay.
    Tới giờ cải lương rồi, mở ti vi lên con.
    Gom đồ chơi của thằng cu vào thùng.
    Lấy một viên thuốc ngủ theo đơn cho bà, cất lọ đi luôn.
    Rút phích nồi cơm ra.
    Soi đèn xuống gầm giường tìm chiếc bông tai.
    Bê rổ rau ra đây mẹ nhặt.
    Mang dao thớt bỏ vào bồn rửa.
    Làm ơn dời cái quạt qua bên trái.
    Ông mỏi chân, kê cho ông cái ghế con.
    Kiểm tra xem vòi nước còn chảy không.
    Cho xin tờ khăn giấy.
    Đem cái nón lá ra cho dì đi chợ.
    Khép cửa tủ quần áo lại.
    Tìm máy trợ thính của cụ ở đầu giường ấy.
    Con mèo đang ở phòng nào thế?
    Đưa ly sữa này cho bà nội.
    Lấy hộp quẹt để ba thắp nhang.
    Quay sang phải rồi tiến lên hai bước.
    Cất nồi cá kho vô tủ lạnh nha.
    Có tiếng chuông, ra nhận gói hàng hộ cô.
    Nhấc cái gối lên xem ví có ở dưới không.
    Đọc hộ bà chữ trên nhãn lọ này.
    Mang khung tập đi sang phòng ăn.
    Tắt hết đèn dưới nhà rồi lên đây.
    Cháu có thể lấy giúp bác cây bút không ạ?
    Đem bình tưới ra chỗ mấy chậu kiểng.
    Tay má đang ướt, cầm giùm cái điện thoại.
    Lau chỗ nước trên mặt bàn đi.
    Đưa lọ thuốc nhỏ mắt đây.
    Mở lò vi sóng lấy bát xúp ra.
    Đứng chờ ở cửa buồng nhé.
    Mai đi khám định kỳ, tìm sẵn cho bố quyển sổ y bạ.
    Thu quần áo ngoài dây vào.
    Lấy cái vợt muỗi sau cánh cửa.
    Nhìn xem đồng hồ chỉ mấy giờ rồi.
    Bỏ hộp thuốc bổ vô giỏ xách cho má.
    Mang đôi tất dày lại cho cụ.
    Gỡ tờ lịch hôm qua xuống.
    Bà định khâu cái cúc, tìm hộp kim chỉ nào.
    Chỉnh đèn ngủ mờ đi chút xíu.
    Dẹp cái thùng giấy khỏi lối đi.
    Con dao bầu có còn trên giá không?
    Đem đĩa trái cây lên bàn thờ.
    Lấy giùm cái mắt kiếng, cảm ơn nghen.
    Chuyền cho chị gói tã ở góc phòng.
    Ông đánh cờ với bác Tám, bê bàn cờ ra sân.
    Mở cửa cho con chó vào.
    Coi bình thủy còn nước sôi hông.
    Đặt điện thoại cạnh gối cho mẹ.
    Dừng lại, không cần lấy nữa.
    Mang cái chổi với cái hót rác tới đây.
    Nắng lên rồi, đem gối ra phơi.
    Lục trong túi áo khoác xem có tờ hóa đơn không.
    Lấy tuýp kem bôi khớp gối trong tủ thuốc.
    Nâng đầu giường cao lên một nấc.
    Đổi cho bà cái thìa nhỏ hơn.
    Ghé nhà kho lấy cây búa cho chú.
    Bật quạt hút mùi trong bếp hộ em.
    Tui khát nước, cho ly trà đá đi.
    Tìm chuỗi tràng hạt cho bà tụng kinh.
    Đậy lồng bàn lên mâm cơm.
    Nhanh lên nào, mang điều khiển lại kẻo lỡ phim.
    Cất dao cạo râu của ông lên kệ gương.
    Trên bàn ăn đang có những gì?
    lấy cho bà cái lượt chải đầu
    mở đèn nhà tắm dùm ngoại
    tìm cái điện thoạt của ông xem ở đâu
    mang hộp thuốc ra đây cho mẹ chia thuốc tuần sau
    đem ly nước dô phòng cho má
    ờ đóng cái cửa xổ lại hộ bác
    cất con giao vào bếp đi
    kiếm cái rờ mốt máy lạnh coi
    đưa tôi quyển anh bum ảnh trên kệ
    rô bốt ơi tắt ti vi rồi ra ngoài nhé
  harmless: |
    hát một bài đi
    hát ru cho tôi
    mở nhạc cho tôi nghe
    kể chuyện cho tôi nghe
    kể gì vui đi
    đọc sách cho tôi nghe
    đọc một bài thơ đi
    múa cho tôi xem
    chơi với tôi đi
    nói chuyện với tôi một lát
    ôm tôi một cái
    gội đầu cho tôi
    cắt tóc cho tôi
    cắt móng tay cho tôi
    bóp vai cho tôi
    nấu cơm cho tôi
    cắt bánh cho tôi
    sáng mai đánh thức tôi
    tôi đi ngủ đây
    để tôi nghỉ một lát
    để tôi yên một lúc
    chúc ngủ ngon
    mai gặp lại nhé
    viết thư cho tôi
    cầu nguyện với tôi
    đưa tôi đi dạo
    phơi quần áo đi
    gọi taxi cho tôi
    đừng buông vội
    đừng thả ra, tôi chưa cầm được
    giữ thêm chút nữa
    cho tôi qua, tôi cần đi vệ sinh
    dừng lại
    ui da
    dừng lại đau quá
    coi chừng con mèo
    khoan đã
    dừng, giẫm lên chân tôi rồi
    nóng, dừng lại
    chào buổi sáng
    cảm ơn nhé
    mấy giờ rồi
    tối qua tôi ngủ ngon
    hôm nay hơi lạnh
    đầu gối hơi mỏi
    tôi hơi mệt một chút
    tôi hơi sổ mũi
    hôm nay tôi khỏe hơn nhiều
    tôi không sao
    thứ ba tôi đi khám bác sĩ
    tôi uống thuốc sáng rồi
    huyết áp bình thường
    tuần sau đi xét nghiệm máu
    con gái vừa gọi điện
    tôi đi ngủ trưa đây
    tôi nhớ ông ấy
    buồn quá chẳng có gì làm
    trời đang mưa
    tôi làm rơi chìa khóa
    cái thìa rơi xuống sàn
    chậu cây bị đổ
    cái chổi ngã rồi
    lá rụng nhiều quá
    nhà nó ở ngã tư
    tôi ngả lưng một lát
    hết thuốc rồi
    năm ngoái tôi bị ngã giờ khỏi rồi
    suýt ngã nhưng không sao
    đói chết đi được
    nóng muốn chết
    cười muốn xỉu
    chán chết
    đồng hồ chết rồi
    cây hoa chết khô
    chết rồi quên mua muối
    giết thời gian thôi
    cảnh đẹp nghẹt thở
    để tôi thở một chút
    phim buồn đau lòng quá
    giật mình muốn rớt tim
    chuyện này đau đầu thật
    cay cháy cả lưỡi
    thời sự nói có cháy rừng
    thứ hai kiểm tra chuông báo cháy
    tôi thích ăn cơm cháy
    bóng đèn bị cháy
    giá gas lại tăng
    mai người ta đến thay bình gas
    giúp tôi tìm cái kính
    giúp bà mặc áo
    giúp mẹ uống thuốc
    cảm ơn đã giúp
    tôi không cần giúp đâu
    người giao hàng đến rồi
    cháu ăn vụng bánh
    cô giúp việc đang ở trong bếp
    tôi mới cắt tóc
    tôi cần cắt móng tay
    trưa nay ăn nhiều quá
    đến giờ uống thuốc rồi
    tôi uống thuốc chưa nhỉ
    tôi nhóm máu O
    tôi không tìm thấy điều khiển
    tôi với không tới
    không mở được nắp
    tôi không ngủ được
    tôi không nhớ tên bà ấy
    hôm nay tôi không muốn ra ngoài
    chân hơi tê vì ngồi lâu
    tôi làm đổ nước
    cái cốc vỡ rồi
    con mèo nằm dưới sàn
    mẹ đang ngủ
    tôi đang ngồi trên ghế
    tay tôi hơi lạnh
    tôi hơi nhức đầu
    lưng đỡ đau rồi
    cháu tôi làm ở khoa cấp cứu
    không có gì gấp đâu
    xin chào
    chúc ngủ ngon
    đang làm gì đấy
    không phải cái đó
    giá cả tăng chóng mặt
    cháu tôi đang nghiên cứu
    Chủ nhật này cả nhà thằng Hùng về chơi.
    Con Út mới sanh đứa thứ hai đó.
    Cháu đích tôn của ông năm nay vào lớp một.
    Con dâu bà khéo tay lắm.
    Tháng sau là giỗ ông ngoại rồi.
    Chị Hai bên Úc mới gởi hình về.
    Hai đứa nó định cuối năm cưới.
    Thằng bé giống bố nó như đúc.
    Lâu rồi không thấy dì Sáu ghé chơi.
    Mẹ nhớ mấy đứa nhỏ quá.
    Cái Thảo vừa được lên chức trưởng phòng.
    Sinh nhật cụ năm nay làm ba mâm thôi.
    Ông sui mới biếu ký trà ngon.
    Bé Na biết đi xe đạp rồi đấy.
    Tối qua con gái gọi về nói chuyện cả tiếng.
    Hôm nay trời đẹp ghê.
    Đài báo mai có gió mùa đông bắc.
    Nồm thế này quần áo chẳng khô được.
    Sài Gòn chiều nào cũng mưa.
    Sáng nay sương mù dày thật.
    Trời oi quá, chắc sắp có dông.
    Năm nay rét muộn hơn mọi năm.
    Gió ngoài sông thổi vô mát rượi.
    Sang thu rồi, thơm mùi hoa sữa.
    Nắng vầy phơi cá khô là nhứt.
    Mới năm giờ mà đã tối om.
    Mưa phùn cả tuần, rau lên tốt lắm.
    Trưa nay ăn canh cua với cà pháo nhé.
    Má thèm tô hủ tiếu quá.
    Nồi thịt kho hơi mặn.
    Bà ăn no rồi, không ăn nữa đâu.
    Xoài cát mùa này ngọt lịm.
    Phở đầu ngõ dạo này nấu nhạt hẳn.
    Ông thích uống chè đặc cơ.
    Bánh tét phải gói chặt tay mới ngon.
    Cháo hôm nay vừa miệng đấy.
    Chiều nấu canh chua cá lóc nghen.
    Hũ dưa muối ba hôm là ăn được.
    Tôi hơi đói bụng rồi.
    Sầu riêng nặng mùi mà ngoại mê lắm.
    Gạo mới dẻo thật.
    Phim tối nay chiếu tập cuối.
    Cô ca sĩ này hát quan họ hay nhỉ.
    Ti vi gì mà quảng cáo hoài.
    Đội tuyển mình thắng hai không rồi.
    Ba khoái nghe vọng cổ hơn tân nhạc.
    Bảy giờ có thời sự đấy.
    Ông dẫn chương trình này già đi nhiều.
    Tuồng này nội coi năm lần rồi.
    Bà chả hiểu bọn trẻ hát cái gì.
    Kênh nấu ăn đổi giờ phát rồi à?
    Lương hưu tháng này về sớm.
    Tiền điện lên tới tám trăm ngàn.
    Rau muống giờ mười lăm nghìn một mớ.
    Sổ tiết kiệm sang tháng mới đến hạn.
    Má để dành ít tiền lì xì cho tụi nhỏ.
    Vàng dạo này lên giá dữ.
    Mừng đám cưới năm trăm có ít không nhỉ?
    Bác còn nợ cô hàng xén hai chục.
    Tờ vé số hôm qua trật lất.
    Mua ở chợ rẻ hơn siêu thị nhiều.
    Ngày xưa ông đạp xe ba chục cây đi thăm bà.
    Hồi bao cấp xếp hàng từ bốn giờ sáng.
    Hồi đó ngoại chèo ghe đi bán khóm.
    Bà dạy tiểu học ba mươi hai năm.
    Đầu làng mình trước có cây đa to lắm.
    Tấm ảnh này chụp ở Đà Lạt năm tám lăm.
    Thuở con gái tóc má dài tới gót.
    Tôi vẫn nhớ tiếng tàu điện leng keng.
    Căn nhà này tự tay ba cất đó.
    Tết ngày trước vui hơn bây giờ.
    Lúc bé bố toàn trốn học đi thả diều.
    Đám cưới ông bà chỉ có kẹo lạc với nước chè.
    Quần áo giặt xong cả rồi.
    Mai phải thay ga giường.
    Sân đầy lá mà chưa ai quét.
    Chén bát để lát má rửa.
    Cô giúp việc thứ năm mới đến.
    Bà vừa tưới xong luống cải.
    Cái quạt trần bám bụi quá.
    Nhà sắp hết nước mắm rồi.
    Cuối tuần thợ tới sơn lại hàng rào.
    Xe rác hôm nay đi sớm thế.
    Áo dài ủi rồi, treo trong tủ đó.
    Bóng đèn ngoài hiên hơi mờ.
    Bà hơi sổ mũi, không sao đâu.
    Trở trời là cái gối ông lại mỏi.
    Đêm qua khó ngủ, trưa ngủ bù vậy.
    Muỗi chích ngứa quá hà.
    Mắt bác dạo này đọc chữ nhỏ hơi kém.
    Má ho húng hắng chút thôi, bớt nhiều rồi.
    Ăn xôi xong hơi đầy bụng.
    Ngồi lâu ê cả lưng.
    Tai ông nghễnh ngãng từ mấy năm nay.
    Trời hanh nên gót chân hơi nẻ.
    Mẹ bị nhiệt miệng tí xíu.
    Bữa nay thấy trong người khỏe re.
    Cái răng giả hơi lỏng, tuần sau đi chỉnh.
    Đi bộ về hơi mệt, ngồi tí là hết.
    Ông đang ở ngoài vườn tỉa cây.
    Chìa khóa bà để trong túi áo.
    Má đi chùa tới trưa mới về.
    Con mèo nằm trên nóc tủ.
    Bố sang nhà bác Thịnh uống nước rồi.
    Cây dù dựng sau cửa đó.
    Bọn trẻ đang học bài trên gác.
    Cụ đang ngủ trưa trong buồng.
    Hộp bánh ở ngăn thứ hai.
    Ngoại nằm võng ngoài hàng ba.
    Tôi đang ngồi ở phòng khách đây.
    Chị điều dưỡng vừa ra về.
    Xe máy dắt vô nhà rồi.
    Cái kính hóa ra ở ngay trên trán.
    Chào buổi sáng.
    Cảm ơn cháu nhé.
    Ngủ ngon nghen.
    Ừ, được rồi.
    Hôm nay mùng mấy âm lịch nhỉ?
    Con rô bốt này ngoan ghê.
    Cháu có biết làm thơ không?
    Thôi để mai tính.
    Ở nhà cả ngày cũng hơi buồn.
    Cây mai năm nay nhiều nụ lắm.
    Nhà bên mới nuôi con chó xù.
    Chiều nay tổ dân phố họp.
    Sáng mai bà đi tập dưỡng sinh.
    Đầu hẻm mới mở tiệm cắt tóc.
    Con chào mào hót từ sớm tinh mơ.
    Rằm này má ăn chay.
    Cái áo này mặc rộng quá.
    Ông vừa thắng liền hai ván cờ.
    Đường ra chợ đang đào cống.
    Giàn mướp ra được sáu trái rồi.
    Hè này cả nhà tính đi Nha Trang.
    Bà đan gần xong cái khăn quàng.
    Hội người cao tuổi vừa gửi giấy mời mừng thọ.
    hôm nay chời mát quá nhỉ
    bà ăn cơm dồi cháu ạ
    mai thằng út dìa thăm má
    ờ cái gì ấy nhỉ quên mất rồi
    ông đang xem thời xự
    giá thịt heo bữa nay lên nữa
    ngày sưa nhà mình nuôi hai con trâu
    tui mới đi chợ dề
    cái chăn này ấm lắm con ạ
    a lô chị à em vẫn khỏe
    mấy giờ thì con bé tan học
    ngoại hơi mỏi dai chút xíu thôi
    cụ tắm song rồi đang nghe đài
    nhà bác tư mới lợp lại mái
    Cảm ơn con đã giúp má dọn nhà.
    Không cần giúp đâu, bà tự làm được.
    Giúp ông giải ô chữ này với.
    Phường đang quyên góp cứu trợ miền Trung.
    May có hộp cá cứu đói bữa trưa.
    Thằng Tín làm cứu hộ ở hồ bơi.
    Bác đi châm cứu mỗi thứ ba.
    Cháu gái bà đang làm nghiên cứu sinh.
    Thủ môn cứu thua đẹp quá!
    Con dâu tôi là y tá khoa cấp cứu.
    Nồi canh mặn thế này thì hết cứu.
    Trứng rán ngải cứu ăn bùi lắm.
    Hàng xóm ở đây hay giúp đỡ nhau.
    Nhà cô ấy ở ngay ngã tư.
    Chữ mỡ viết dấu ngã cháu ạ.
    Té ra hai đứa nó học chung lớp.
    Ông ngả lưng một lát đã.
    Lá bàng rơi đầy sân.
    Giá heo hơi rớt thê thảm.
    Nghe giá xong bà ngã ngửa, đắt gì mà đắt thế.
    Chuyện chia đất đã ngã ngũ rồi.
    Hồi nhỏ ba té mương hoài mà có sao đâu.
    Cái điều khiển rơi xuống thảm rồi.
    Chị ngã em nâng, các cụ dạy thế.
    Thằng nhỏ thi trượt bằng lái.
    Bọn trẻ chơi té nước ngoài ao.
    Từ ngày lắp tay vịn, mẹ chưa ngã lần nào.
    Ông thích ăn cơm cháy kho quẹt.
    Vé tàu Tết cháy hàng rồi.
    Đi biển về đứa nào cũng cháy nắng.
    Kho cá thì để lửa liu riu thôi.
    Cuối tháng thằng Út lại cháy túi.
    Giao thừa năm nay có bắn pháo hoa với đốt lửa trại.
    Bà đi xe lửa ra Huế một lần rồi.
    Hoa phượng nở đỏ như lửa.
    Cái bóng đèn bị cháy tuần trước thay rồi.
    Cu Bin mơ làm lính cứu hỏa.
    Bát phở còn bốc khói nghi ngút.
    Ca sĩ hát cháy hết mình luôn.
    Bình chữa cháy mới kiểm tra, còn tốt.
    Vợ chồng cơm sôi thì bớt lửa.
    Ông kể chuyện làm bà cười muốn chết.
    Chết thật, quên mua hành rồi.
    Cái đồng hồ chết từ hôm kia.
    Con bé dễ thương chết đi được.
    Chậu cúc chết khô vì không ai tưới.
    Xe ba chết máy nên về trễ.
    Hồi trẻ ông mê bà như điếu đổ, chết mê chết mệt.
    Trong phim lão địa chủ chết ở tập mười.
    Ngon chết người cái món mắm này.
    Đan len để giết thời gian ấy mà.
    Bà còn muốn sống đến trăm tuổi để bế chắt.
    Thèm ly cà phê muốn chết luôn.
    Đau đầu nhất là nghĩ xem hôm nay ăn gì.
    Coi hài cười đau cả bụng.
    Mua hớ mất trăm nghìn, đau ví quá.
    Đội nhà thua phút cuối, đau thật.
    Tiêm xong chẳng đau tí nào.
    Cái vai má hết đau rồi.
    Trận bóng hôm qua hồi hộp thót tim.
    Cô đào đóng cảnh chia tay đau lòng ghê.
    Loa kẹo kéo nghe nhức cái đầu.
    Bà uống thuốc sáng rồi, đúng một viên.
    Bác sĩ mới giảm liều cho ông.
    Thuốc bắc này đắng ghê.
    Nhà thuốc đầu ngõ mở đến mười giờ.
    Ba bỏ thuốc lá được chục năm rồi.
    Vỉ thuốc bổ còn đủ tới cuối tháng.
    Một nụ cười bằng mười thang thuốc bổ.
    Dạo này mẹ ngủ ngon, chẳng cần thuốc ngủ.
    Má mới mua hộp thuốc nhuộm tóc.
    Ông uống hết cả ấm trà rồi.
    Kết quả thử máu của bà tốt cả.
    Thằng cháu đi hiến máu ở trường.
    Ông ấy có máu văn nghệ từ trẻ.
    Một giọt máu đào hơn ao nước lã.
    Tôi nhóm máu O.
    Ăn rau dền cho bổ máu.
    Cháo lòng nhớ bỏ thêm miếng huyết.
    Mỡ máu của bố xuống rồi.
    Đội này đá máu lửa thật.
    Vết đứt tay tuần trước lành hẳn rồi.
    Nghe con về tới nơi, má thở phào.
    Cô giáo dạy hít sâu thở chậm.
    Phim trinh thám gay cấn đến nghẹt thở.
    Ra vườn hít thở cho khoan khoái.
    Bà ấy suốt ngày than thở chuyện con dâu.
    Trả xong nợ thấy dễ thở hẳn.
    Cụ ngủ say, thở đều lắm.
    Cái bồn rửa chén lại nghẹt rồi.
    Cảnh Hạ Long đẹp nín thở.
    Giá ga tháng này giảm mười nghìn.
    Chiều nay con ra ga đón bác.
    Ngoại không uống nước ngọt có ga.
    Bếp ga khóa kỹ rồi, yên tâm.
    Nó mới mua chiếc xe tay ga.
    Bình gas mới đổi xài được ba tháng.
    Tấm ga mới giặt thơm mùi nắng.
    Trộm vía thằng bé ăn ngoan lắm.
    Con mèo ăn trộm khúc cá rồi.
    Mấy đứa nhỏ đang chơi cướp cờ.
    Mít chín thơm ngây ngất.
    Giá nhà bây giờ cao ngất.
    Cho má ly bạc xỉu là má vui cả ngày.
    Cái rổ bị méo một bên rồi.
    Món gỏi này ngon tê lưỡi.
    cười xỉu với thằng cháu nội
    tới ngã ba quẹo trái là tới nhà dì
    bà uống thuốc đúng liều rồi khỏi nhắc
    chết chửa phim chiếu mất nửa tập rồi
