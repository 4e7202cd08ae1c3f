# English nouns, without spaces. words/wordnet.py makes this file from WordNet 3.0.
#
# This software and database is being provided to you, the LICENSEE, by
# Princeton University under the following license.  By obtaining, using
# and/or copying this software and database, you agree that you have
# read, understood, and will comply with these terms and conditions.:
#
# Permission to use, copy, modify and distribute this software and
# database and its documentation for any purpose and without fee or
# royalty is hereby granted, provided that you agree to comply with
# the following copyright notice and statements, including the disclaimer,
# and that the same appear on ALL copies of the software, database and
# documentation, including modifications that you make for internal
# use or for distribution.
#
# WordNet 3.0 Copyright 2006 by Princeton University.  All rights reserved.
#
# THIS SOFTWARE AND DATABASE IS PROVIDED "AS IS" AND PRINCETON
# UNIVERSITY MAKES NO REPRESENTATIONS OR WARRANTIES, EXPRESS OR
# IMPLIED.  BY WAY OF EXAMPLE, BUT NOT LIMITATION, PRINCETON
# UNIVERSITY MAKES NO REPRESENTATIONS OR WARRANTIES OF MERCHANT-
# ABILITY OR FITNESS FOR ANY PARTICULAR PURPOSE OR THAT THE USE
# OF THE LICENSED SOFTWARE, DATABASE OR DOCUMENTATION WILL NOT
# INFRINGE ANY THIRD PARTY PATENTS, COPYRIGHTS, TRADEMARKS OR
# OTHER RIGHTS.
#
# The name of Princeton University or Princeton may not be used in
# advertising or publicity pertaining to distribution of the software
# and/or database.  Title to copyright in this software, database and
# any associated documentation shall at all times remain with
# Princeton University and LICENSEE agrees to preserve same.
portable: >-
  aba abacus abattery abaya abbecondenser abdication abneylevel aborticide abortifacient abortioninducingdrug
  abortionpill abradant abrader abradingstone absenteeballot academiccostume academicgown academicrobe accelerator
  acceleratorpedal accelerometer accessory accessoryfruit accommodatingiol accord accordion accountstatement
  accouterment accoutrement accumulatorregister ace acebutolol aceinhibitor acerola acetaminophen acetanilid acetanilide
  acetate acetatedisk acetaterayon acetophenetidin acetphenetidin acetum acetylsalicylicacid achene achimenes achondrite
  achromaticlens achromycin acidophilusmilk acinus ackee acorn acornsquash acorntube acoustic acousticdevice
  acousticgramophone acousticguitar acousticmodem acousticstorage acquisitionagreement acquittance acrocliniumroseum
  acrylic acrylicpaint act actifed actinomerisalternifolia actinometer actinomycin actionmechanism activase
  activeplacebo activewear actuator acular acyclovir adam adamandeve adapin adaptor addin addingmachine
  addressingmachine addressograph ade adermin adhesioncontract adhesive adhesiveagent adhesivebandage adhesivematerial
  adhesiveplaster adhesivetape adjustablespanner adjustablewrench adobe adobebrick adobo adonisannua adornment
  adumbration advil adz adze aegis aeolianharp aeolianlyre aerator aerial aerides aerofoil aerogram aerogramme aerosol
  aerosolcan aerosolcontainer aertex affidavit afghan aflaxen africandaisy africanmarigold africantea africanviolet
  afrowig afterburner afters aftershave aftershavelotion agal agar agateware agencysecurity ageratum
  ageratumhoustonianum agglomerator aggregatefruit aglet aguacate agueweed aiglet aigret aigrette aiguilette ail aileron
  aioli aiolisauce airbag airbrake airbrush aircleaner aircompressor airconditioner airconditioning aircushion airfilter
  airfoil airhammer airhorn airjacket airletter airmailer airmailletter airmattress airplanepropeller airplaneticket
  airpump airscrew airspring airthermometer aitchbone akee aladdinslamp alarm alarmclock alarmsystem alaskacrab alb
  albacore album albumen albuterol alcoholinglassthermometer alcoholthermometer aldactone aldomet aleatorycontract
  alembic alendronate aleve alewife alfalfa alfalfasprout algarobilla algarroba algarrobabean algarrobilla algometer
  alidad alidade aliment alimentarypaste alimentation aline alkeran alkylatingagent alldaysucker allemande
  allemandesauce allenscrew allenwrench allergydiet alleviant alligatorclip alligatorpear alligatorwrench allopurinol
  allspice almanac almond almondcookie almondcrescent almondextract almsbox almsdish almstray aloes alpaca alpenstock
  alphaadrenergicblocker alphabetsoup alphablocker alphainterferon alphanumericdisplay alphatocopheral alpineanemone
  alsobiadianthiflora altace altazimuth altimeter aluminiumfoil aluminumfoil alupent amaranth amarelle amati
  amberboamoschata ambrosia amendedreturn americancheese americanflag americanlobster americanorgan americansmelt
  amethopterin amidopyrine aminophylline aminopyrine amiodarone amitriptyline amitriptylinehydrochloride
  amlodipinebesylate ammeter ammobium ammobiumalatum ammoniaclock ammunitionchest amnesty amoxicillin amoxil amphora
  amphotericin ampicillin amplifier ampoule ampul ampule ampulla amrinone amylnitrate amyloidplaque anaciniii
  anadamabread anaesthetic anaestheticagent anaglyph analeptic analgesic analogclock analogcomputer
  analogdigitalconverter analogtodigitalconverter analoguecomputer analogwatch analyser analyticalbalance analyzer
  anamorphism anamorphosis ananas anaphalismargaritacea anaprox anastigmat anastigmaticlens anchor anchorchain
  anchorlight anchorrope anchovy anchovybutter anchovydressing anchovypaste anchovypear anchovypizza anchovysauce
  andcircuit andgate andiron android anemometer anemone anemonecanadensis anemonecylindrica anemonellathalictroides
  anemonenemorosa anemonequinquefolia anemoneriparia anemonesylvestris anemonetetonensis anemonevirginiana aneroid
  aneroidbarometer anesthetic anestheticagent anesthyl aneurin angelcake angeldust angelica angelwingbegonia
  angiocardiogram angiogenesisinhibitor angiogram angioscope anglebracket angleiron angrecum animalglue animalization
  animatedcartoon anise anisecookie aniseed aniseseed anjou anklebrace anklebracelet anklet anklets ankus annals annon
  annual annulet annunciator anode anodyne anorak anovulant anovulatorydrug ansaid answeringmachine antabuse antefix
  antenna anthelminthic anthelmintic anthemisarvensis anthemiscotula anthemistinctoria anthology antiarrhythmic
  antiarrhythmicdrug antiarrhythmicmedication antibacterial antibacterialdrug antiberiberifactor antibiotic
  antibioticdrug anticholinergic anticholinergicdrug anticholinesterase anticoagulant anticoagulantmedication
  anticonvulsant anticonvulsantdrug antidepressant antidepressantdrug antidiabetic antidiabeticdrug antidiarrheal
  antidiarrhealdrug antidiuretic antidiureticdrug antidote antidruglaw antiemetic antiemeticdrug antiepileptic
  antiepilepticdrug antifoulingpaint antigsuit antihemorrhagicfactor antihistamine antihypertensive antihypertensivedrug
  antiimpotencedrug antiinflammatory antiinflammatorydrug antimacassar antimalarial antimalarialdrug antimetabolite
  antimycin antineoplastic antineoplasticantibiotic antineoplasticdrug antiophthalmicfactor antipasto antiperspirant
  antiprotozoal antiprotozoaldrug antipruritic antipyretic antiracketeeringlaw antirrhinumcoulterianum
  antirrhinumfilipes antirrhinummajus antiseptic antispasmodic antispasmodicagent antiswaybar antisyphilitic
  antitnfcompound antitorquerotor antitrustlaw antitrustlegislation antitussive antivert antiviral antiviralagent
  antiviraldrug anvil aodai aperient aperture aphrodisiac apishamore aplectrumhyemale apomorphine apparatus apparel
  appetiser appetitesuppressant appetizer apple applebutter appledumpling applefritter applejelly applejuice applenut
  applepie applesauce applesaucecake appletart appleturnover appliance applicationform applicator appointment
  appointmentbook appointmentcalendar appraisal appropriationbill appurtenance apresoline apricot apricotbar
  apricotsauce apron apronstring aqualung aquaplane aquilege aquilegia aquilegiacaerulea aquilegiacanadensis
  aquilegiavulgaris arabesque arabiantea araroba arava arbalest arbalist arbor architecturalornament architecturalplan
  architrave archives archsupport arclamp arclight arctic arcticpoppy arctotisstoechadifolia arctotisvenusta arecanut
  arenariacaroliniana arenariagroenlandica arenariapeploides arenariaserpyllifolia arenariastricta arethusa
  arethusabulbosa argyle argyll argyrol arialmosaic armature armband armericancheddar armet armguard armilla
  armillarysphere armlet armor armorialbearing armorplate armorplating armour armourplate armpad armrest arnica
  aromaticaster arraignment arras array arrester arresterhook arrestwarrant arsenical arterialplaque arteriogram
  arthrogram arthroscope artichoke artichokeheart artificialheart artificialhorizon artificialjoint artificialkidney
  artificialpacemaker artificialsatellite artificialskin artpaper arumlily ascorbicacid ascot asdic ashbin ashcake
  ashcan ashkey ashpan ashtray asparaginase asparagus aspartame aspergill aspersorium asphyxiator aspic aspirator
  aspirin aspirinpowder assay assembly assignment assize astaticcoils astaticgalvanometer aster asteracuminatus
  asterarenosus astercordifolius asterdivaricatus asterdumosus asterericoides asterfalcatus asterlinarifolius
  asterlinosyris astermacrophyllus asternovaeangliae asternovibelgii asterptarmicoides astershortii astertripolium
  asterturbinellis astragal astringent astringentdrug astrodome astrolabe astronomicaltelescope astronomysatellite
  atabrine atenolol athleticsock athleticsupporter athleticwear atlanticsalmon atlas atm atmometer atole atomicclock
  atomiccocktail atomicpile atomicreactor atomiser atomizer atomsmasher atorvastatin atromids atrovent attachecase
  attachment attenuator atticfan attire aubergine audio audioamplifier audiocassette audiocd audiogram audiometer
  audiorecording audiotape audiovisual audiovisualaid auger augmentin aureomycin auriscope auroscope authorisation
  authorization autochanger autoclave autocue autofocus autographalbum autoinjector automat automatedteller
  automaticchoke automaticdrive automaticpilot automaticteller automatictransmission automation automobilebattery
  automobilehorn automobiletire autopilot autoradiograph autotire autotype auxiliaryboiler auxiliaryequipment
  auxiliarypump auxiliarystorage aventail avocado avocadopear awl awning axe axehead axerophthol axhead axle axlebar
  axletree azactam azathioprine azithromycin azt aztecmarigold aztreonam azureaster baba babassunut babiesbreath babka
  babushka babygrand babyoil babypowder babysbreath babysdummy babyshoe bacca bachelorsbutton bacitracin backband
  backbench backboard backbrace backcloth backdrop backhoe backing backlighting backpack backplate backrest backsaw
  backseat backspace backspacekey backspacer backstay backsword bacon baconlettucetomatosandwich baconstrip bacteriabed
  bacterialplaque bactericide badcheck badcheque badmintonequipment badmintonracket badmintonracquet baedeker baffle
  baffleboard bag bagel baggage bagging bagpipe baguet baguette bainmarie bait baize bakedalaska bakedegg bakedgoods
  bakedpotato bakingchocolate bakingpowderbiscuit bakingtray baklava balaclava balaclavahelmet balalaika balancebeam
  balanceddiet balancewheel balbriggan baldachin baldric baldrick baldwin bale balingwire balk ball ballandsocketjoint
  ballastresistor ballbearing ballcock balldress balletskirt ballgown ballista ballisticgalvanometer ballisticpendulum
  ballistocardiograph balloonsail balloonseat ballot ballotbox ballpeenhammer ballpen ballpoint ballpointpen ballvalve
  balm balmoral balsam baluster bambooshoot ban banana bananabread bananasplit band bandage bandaid bandana bandanna
  bandbox bandeau bandelet bandelette banding bandlet bandoleer bandolier bandoneon bandsaw baneberry banger bangle
  banian banjo bankcharter bankcheck bankdraft bankersacceptance bankersdraft bankstatement banner banningorder bannock
  banyan bap baptismalfont baptistery baptistry barbadoscherry barbadosgooseberry barbecue barbecuedspareribs
  barbecuedwing barbecuesauce barbedwire barbell barbeque barbertondaisy barbit barbwire bargepole baritonehorn barley
  barleycandy barleycorn barleysugar barleywater barmagnet barmask barmbrack barndoor barograph barometer barong
  barprinter barrelknot barrelorgan barrelvault barrette barretter barrierstrip bars barsinister barsoap bartlett
  bartlettpear bartonia baseball baseballbat baseballcap baseballcard baseballequipment baseballglove baseballmitt
  baseboard basil basin basinet basket basketball basketballbackboard basketballequipment basketballhoop basketweave
  bassclarinet bassdrum bassethorn bassetoboe bassfiddle bassguitar basshorn bassoon bassviol bastardtitle bastinado
  basuco bat bath bathingcap bathingcostume bathingsuit bathingtrunks bathingtub bathoil bathometer bathpowder bathrobe
  bathroomcleaner bathroomtissue bathsalts bathsoap bathtowel bathtub bathymeter bathyscape bathyscaph bathyscaphe
  bathysphere batik batiste baton batten batterbread battercake batteringram battery batterycharger batting battingcage
  battingglove battinghelmet battleax battledore battledress battleflag battlesight bauble baulk bavarianblue
  bavariancream bawbee baycol bayer bayleaf bayrum bayscallop baywreath bbattery bbs bcomplex bcomplexvitamin beachball
  beachplum beachtowel beachwear bead beading beadingplane beadwork beaker beam beambalance beamscale bean beanbag
  beancurd beandip beanie beansprout beantostada beany bearclaw bearerbond bearingrein bearnaise bearpaw bearskin
  beatingreedinstrument beautyspot beaverboard bechamel bechamelsauce becket becketbend beckmanthermometer bedclothes
  bedclothing bedcover bedcovering bedding bedfordcord bedjacket bedpan bedpillow bedpost bedrock bedroll bedspread
  bedspring beechnut beef beefbourguignonne beefbroth beefburger beefburrito beefcake beeffondue beefgoulash beefjerky
  beefloin beefneck beefpatty beefroast beefsteak beefsteakbegonia beefsteakgeranium beefsteaktomato beefstew beefstock
  beefstroganoff beeftenderloin beeftongue beefwellington beeorchid beeper beerbarrel beerbottle beercan beerglass
  beerkeg beermat beermug beet beetgreen beetle beetroot beetsugar begonia begoniacheimantha begoniacocchinea
  begoniadregei begoniaerythrophylla begoniafeastii begoniaheracleifolia begoniarex begoniasemperflorens
  begoniasocotrana begoniatuberhybrida beigel beignet belay belayingpin belgianendive belgianwaffle bell bellapple
  bellarmine bellbottompants bellbottoms bellbottomtrousers bellcot bellcote bellglass bellisperennis belljar bellows
  bellpepper bellpull bellpush bellseat bellwort bellyband belt beltbag beltbuckle belting belugacaviar benadryl
  benchclamp benchhook benchlathe benchpress benchvise benchwarrant benddexter bender bendsinister benefitalbum
  benniseed benzocaine benzylpenicillin bercy bercybutter beret berlindoughnut bermudaonion bermudashorts berretta berry
  besom bessemerconverter besseraelegans bestiary bestseller betaadrenergicblocker betablocker betablockingagent
  betainterferon betatron betelnut beurrenoisette bevatron bevel bevelgear bevelsquare beverage bextra bezant bezzant
  bflatclarinet bialy bialystoker bib bibandtucker bibblettuce bible bicorn bicorne bicyclechain bicycleclip bicyclepump
  bicycleseat bicyclewheel bidding bidet bier bifocals bigboard bigdipper biggin bigh bighand bigmarigold bigos bijou
  bikini bikinipants bilateralcontract bilberry bilestone bilgekeel bilgepump bilingualdictionary bill billet billetdoux
  billfold billhook billiardball billiardmarker billmeorder billy billybuttons billyclub billystick biltong
  bimetallicstrip bimonthly bin binder binderboard bindersboard bingcherry binliner binnacle binocularmicroscope
  binoculars biochip bioflavinoid biohazardsuit biotin biprism birch birchbeer birchoil birchrod bird birdbath
  birdcagemask birdcall birdfeed birdfeeder birdfood birdhouse birdie birdlime birdscarer birdseed birdseye biretta
  biriani biro birretta birthcertificate birthdaycake biryani biscuit bismark bisque biteplate bitewing bitmap bitok
  bitt bitteraloes bitterchocolate bitterlemon bitterorange bittersweetchocolate bittpin bitumastic biweekly blackbean
  blackberry blackboard blackboarderaser blackbox blackbread blackcaraway blackcherry blackcurrant blackeyedpea
  blackeyedsusan blackface blackflag blackheart blackheartcherry blackjack blacklotion blackolive blackpepper
  blackpudding blacksalsify blacktea blacktie blackwallhitch blackwalnut blackwash bladder bladdercampion bladderstone
  bladeapple bladebit bladeroast blanc blancmange blanddiet blank blankcheck blankcheque blanket blastingcap blazer
  blazingstar blazon blazonry blender bletia bletiastriata bletillastriata bleu blind blinder blindfold blindgentian
  bling blingbling blini blinker blintz blintze bliny blisterpack bloater blocadren block blockdiagram blockingagent
  blockplane bloodagar bloodknot bloodmeal bloodpudding bloodsausage bloomer bloomers bloomingfoolbegonia blotter
  blottingpaper blouse blowdrier blowdryer blower blowfish blowlamp blowtorch blowup blt bludgeon blue blueberry
  blueberrypie blueberryyogurt bluebonnet bluebook bluebottle bluecheese bluechip bluecolumbine bluecrab bluedaisy
  bluefig bluefin bluefintuna bluefish bluejean bluelaw bluemarguerite blueorchid bluepoint bluepoppy blueprint
  blueprintpaper bluesuccory bluetoadflax bluntfile blusher boa board boardrule boater boathook boatpaddle
  boatswainschair boatwhistle bobbin bobbinlace bobbypin bobbysock bobbysocks bocceball bocciball boccieball bocconia
  bodice bodyarmor bodyarmour bodybag bodylotion bodypad bodyplethysmograph bodystocking bodysuit boeuf
  boeufbourguignonne bogaster bogcandles bogrose boileddinner boiledegg boiler boilerplate boilerssuit boilersuit
  bokchoi bokchoy bola bolatie bolero bollard bollock bolo bologna bolognasausage boloknife bolometer bolotie bolster
  bolt boltcutter bolus bombard bombardon bombazine bombcalorimeter bomberjacket bombsight bonbon bond bondcertificate
  bondissue bondpaper bonducnut boneashcup bonechina bonemarrow bones bongo bongodrum bonito bonnet boobtube boobytrap
  book bookbag bookbinding bookend bookjacket booklet bookmatches bookshelf booktoken boosteramplifier boostercable
  boosterdose boostershot boosterstation boot bootee boothose bootie bootjack bootlace bootstrap borage bordelaise
  borebit borer boronchamber borsch borscht borsh borshch borsht bortsch bosc bosom bostonlettuce bosunschair bota
  botanical bottle bottlebank bottlebill bottlebrush bottlecap bottledwater bottlegentian bottleopener bottlescrew
  bottomround bouchee boucle bouillabaisse bouillon bouilloncube boulder boule boulle bouncingbess bouncingbet
  bouncingbetty bouquet bourdon bourguignon bourguignonsauce boutonniere bow bowieknife bowknot bowl bowlder bowlerhat
  bowline bowlineknot bowlingball bowlingequipment bowlingpin bowlingshoe bowsprit bowstring bowtie bowtiepasta box
  boxbeam boxberry boxcamera boxcoat boxers boxershorts boxgirder boxingequipment boxingglove boxkite boxkodak boxspring
  boxwrench boysenberry bra brace bracelet bracer braces bracewrench brachycomeiberidifolia bracing brad bradawl braid
  braiding brail brainchild brake brakeband brakedisk brakelining brakepad brakepedal brakes brakeshoe brakesystem
  bramleysseedling bran branchwater brandingiron brandnamedrug brandyball brandyglass brandysnap brandysnifter branflake
  branmuffin brass brassard brassavola brassbuttons brassialawrenceana brassiaverrucosa brassie brassiere
  brassinstrument brassmonkey bratwurst brazil brazilnut bread breadbasket breadbin breadboard breadbox breaddough
  breadfruit breadknife breadsauce breadstick breadstuff breakerpoint breakfastfood breakseal bream breastdrill
  breastimplant breastpin breastplate breastpocket breathalyser breathalyzer breathingapparatus breathingdevice
  breathingmachine breechcloth breechclout breeches breechesbuoy breederreactor brevet breviary brevibloc brick
  brickcheese bricklayershammer bricktrowel bricole bridalgown bridecake bridgecircuit bridgedt bridgework bridle
  bridoon brie brief briefcase briefcasecomputer briefs brigandine brilliantine brioche briquet briquette brisket
  brisling bristlebrush britches brittle broach broadax broadaxe broadbean broadcasting broadcloth broadhatchet
  broadleavedtwayblade brocade broccoli broccoliraab broccolirabe brochette brochure brogan brogue broiler brolly
  brompheniraminemaleate bromptonstock bronchodilator bronchoscope brooch brooder brooktrout broom broth browallia
  brownbetty brownbread brownbutter browniemix brownrice brownsauce brownsugar brunchcoat brunswickstew brush
  brusselsbiscuit brusselslace brusselssprouts bubblegum bubblejet bubblejetprinter bubblepack buck bucket bucketseat
  buckeye buckle buckler buckram bucksaw buckskins buckthornberry buckwheat buckwheatcake buffalo buffalofish buffalonut
  buffalowing bufferedaspirin bufferin bufferstorage bufferstore buffingwheel bug buggywhip bugle buhl buildingpermit
  builtsoappowder bulb bulghur bulgur bulgurpilaf bulgurwheat bulla bullacegrape bulldogclip bulldogwrench bulletinboard
  bulletproofvest bullfiddle bullfight bullhorn bullion bullnose bullnosedplane bullockblock bullocksheart bullseye
  bulltongue bullybeef bumper bumperguard bumperjack bun bundle bungee bungeecord bunk bunsen bunsenburner bunting
  bunyabunya bur burberry buret burette burger burglaralarm burgoo burgundysauce burialgarment burin burka burlap
  burlapbag burnbag burner burnoose burnous burnouse burqa burrdrill burrito busbar busby bushelbasket bushing
  bushjacket bushviolet bushyaster businessletter businesssuit buskin busticket bustier butacaine butacainesulfate
  butazolidin butcherblock butcherboard butcherknife butcherpaper butter butterandeggs butterbean butterchurn
  buttercookie buttercrunch buttercupsquash butterdaisy butterdish butterfish butterflyflower butterflynut
  butterflyorchid butterflyorchis butterflyplant butterflyvalve butterheadlettuce butterknife buttermilk
  buttermilkbiscuit buttermilkpancake butternut butternutsquash butterscotch butthinge buttjoint button buttonhook
  buttonpink buttpack buttweld butty butylnitrite buzzer buzzsaw bvd bvds bvitamin bwr bypasscapacitor bypasscondenser
  byproduct byrnie byzant cabasset cabbage caber cabinetwork cable cabletelevision cachet cachou caddy cadmiumcell
  caesarsalad caesiumclock cafenoir caferoyale cafeteriatray caffelatte caftan cagoule caisson cajanpea cake cakemix
  calabarbean calabash caladenia caladeniacairnsiana calamari calamary calaminelotion calan calanthe calash calashtop
  calathianviolet calceolaria calceus calciferol calcimine calciumblocker calciumchannelblocker calciumlight
  calculatingmachine calculus caldron caleche calender calendula calendulaofficinalis calfsbrain calfsfootjelly
  calfsliver calfstongue calico calicoaster californiabluebell californiapoppy caliper call calla callalily callback
  callboard callerid callforwarding callin calliope calliper callistephuschinensis calloption callwaiting
  calopogonpulchellum calopogontuberosum calorimeter calpac calpack calvarycross calvesfeet calvesliver calypso
  calypsobulbosa cam camail cambric cambrictea camcorder camelhair camelshair camembert camera cameralens cameralucida
  cameratripod camise camisole camlet camo camomiletea camouflage campaignhat camphorice campion camshaft can
  canadaanemone canadianbacon canape canaryseed cancerdrug candelabra candelabrum candidcamera candiedapple candiedfruit
  candle candleholder candlenut candlepin candlesnuffer candlestick candlewick candy candyapple candybar candycane
  candycorn candyegg candyfloss candykiss candythermometer candytuft cane canesugar cangue caning canistel cannedfood
  cannedfoods cannedgoods cannedmeat cannelloni cannibalmound cannikin cannister canopener canopicjar canopicvase canopy
  cantaloup cantaloupe cantdog canteen canthook cantilever cantle cantoncrepe cantonflannel canvas canvass cap
  capacitance capacitor capacitormicrophone caparison cape capelinebandage capemarigold capeprimrose caper capersauce
  capitalaccount capitulation capitulum capon capopener capote capoten cappelletti cappuccino cappuccinocoffee capscrew
  capstan capsule captopril capuchin capulin carabiner carafate carafe carambola caramel caramelapple caramelbun
  caramelizedsugar caraway carawayseed carbattery carbohydrateloading carboloading carbomycin carbon carbonado carbonara
  carbonarc carbonatedwater carboncopy carbondichloride carbonnadeflamande carbonpaper carboy carburetor carburettor
  card cardamom cardamon cardamum cardboard cardcase cardiacmonitor cardigan cardiograph cardioidmicrophone cardizem
  cardoon cardura cargocontainer carhorn carillon carissaplum carminative carmirror carnation carob carobbar carobbean
  carobpowder carousel carp carpentershammer carpenterskit carpenterslevel carpentersmallet carpentersplane
  carpentersrule carpenterssaw carpenterssquare carpetbag carpetbeater carpetloom carpetpad carpetslipper carpetsweeper
  carpettack carriagebolt carriagewrench carrickbend carrickbitt carrierbag carronoil carrot carrotjuice carrotpudding
  carrotstick carrousel carryall carseat cartire carton cartoon cartridgebelt cartridgeclip cartridgeejector
  cartridgeextractor cartridgefuse cartridgeholder cartridgepaper cartridgeremover cartwheel carvedilol carvingfork
  carvingknife carwheel caryatid caryopsis casaba casabamelon cascabel cascadeeverlasting cascadeliquefier
  cascadetransformer casein caseinglue caseinpaint caseknife casestudy cashbox cashdispenser cashew cashewnut
  cashierscheck cashierscheque cashmachine cashmere cashregister casing cask casket casque casquet casquetel cassareep
  cassegrainiantelescope casserole cassette cassettedeck cassetteplayer cassetterecorder cassettetape cassock cast
  castanets castersugar castilesoap casting castor castorbean castoroil castorsugar catafalque cataflam catalog
  catalogue catalyticconverter catalyticcracker catananche catananchecaerulea cataphract cataplasm catapres catapult
  catasetummacrocarpum catbox catchersmask catchfly catcracker catechism catfish catfood catgut cathartic cathode
  cathoderayoscilloscope cathoderaytube catholicon catling catoninetails catscan catscanner catsuit catsup catsupbottle
  cattlecake cattleya cattleyacitrina catvalium cauldron cauliflower cauterant cautery cavalierhat cavetto caviar
  caviare cayenne cayennepepper cbattery cclamp cdburner cddrive cdplayer cdr cdrom cdromdrive cdwo cedarchest cedarnut
  cefadroxil cefobid cefoperazone cefotaxime ceftazidime ceftin ceftriaxone cefuroxime celandine celandinepoppy celebrex
  celecoxib celeriac celery celerycabbage celeryroot celerysalt celeryseed celerystick celesta celestialglobe cell cello
  cellophane cellphone cellularphone cellulartelephone celluloid cellulosetape celticcross celtuce cembalo cembranut
  cement cementmixer censer cent centaureacyanus centaureaimperialis centaureamoschata centauriumcalycosum
  centauriumminus centauriumscilloides centaury centerbit centerboard centerfold centerpiece centerpunch centerspread
  centigradethermometer centime centralprocessor centranthusruber centrebit centreboard centrefold centrepiece
  centrespread centrifugalpump centrifuge cephalantherarubra cephalexin cephaloglycin cephaloridine cephalosporin
  cephalothin ceramic ceramicware cerate cereal cerealbowl cerealbox cerecloth cerement ceriman cerivastatin certificate
  certification certifiedcheck certifiedcheque certifiedmilk certiorari cervicalcap cesspit cesspool cetchup chad chadar
  chaddar chador chafeweed chaff chafingdish chafinggear chain chainarmor chainarmour chainletter chainmail chainprinter
  chainreactor chains chainsaw chaintongs chainwrench chalice chalkboard chalkline challah challis chamberpot chambray
  chamferbit chamferplane chamfron chamoiscloth champagneflute chandlery chanfron chanter chapati chapatti chapeau
  chaplet characteratatimeprinter characterprinter charcoal chard chargeexchangeaccelerator charger charlotte
  charlotterusse chart charter chasuble chateaubriand chatroom chatterbox check checkerberry checkrein cheddar
  cheddarcheese cheddarpink cheekpiece cheese cheeseboard cheeseburger cheesecake cheesecloth cheesecutter cheesedip
  cheesefondue cheesepizza cheesepress cheesesauce cheesesouffle cheesespread cheesetray chefdoeuvre chefssalad
  cheiranthusallionii cheiranthusasperus cheiranthuscheiri chelidoniummajus chemicalbalance chemicalreactor chemise
  chenille chenillecord cheque chequer cherimolla cherimoya cherry cherrystone cherrystoneclam cherrytomato chervil
  cheshirecheese chessman chesspiece chest chesterfield chestnut chestprotector chevalglass chevre chevron chewinggum
  chiaroscuro chicken chickenbroth chickencacciatora chickencacciatore chickencasserole chickenfeed chickenkiev
  chickenliver chickenmarengo chickenmousse chickenpaprika chickenpaprikash chickenprovencale chickenpurloo chickensalad
  chickensandwich chickensoup chickenstew chickenstock chickentaco chickentetrazzini chickenwire chickpea chicory
  chicoryescarole chicoryroot chiffon chiffoncake chile chili chilidog chilipepper chilipowder chilisauce chilivinegar
  chilli chilly chime chimneypiece china chinaaster chinapink chinaware chincapin chinchilla chine chineseanise
  chinesecabbage chinesecelery chinesedate chinesegooseberry chinesejujube chineselantern chinesemustard chineseparsley
  chinesepuzzle chinkapin chinningbar chino chinook chinooksalmon chinquapin chinrest chinstrap chintz chipolata
  chipotle chips chisel chitlings chitlins chiton chitterlings chives chlamys chlorambucil chloramine chloraminet
  chloramphenicol chlorhexidine chloroform chloromycetin chloroquine chlorothiazide chlorpheniraminemaleate
  chlortetracycline chlorthalidone chlortrimeton choc chocice chock chocolate chocolatebar chocolatecake chocolatecandy
  chocolateeclair chocolateegg chocolatefondue chocolatefudge chocolatekiss chocolateliquor chocolatemilk
  chocolatemousse chocolatepudding chocolatesauce chocolatesyrup chocolatetruffle choicemorsel choke chokecherry
  chokecoil chokingcoil cholecalciferol choline chondrite chop chopine choppedsteak choppingblock choppingboard
  chopsteak chopstick chopsuey chopsueygreens chordophone chorizo choroplethmap chou chow chowchow chowder chowmein
  chrism chrisom christmasbegonia christmasbells christmascake christmaspudding christmasstocking chronograph
  chronometer chronoscope chrysanthemum chrysanthemumcoccineum chrysanthemumcoronarium chrysanthemumlacustre
  chrysanthemumleucanthemum chrysanthemummaximum chrysanthemummorifolium chrysanthemumptarmiciflorum
  chrysanthemumsegetum chrysarobin chuck chuddar chukka chukkaboot churchbell churchhat churchkey churidars churn chute
  chutethechute chutney chyme cialis cider cidermill ciderpress cidervinegar cigarband cigarbox cigarcutter
  cigarettecase cigarettelighter cigarettepaper cigarlighter cilantro cimetidine cinch cincture cinecamera cinefilm
  cinema cinemaverite cineprojector cineraria cinnamon cinnamonbread cinnamonbun cinnamonroll cinnamonsnail
  cinnamontoast cipro ciprofloxacin circlet circuit circuitboard circuitbreaker circuitcard circuitry circularfile
  circularplane circularsaw cisco cistern cither cithern citole citrange citrin citron citrousfruit citrus citrusfruit
  cittern civetbean civies civilianclothing civiliandress civiliangarb civvies clabber clack clackvalve cladding
  claforan claimform clam clamchowder clamdip clamp clamshell clapperboard clappers clappervalve clarifiedbutter
  clarinet clarion clarkcell clarysage clasp claspknife clasticrock clatonialanceolata clavichord clavier claw
  clawhammer clawhatchet claxon claymoremine claypigeon claytoniacaroliniana claytoniavirginica clayware cleaner
  cleaningdevice cleaningequipment cleaningimplement cleaningpad cleanser cleansingagent cleats cleaver
  cleistesdivaricata cleistesrosea clementine clepsydra clericalcollar clevis clews click climbingiron clinch clincher
  cling clingfilm clingstone clinicalthermometer clinker clinkerbrick clinometer clinoril clip cliplead clipon clipper
  cloak cloche clock clockpendulum clockradio clockwork clodhopper clofibrate clog cloisonne clomid clomiphene
  clomiphenecitrate clomipramine clonidine clopidogrelbisulfate closedcircuit closedgentian closeup closeuplens
  clotbuster cloth clothcap clothcovering clothes clothesbasket clothesbrush clotheshamper clotheshanger clothesline
  clothespeg clothespin clothestree clothing clottedcream clout cloutnail clove clovehitch clovepink cloverleafroll club
  clubdrug clubhead clubsandwich clubsoda clubsteak clutchbag clutchpedal coalbin coalhole coalscuttle coalshovel
  coaltongs coasterbrake coat coatbutton coatdress coatee coathanger coating coatstand coattail coattree coax coaxcable
  coaxialcable cob cobalamin cobblerslast cobnut cobweb cocacola cocain cocaine cock cockade cockaleekie
  cockcroftwaltonaccelerator cockedhat cockhorse cockle cockscomb cocktaildress cocktailsauce cocktailshaker cockyleeky
  cocoa cocoabutter cocoanut cocoaplum cocoapowder coconut coconutcake coconutcream coconutmacaroon coconutmeat
  coconutmilk coconutwater cocoplum cocoyam cocozelle cod coddledegg codeine codfish codfishball codfishcake codpiece
  coeloglossumbracteatum coeloglossumviride coelogyne coelostat coffee coffeebean coffeeberry coffeecake coffeecan
  coffeecappuccino coffeecream coffeecup coffeefilter coffeegrinder coffeemaker coffeemill coffeemug coffeepot
  coffeering coffeeroll coffeeroyal coffeesubstitute coffeetablebook coffeeurn coffer coffeystill coffin cogwheel coho
  cohoe cohosalmon cohunenut coif coign coigne coilspring coin coinbank coinblank coinbox coinmachine coke cola
  colaextract colander colanut colbert colbertbutter colchicine coldcathode coldcereal coldchisel coldcream coldcuts
  coldframe coldmedicine cole coleslaw collage collagefilm collar collardgreens collards collectcall collection
  collectionplate collectiveagreement collegiatedictionary collet colletchuck collider collimator collyrium cologne
  colognewater colonoscope colophon colorimeter coloring coloringbook colors colortube colorwash colostrum colouring
  colours coloursupplement colourtube colourwash colter columbarium columbary columbine comb combatboot combinationlock
  combinationplane combinationsalad combine comestible comfit comfortfood comfrey comicbook comingattraction commandkey
  commelina commercialdocument commercialinstrument commercialtreaty commissariat commonageratum commonax commonaxe
  commonbean commondaisy commonfennel commonfouroclock commonladysslipper commonmarigold commonplacebook commonsalt
  commonsorrel commonspeedwell commonsunflower commonvalerian communicationssatellite commutation commutationticket
  commutator compact compactdisc compactdisk compactdiskburner compass compasscard compassflower compassplane
  compassplant compasssaw compendium compilation composite compositeplant compositionboard compositorscase compote
  compoundlens compoundlever compoundmicroscope compoundpendulum compress compressionbandage compressor computer
  computerbackup computercircuit computerdisplay computergraphic computerkeyboard computermemory computermonitor
  computermouse computerpaper computerperipheral computerscreen computerstorage computingdevice computingmachine
  concavelens concealment concentrate conceptalbum concertgrand concertina concertpiano concession concoction concordat
  concordgrape concretemixer concretion concurringopinion condensationpump condensedmilk condenser condensermicrophone
  condiment conditionalcontract condom conductingwire coneclutch coneflower confect confection confectionery
  confederateflag conferencecall confession confetti confit confiture conformalprojection conge congee congou congoutea
  congressboot congressgaiter congressshoe conicalprojection conicprojection conker connecter connectingrod connection
  connective connector conocliniumcoelestinum consciousnessalteringdrug consentdecree conserve conserves
  consolidaambigua consomme constitution constraint constructionpaper consuetudinal consuetudinary consumerdurables
  consumergoods contactarm contactlens container continentalquilt contourmap contrabass contrabassoon contraceptive
  contraceptivedevice contraceptivediaphragm contraceptivepill contract contrafagotto contraption contrivance
  controlboard controlcircuit controlgrid controlkey controlledsubstance controlpanel controlrod controlstick
  controlsurface conveniencefood convention converginglens converter convertiblebond convertiblesecurity convertor
  convexlens conveyance cookbook cooker cookerybook cookie cookiecutter cookiejar cookiesheet cookingapple
  cookingchocolate cookingpan cookingstove cookingutensil cookstove cookware cookyjar coolantsystem cooling
  coolingsystem coolingtower coonskin coonskincap cope copier coping copingsaw copper copperplate copperplateengraving
  copperware copra copy copybook copyholder copyright coquillanut coquille coquillessaintjacques coral coraldrops
  corallorhizamaculata corallorhizastriata corallorhizatrifida coralroot coranglais corbel corbelstep corbiestep cord
  cordage cordarone cordon cords corduroy corduroys corebit coredrill corememory corer corgard coriander corianderseed
  coricidin corker corkjacket corkscrew corn cornbeef cornbread corncake cornchamomile cornchip cornchowder corndab
  corndodger cornedbeef cornerpost cornet cornflake cornflower cornfloweraster cornfritter cornishpasty cornmarigold
  cornmayweed cornmeal cornmealmush cornmuffin cornpone cornpoppy cornpudding cornspeedwell cornsugar cornsyrup corntash
  coronal coronet corporatebond corrective corrida corrugatedboard corrugatedcardboard corrugatedfastener corrugatediron
  corsage corselet corset corslet cortland corydalis cos cosh coslettuce cosmea cosmetic cosmography cosmos cosmotron
  costmary costpluscontract costume cosy cot cote cottagecheese cottagepie cottagepink cotterpin cotton cottoncandy
  cottonflannel cottongin cottonrose cottonseed cottonweed cottrellprecipitator cotulacoronopifolia coudesystem
  coudetelescope coughdrop coulisse coulter coumadin coumaranut counterbore countercheck counterfeit counterirritant
  counterpane counterpart counterpoison countersink countersinkbit countertube coupler coupling coupon couponbond
  courgette coursecatalog coursecatalogue courtcard courtelle courtorder courtplaster couscous couverture covenant cover
  coverall coveredoption coverglass covering coveringletter coverlet coverletter coverplate coverslip coversong covert
  coverversion cowage cowbell cowberry cowboyboot cowboyhat cowcockle cowherb cowhide cowl cowling cowpea cowpendaisy
  cowsmilk cozy cpi cpu cpuboard crabapple crabapplejelly crabcocktail crablegs crablouis crabmeat crackcocaine
  crackedwheat crackedwheatbread cracker crackle cracklechina crackleware cramp crampiron crampon crampoon cranberry
  cranberryjuice cranberrysauce craniometer crankcall crankcase crankhandle crankletter crankshaft crape crappie
  crashhelmet crate cration cravat crawdad crawfish crayfish crayon crazyquilt cream creamcheese creamcups creamer
  creampitcher creampuff creamsauce creamsoda credential credentials creditorder creel creepfeed cremeanglais
  cremebrulee cremecaramel crepe crepemarocain crepepaper crepesuzette crescentroll crescentwrench cress cretonne crewet
  cricketball cricketbat cricketequipment cringle crinoline crisp crispheadlettuce crisscross cristal crixivan cro
  croaker crochethook crochetneedle crock crockery crocket crockpot croissant cromorne crookedstemmedaster
  crookesradiometer crookestube crookneck crooknecksquash croquetball croquetequipment croquetmallet croquette crossbar
  crossbeam crossbench crossbit crossbun crosscuthandsaw crosscutsaw crosse crosshatch crosshead crossjack crosspiece
  crossthwart crosstie crossword crosswordpuzzle croupiersrake crouton crowbar crown crownbeard crowndaisy crownjewel
  crownjewels crownlens crownroast crownsaw crownwork crowstep crt crtscreen crucible cruciferousvegetable crucifix
  crudites cruet cruetstand cruisecontrol cruller crumbcake crumhorn crumpet crupper cruse crusher crutch cryocautery
  cryometer cryoscope cryostat cryptograph crystal crystalcounter crystaldetector crystallite crystallization
  crystallizedfruit crystallizedginger crystalmicrophone crystaloscillator crystalpickup crystalrectifier crystalset
  crystalviolet cubansandwich cubeb cubitiere cuckingstool cuckooclock cuckooflower cucumber cud cudgel cudweed cueball
  cuestick cuff cufflink cuirass cuisse cuke culdoscope cullender culotte culturemedium cumin cuminseed cummerbund cup
  cupcake cupel cuphook cupidsdart cuppa cupper cuprimine curative curb curbbit curbroof curd cure cureall curet curette
  curfew curiosa curler curlingiron curlyendive currant curry currycomb currypowder currysauce cursor curtain
  curtainring cushaw cushion cushioning cusk cuspidation cuspidor custard custardapple cutaway cutawaydrawing
  cutawaymodel cutglass cutleavedconeflower cutlery cutoff cutoffsaw cutout cuttingboard cuttingimplement cuttingtool
  cyanocobalamin cyclamen cyclamenhederifolium cyclamenneopolitanum cyclamenpurpurascens cyclobenzaprine cyclopaedia
  cyclopedia cyclopropane cyclorama cycloserine cyclostyle cyclotron cyder cylinderblock cylinderhead cylinderlock
  cylinderpress cylindricallining cylix cyma cymarecta cymareversa cymatium cymbal cymbid cymbidium cymograph cypripedia
  cypripediumacaule cypripediumalbum cypripediumarietinum cypripediumcalceolus cypripediumcalifornicum
  cypripediumfasciculatum cypripediummontanum cypripediumparviflorum cypripediumreginae cyproheptadine cystolith
  cytophotometer cytotoxicdrug dacron dactylorhizafuchsii dado dadoplane dag daggerboard daguerreotype dahl dahlia
  dahliapinnata daily dainty dairyproduct daishiki daisy daisychain daisywheel daisywheelprinter damask damaskviolet
  damesviolet dampener damper damperblock damson damsonplum dandeliongreen dandleboard danish danishblue danishpastry
  dapple dapsone daricon darjeeling darkbread darkchocolate darkfieldmicroscope darkglasses darklantern darkmeat
  darningneedle dartthrower darvon dashboard dasheen dashiki dashpot dasymeter dat dataconverter datalink
  datamultiplexer dataprocessor datastoragemedium datebar datebread datenutbread datril davit davylamp daybook daypro
  dayreturn daytonax daytonaxe ddc ddi deadaxle deadbolt deadletter deadlight deadmail deafaid deathbell deathchair
  deathchamber deathknell deathmask deathseat deathwarrant debenture debenturebond debt decadron decaf
  decaffeinatedcoffee decal decalcomania decanter deck declinometer declomycin decoagulant decongestant decor decoration
  decree decreenisi deed deedbox deedpoll deepdishpie deerstalker defibrillator deflector dehydratedfood dehydratedfoods
  dehydroretinol delavirdine delayedaction delayline delft delicacy delicatessen delicatessenfood delicious delineation
  deliverable delmonicosteak delphinium delphiniumajacis deltasone demeclocyclinehydrochloride demerarasugar demerol
  demiglace demiglaze demijohn demitasse demodulation demodulator demulcent demulen dendranthemagrandifloruom dendrobium
  denier denim densimeter densitometer dentalappliance dentalfloss dentalimplant dentalplaque dentalplate dentifrice
  dentistsdrill denture deodorant deodourant depiction depilator depilatory depokene depositbox depressor depthfinder
  depthgage depthgauge derby derbyhat derivative derivativeinstrument dermatome desertboot designerdrug desipramine
  deskdictionary deskphone desktop desktopcomputer dessert dessertapple dessertplate dessertspoon desyrel detection
  detector detent detergent detonatingdevice detonatingfuse detonator device deviledegg devilsflax devilsfood devise
  devonshirecream dewar dewarflask dewberry dexamethasone dexamethasoneintensol dexone dhoti diabeta diabeticdiet
  diacetylmorphine diadem diagram dial dialectatlas dialogbox dialphone dialtelephone dialysismachine dialyzer diamante
  diamond diangusgratianopolitanus dianthusbarbatus dianthuscaryophyllus dianthuschinensis dianthusdeltoides
  dianthuslatifolius dianthusplumarius dianthussupurbus diapason diapasonstop diaper diaphone diaphoretic diaphragm
  diary diathermymachine diatomaceousearth diatomite diazoxide dibber dibble dibucaine dice dicebox dicecup dicer dickey
  dickeyseat dickie dickieseat dicky dickyseat diclofenacpotassium diclofenacsodium dicloxacillin dicoumarol dictaphone
  dictionary dictum dicumarol didanosine dideoxycytosine dideoxyinosine die diestock diet dietary dietarysupplement
  diethylether differential differentialanalyzer differentialgear diffractiongrating diffuser diffusingscreen
  diffusionpump diffusor diflunisal digest digester digitalanalogconverter digitalaudiotape digitalcamera digitalclock
  digitalcomputer digitaldisplay digitalplethysmograph digitalscanner digitaltoanalogconverter digitalvoltmeter
  digitalwatch digitiser digitizer dihydrostreptomycin dikabread dikanut dilantin dilater dilator dilaudid dildo dill
  dillpickle dillseed dillweed diltiazem dime dimebag dimenhydrinate dimetane dimetapp dimity dimmer dimple dimpledchad
  dinnerbell dinnerbucket dinnerdress dinnergown dinnerjacket dinnerpail dinnerplate dinnerservice dinnerset dinnerware
  diode diorama dipcircle diphenhydramine diphenylhydantoin diploma diplomaticpouch dipole dipoleantenna dipper dipstick
  dipswitch directionalantenna directionalmicrophone directionfinder directory dirndl disa disc discbrake discdrive
  dischargelamp discharrow discobiscuit discus disguise dish dishaerial dishantenna dishcloth dishpan dishrag dishtowel
  dishware dishwasherdetergent dishwashingdetergent dishwashingliquid disk diskbrake diskcache diskclutch diskcontroller
  diskdrive diskette diskharrow dispatchbox dispatchcase dispenser display displayadapter displayadaptor displayboard
  displaycase displaypanel dissentingopinion distaff distemper distributionagreement distributorcam distributorcap
  distributorhousing distributorpoint disulfiram ditchspade dittybag diuretic diureticdrug diuril divebrake
  diverginglens divestiture dividendwarrant dividivi divingbell divingboard divingdress divingsuit diviningrod divinity
  divinityfudge divinylether diwan dixie dixiecup dnachip doctorsbill docudrama document documentary documentaryfilm
  doeskin dogbiscuit dogcollar dogfennel dogfood doggiebag doggybag doghook dogiron dogstoothcheck dogtooth dogwrench
  doll dollar dolman dolmanjacket dolmansleeve dolmas dolobid dolophinehydrochloride dolphinfish dolphinstriker domino
  dongle donkeyboiler donkeyjacket donkeypump donut doodle doorbell doorjamb doorknocker doorlatch doorlock doornail
  doorplate doorpost doorsill doorstep doorstop doorstopper dopesheet dopplerradar dosage dose dosemeter dosimeter
  dossal dossel dotprinter doublebass doublebassoon doublebittedax doublebittedaxe doubleboiler doublebreastedjacket
  doublebreastedsuit doublecream doublecreme doubleeagle doublegloucester doublegold doubleknit doublemagnum doubler
  doublereed doublereedinstrument doublesaucepan doublet doubletree doubloon douche douchebag dough doughnut dovecote
  doverspowder dovetail dovetailjoint dovetailplane dowdy dowel dowelpin dowsingrod doxazosin doxepin
  doxepinhydrochloride doxorubicin doxycycline draft draftingboard draftinginstrument dragee dragnet dragonseye
  dragonsmouth drainbasket drainboard drainingboard dramamine drape drapery drawbar drawers drawing drawingboard
  drawingchalk drawingpaper drawingpin drawingstring drawknife drawnbutter drawshave drawstring drawstringbag dredge
  dredgingbucket dress dressblues dresshanger dresshat dressing dressingcase dressinggown dressingsack dressingsacque
  dressrack dressshirt dresssuit dressuniform dresswhites driedapricot driedfruit driedmilk drier driftnet drill
  drillbit drillingbit drillingplatform drillingrig drillpress drillrig drink drinkable drinkingchocolate drinkingglass
  drinkingvessel drinkingwater dripcoffee dripmat drippan drippingpan drippot drive driveline driverslicence
  driverslicense driveshaft drivingaxle drivingiron drivinglicence drivinglicense drivingwheel drixoral drogue
  droguechute drogueparachute dronabinol dronepipe dropbiscuit dropcloth dropcurtain dropearring dropforge drophammer
  dropkeel droppedegg dropper droppress dropscone drove drovechisel drug drugcocktail drum drumbrake drumhead
  drumprinter drumsander drumstick drupe drupelet drybattery drybulbthermometer drycell drycereal dryer dryfly drymilk
  drymop drymustard drypoint drywall dsl dubbing ducat duck duckingstool duckling duckpate duckpin ducksauce ducttape
  duds duff duffel duffelbag duffelcoat duffle dufflebag dufflecoat dulciana dulcimer dumbbell dumbwaiter dumpling
  dumplings dumpster dumpylevel duncecap duncescap dungaree dungenesscrab duplicate duplication duplicator durablegoods
  durablepress durables durian dustbag dustbin dustcloth dustcoat dustcover duster dustingpowder dustjacket dustmop
  dustpan dustrag dustsheet dustwrapper dustymiller dutchhoe dutchoven dutchprocessedcocoa duvet dvd dyerschamomile
  dynamometer dynapen eagle eardrop earflap earlap earmuff earningsreport earphone earpiece earplug earring earthenware
  earthenwarejar earthnut eartrumpet easel easterdaisy easteregg easylay eatable eatage eatingapple eatingutensil eats
  eburophytonaustinae eccehomo ecclescake ecclesiasticalattire ecclesiasticalrobe echelon echinus echocardiograph
  echoencephalograph echogram echosounder eclair ecrevisse ecstasy edam edda edecrin edgetool edible ediblebean
  ediblecorn ediblefruit ediblenut edibleseed edict edition edronax eel effigy egg eggandanchor egganddart eggandtongue
  eggcream eggcup eggdropsoup eggfruit eggnoodle eggplant eggroll eggs eggsbenedict eggtimer eggwhisk eggwhite eggyolk
  egis eiderdown eight eightball eightpence eightpennynail eightspot ejectionseat ejectorseat elastic elasticband
  elasticbandage elasticdevice elastoplast elavil elbowpad elderberry electricalcable electricalcircuit
  electricalcondenser electricalcontact electricalconverter electricaldevice electricaldistributor electricalfuse
  electricalrelay electricalshunt electricalswitch electricbattery electricbell electricbill electricblanket
  electriccell electricchair electriccircuit electricclock electriccord electricdischargelamp electricdrill electriceye
  electricfan electricguitar electrichammer electriclamp electriclight electriclightbulb electricmeter electricmixer
  electricmotor electricorgan electricpig electricrazor electricsander electricshaver electricswitch electricthermometer
  electrictoothbrush electrictypewriter electroacoustictransducer electrocardiograph electrode electrodynamometer
  electroencephalograph electrograph electrolytic electrolyticcapacitor electrolyticcell electrolyticcondenser
  electromagnet electromechanicaldevice electrometer electromyograph electronaccelerator electrongun electronicbalance
  electroniccomputer electronicconverter electronicdevice electronicequipment electronicimage electronicinstrument
  electronicorgan electronicscanner electronicstylus electronictransistor electronicvoltmeter electronlens
  electronmicroscope electronmultiplier electrontube electrophorus electroscope electrostaticgenerator
  electrostaticmachine electrostaticprecipitator electrostaticprinter eleganthabenaria elevator elixir elixophyllin
  elknut elspar elver embellishment emblem embrocation embroideryneedle emerald emergency emergencybrake emerywheel
  emeside emesisbasin emetic emetrol emitter emmental emmentaler emmenthal emmenthaler emollient empirin
  employmentagreement employmentcontract empty emulsion emycin enablingact enablingclause enactment enalapril enamel
  enamelware enbrel encainide encaustic encephalogram enchilada enchiridion encrustation encycliacitrina
  encycliatampensis encycliavenosa encyclical encyclicalletter encyclopaedia encyclopedia endive endoscope endproduct
  enfeoffment enflurane engagementring engineblock enginery englishdaisy englishhorn englishmuffin englishsaddle
  englishsole englishwalnut engraving enjoining enjoinment enkaid enlarger enovid ensilage entanglement
  entericcoatedaspirin enterolith entrecote entree entremets entrenchingtool envelope eolith epaulet epaulette epauliere
  epergne ephedrine ephemeris epi epicyclicgear epicyclictrain epidendron epidendrumtampense epidendrumvenosum
  epidiascope epilatingwax epilator epipactisgigantea epipactishelleborine episciadianthiflora epistle eprom epsomsalts
  equalareaprojection equaliser equalizer equatorial equipage equipment eraser erectingprism ergocalciferol ergometer
  erlenmeyerflask erysimumallionii erysimumarkansanum erysimumasperum erysimumcheiri erythrocin erythromycin escallop
  escapecock escapement escapevalve escapewheel escargot escarole eschscholtziacalifornica escrow escutcheon esidrix
  esmolol esophagoscope espadrille espagnole espresso espressomaker estimate estimation estradiolpatch estragon
  estrogenantagonist etamin etamine etanercept etching ethacrynicacid ethernetcable ethicaldrug ethocaine ethosuximide
  ethoxyethane ethrane ethril ethylaminobenzoate ethylchloride ethylenetetrachloride ethylether etna etodolac etoncollar
  etonjacket etui etymologicaldictionary eudiometer eupatoriumcoelestinum euphonium euphoriant europeanblueberry
  europeanlobster europeansmelt evaporatedmilk evaporativecooler evaporometer eveningbag eveningclothes eveningdress
  eveninggown eveninglychnis eveningshirt eveningwear everlasting everlastingflower ewer excitant excuse exercisebike
  exercisedevice exerciser exercisingweight exercycle exhaustfan exhausthood exhaustvalve expansionbit expansionbolt
  expansivebit expectorant expenseaccount explorersgentian explosivedevice exposuremeter extensioncord extensionphone
  externaldrive externalstorage extinguisher extractor eyebath eyebrowpencil eyecup eyedropper eyeglass eyeglasses
  eyelet eyeliner eyelotion eyemask eyepatch eyepiece eyeshadow eyespot eyewash fabric facecard facecream faceguard
  facemask facepack faceplate facepowder facesoap facetowel faceveil facialtissue facing facingpages facsimile
  facsimilemachine factorywhistle facula faddiet fae fagend fahrenheitthermometer faience faille failsafe fairlead
  fairtradeact fairylight fairyslipper fake fakebook falafel falderol fallal fallboard falseface falsefruit falsehair
  falsereturn falseteeth falsie famotidine fan fanblade fancydress fanion fanletter fannyadams fannypack fantracery
  farce farfalle farina farmbill farmcheese farmerscalendar farmerscheese farmmachine farthing fascia fastening fastfood
  fastnacht fastreactor fatback fathometer fatigues fatsolublevitamin fatwah faucet fauld favabean fax featherbed
  featherboa feature featurefilm febrifuge fedelline fedora feed feedbackcircuit feedbackloop feedbag feedbunk feedgrain
  feedingbottle feijoa felafel feldene feliciaamelloides feliciabergeriana fell felledseam felloe felly felt felthat
  felttip felttippedpen felttippen felwort fencerail fencersmask fencingmask fencingstick fennel fennelflower fennelseed
  fenoprofen fenoprofencalcium fenorchid fenorchis fentanyl fenugreek fenugreekseed feosol fergon ferriswheel ferrule
  fertilitydrug ferule fess fesse festoon festoonery fet fetalmonitor fetoscope fetter fettuccine fettuccinealfredo
  fettuccini fez fiat fiber fiberboard fiberscope fibreboard fibrousrootedbegonia fichu fiddle fiddleneck fiddlestick
  fieldchamomile fieldcoil fieldeffecttransistor fieldemissionmicroscope fieldglass fieldglasses fieldguide fieldlens
  fieldmagnet fieldmarigold fieldpea fieldpoppy fieldration fieldscabious fieldsoybean fieldspeedwell fieldwinding
  fierifacias fife fifthwheel fiftycentpiece figleaf figmarigold figuredfabricloom figureeight figureloom figureskate
  figurine filago filagogermanica filagree filature filbert filefolder fileserver filet filetmignon filigree fillagree
  fillet filling film filmadvance filmclip filmnoir filmprojector filter filterbed filterpaper filtertip fin finalcut
  finalinjunction financialstatement finery finesherbes finetoothcomb finetoothedcomb finger fingerboard fingerbowl
  fingercymbals fingerfood fingerpaint fingerplate fingerstall finial finishcoat finishingcoat finkeel finnan
  finnanhaddie finnanhaddock finocchio fippleflute fipplepipe firealarm firebell firebrick firedog fireextinguisher
  fireguard firehook fireiron firemansax firemansaxe firepink firescreen firetongs firingmechanism firingpin firkin
  firmerchisel firmomelet firstaidkit firstbase firstgear fisa fish fishball fishcake fishchowder fishermansbend
  fishermansknot fishermanslure fisheyelens fishfinger fishgig fishglue fishhook fishinggear fishinglicence
  fishinglicense fishingline fishingnet fishingpermit fishingpole fishingrig fishingrod fishingtackle fishjoint
  fishknife fishloaf fishlure fishmeal fishmousse fishnet fishpaste fishplate fishslice fishsteak fishstew fishstick
  fishtailbit fitting five fivefloweredgentian fiveiron fivepence fivespot fixative fixedcombinationdrug fixeddisk
  fixedstorage fixing fixings fizgig fizz flag flagellum flageolet flagon flagpole flagstaff flagyl flail flambeau
  flametokay flamingpoppy flan flanderspoppy flank flanksteak flannel flannelcake flannelette flap flapcake flapjack
  flaps flashbulb flashcamera flashgun flashing flashlamp flashlight flashlightbattery flashmemory flask flat
  flatbedpress flatbone flatbread flatbrod flatcap flatcoat flatfile flatfish flatiron flatknot flats flatsolid flattire
  flatware flatwash flatwork flavorer flavoring flavourer flavouring flaxedil flaxseed flecainide fleck fleece
  fleetstreet fleurdelis fleurdelys flexeril flexiblejoint flexiblesigmoidoscope flick flickknife flightindicator
  flightsimulator flimsy flipflop flipper flitch floatingmine floatingpolicy flood floodgate floodlamp floodlight
  floorboard floorjoist floorplan floppy floppydisk floralarrangement florencefennel florestscineraria florilegium
  floristschrysanthemum floss flotationdevice flounce flounder flour flourbin flourish flourmill flower
  flowerarrangement flowerchain flowerpot floxuridine fluegelhorn fluepipe fluestop fluffyomelet flugelhorn fluiddrive
  fluidflywheel flummery flunitrazepan fluorescentlamp fluoroscope fluorouracil fluoxetine fluoxetinehydrocholoride
  flurbiprofen flute fluteglass fluvastatin fluxapplicator fluxmeter fly flyingjib flyleaf flyorchid flypaper flyrod
  flysheet flyswat flyswatter flytrap flywheel fob foetalmonitor foetoscope foghorn foglamp foiegras foil folacin folate
  folder folderal foldingsaw foldout foliage foliation folicacid folio followup fondant fondu fondue font food foodcache
  foodcolor foodcoloring foodcolour foodcolouring foodelevator foodgrain foodhamper foodprocessor foodproduct foodstuff
  foodturner foolscap footage football footballhelmet footballtee footbath footboard footbrake footgear foothold footing
  footlever footlights footlocker footpedal footrule footwear forage forcemeat forceps forcepump fordhooks
  foreandaftsail foreandafttopsail foreground foreignbill foreigndraft foremast foremilk foreplane forequarter foresail
  foreshank forestay foretopmast foretopsail forgery fork formal formalwear formletter formulary fortaz fortepiano
  fortunecookie fosamax foucaultpendulum foulard foulweathergear foundationgarment foundryproof fountainhead fountainpen
  four fourinhand fouroclock fourpence fourpennynail fourspot fourtailedbandage fowl foxgrape foxtailorchid fpd fradicin
  fragrantorchid frail fraise framebuffer franchise frangipane frankfurter frankfurterbun frankingmachine frappe freckle
  freepress freereed freereedinstrument freestone freeweight freewheel freightelevator frenchbean frenchbread
  frenchdressing frenchendive frenchfriedpotatoes frenchfries frenchfritter frenchhoneysuckle frenchhorn frenchloaf
  frenchmarigold frenchomelet frenchpancake frenchpastry frenchpolish frenchroof frenchsorrel frenchtelephone
  frenchtoast freshbean freshfood freshfoods freshwaterbass freshwaterbream freshwaterfish fresnellens fret fretsaw
  fricandeau fricassee frictionclutch frictionmatch frictiontape friedcake friedegg friedrice frier fries frieze frijole
  frijolesrefritos frill fringedgentian fringedorchid fringedorchis fringedpink frisbee frittata fritter fritterbatter
  frock frockcoat frog froglegs frogorchid frontal frontbench frontlet frontprojector frontstall frosting frostweed
  frozencustard frozendessert frozenfood frozenfoods frozenpudding frozenyogurt fruit fruitbar fruitcocktail
  fruitcompote fruitcrush fruitcustard fruitdrink fruitjuice fruitlet fruitmachine fruitsalad frumenty frybread fryer
  fryingpan frypan fudge fudgesauce fuelairexplosive fuelcell fuelfilter fuelgauge fuelindicator fuelpod fuelsystem fugu
  fulcrum fulldress fulldressuniform fullpage fullskirt fullwaverectifier fulvicin fundamentallaw funnel fur furbelow
  furcoat furhat furnacelining furnishing furosemide furpiece fusain fuse fusee fuseedrive fusionreactor fustian futon
  futtockshroud futurescontract fuze fuzee gabapentin gabardine gaberdine gableroof gad gaddi gadget gadgetry gaff
  gaffheadedsail gaffsail gafftopsail gag gaglaw gagorder gaiter galantine galileantelescope gallamine galleyproof
  gallous gallows gallowstree gallstone gallus galosh galvanicbattery galvaniccell galvanicpile galvanometer gamba
  gamblingcontract gambrel gambrelroof gamebag gameequipment gamelicense gamingcard gammahydroxybutyrate gammainterferon
  gammon gamp gangsaw gantanol gantlet gantrisin garambulla garamycin garb garbage garbagecan garbagedisposal garbanzo
  gardencress gardenersdelight gardenheliotrope gardenpea gardenpink gardenrake gardenspade gardentool gardentrowel
  gardentruck gargoyle garibaldi garland garlic garlicbread garlicbutter garlicchive garlicclove garlicpress garlicsalt
  garlicsauce garment garmentbag garnish garnishment garotte garrisoncap garrote garrotte garter garterbelt gasbracket
  gasburner gaschamber gascooker gascooledreactor gasdischargelamp gasdischargetube gasfixture gasgage gasgauge
  gashelmet gasholder gasjet gasket gaslamp gasmaser gasmask gasmeter gasolinebomb gasolinegage gasolinegauge
  gasolinepump gasolinetank gasometer gaspedal gaspump gasrange gasring gasstove gastank gasthermometer gastroscope
  gateau gatefold gatepost gatheredskirt gaud gauffer gaufferingiron gauge gauntlet gaussmeter gauze gauzebandage gavel
  gazania gazaniarigens gazette gazpacho gear gearbox gearcase gearedwheel gearing gearlever gearmechanism gearset
  gearshift gearstick geartrain gearwheel gefiltefish geigercounter geigermullercounter geigermullertube geigertube gel
  gelatin gelatindessert gemclip gemfibrozil gemonil genechip generalanaesthetic generalanesthetic generator genericdrug
  genevagown genip genipap genipapfruit genoise gentamicin gentian gentianaacaulis gentianaandrewsii gentianacalycosa
  gentianaclausa gentianacrinita gentianadetonsa gentianaholopetala gentianalutea gentianapneumonanthe gentianaprocera
  gentianaquinquefolia gentianasaponaria gentianathermalis gentianavillosa gentianella gentianellaamarella
  gentianellaquinquefolia gentianopsidprocera gentianopsiscrinita gentianopsisdetonsa gentianopsisholopetala
  gentianopsisthermalis gentianviolet geodesicdome georgette gerardia gerberajamesonii germanderspeedwell germanpancake
  geta getup gewgaw ghb ghee gherkin ghillie gianthelleborine giantsunflower gibbet giblet giblets giftwrap giftwrapping
  gigot gilding gillnet gillyflower gilt gimbal gimcrack gimcrackery ginger gingerale gingerbeer gingerbread
  gingerbreadman gingernut gingerpop gingerroot gingersnap gingham girandola girandole girasol girder girdle giro
  girocheque girth gismo gittern gizmo glacialboulder gladstone gladstonebag glass glasses glassescase glasseye
  glassware glasswool glasswork glauciumflavum glaze glengarry glipizide globe globeamaranth globeartichoke globepepper
  glockenspiel gloss glossary glossy glove glovedoll glovepuppet glowlamp glowtube glucophage glucotrol glue glutenbread
  glutenfreediet glyburide glyceryltrinitrate gnaphaliumsylvaticum gnocchi gnomon goabean goad goal goalpost goapowder
  goatcheese goatsmilk gobbet goblet gofferingiron gogglebox goggles goldbraid goldenbuttons goldencalf goldencalla
  goldencrownbeard goldencup goldendelicious goldeneverlasting goldenglow goldenironweed goldenmarguerite goldensyrup
  goldfoil goldilocks goldilocksaster goldleaf goldplate golem golfbag golfball golfcap golfclub golfclubhead
  golfequipment golfglove golftee golliwog golliwogg golosh gomphrenaglobosa gong goniometer goober gooberpea goody goop
  goose gooseberry gooseliver gordianknot gore gorgerin gorget gorgonzola gossamer gouache gouda goudacheese gouge
  goulash gourd governmentbond governmentsecurity gown grab grabbag grabbar gracecup graduatedcylinder graffiti graffito
  graham grahambread grahamcracker grahamflour grain gramicidin gramophone grancasa grand grandfatherclock grandpiano
  graniteware grannyknot grannysbonnets grannysmith granola granolabar granulatedsugar grape grapefruit grapefruitjuice
  grapefruitpeel grapejelly grapejuice grapeleafbegonia graphic graphpaper grapnel grapnelanchor grapple grapplinghook
  grapplingiron grasspink grassskirt gratedcheese grater gravelweed gravenimage graver gravimeter gravingtool
  gravitymeter gravure gravy gravyboat gravyholder gray graymullet graysole greasegun greasepaint greaseproofpaper
  greatcoat greatercelandine greatseal greave greekcross greekfret greekkey greenbean greencorn greengage greengageplum
  greengoods greengroceries greengrocery greenhood greenmayonnaise greenolive greenonion greenpaper greenpea greenpepper
  greens greensalad greensoap greensoybean greentea gregoriantelescope grenadine greymullet greysole grid griddle
  griddlecake gridiron grillwork grimesgolden grimoire grinder grindingwheel grindorgan grindstone grip gripsack
  grisaille griseofulvin grissino grist gristmill grits grizzle groat groats grocerybag grogram groinedvault grommet
  groover grosgrain groundbait groundbeef groundcable groundcloth groundemplacedmine groundnut groundplan groundsheet
  groundtackle grouper grouse grub gruel grugrunut grummet gruyere gstring gsuit guacamole guanabana guanabenz
  guarnerius guava gudgeonpin guidebook guiderope guilloche guillotine guimpe guinea guineahen guitar guitarpick gulyas
  gum gumball gumbo gumboot gumdrop gumshield guncase gunlock gunny gunnysack gunpendulum gunsight gunstock guntrigger
  gusset gussetplate gut gutterpress guycable guyrope guywire gymmat gymnadeniaconopsea gymnadeniaodoratissima
  gymnasticapparatus gymnastichorse gymshoe gymslip gymsuit gypsophilapaniculata gypsumboard gypsyweed gyro gyrocompass
  gyrohorizon gyroscope gyrostabiliser gyrostabilizer haart habeascorpus habenariaalbiflora habenariabifolia
  habenariachlorantha habenariadilatata habenariaelegans habenariafimbriata habenariagreenei habenariahookeri
  habenarialacera habenarialeucophaea habenarianivea habenariaorbiculata habenariaperamoena habenariapsycodes
  habenariaunalascensis habergeon habiliment habit hachure hackamore hackberry hacksaw haddock haematinic haematocrit
  haemostat hagberry haggis haick haik hairbrush haircloth haircurler hairdressing hairdrier hairdryer hairgel
  hairgrease hairgrip hairmousse hairnet hairoil hairpiece hairpin hairshirt hairslide hairspace hairspray hairspring
  hairtonic hairtrigger hake hakenkreuz halal halfandhalf halfandhalfdressing halfbinding halfboot halfcrown halfdollar
  halfeagle halfhatchet halfhitch halflength halfmask halfpage halfpenny halfslip halftitle halftone halftoneengraving
  halibut hallah halliard hallucinogen hallucinogenicdrug halothane halter halyard ham hamburger hamburgerbun
  hamburgerroll hamburgersteak hame hamhock hammer hammondorgan hamper hamsandwich handax handaxe handbag handball
  handbasin handbasket handbell handblower handbook handbrake handcalculator handcheese handcraft handcream handcuff
  handdrill handglass handheldcomputer handhelddrill handheldmicrocomputer handicraft handiwork handkerchief handlebar
  handline handlock handloom handlotion handluggage handmedown handmirror handmower handorgan handpump handpuppet
  handrest handsaw handset handshovel handspike handstamp handthrottle handtool handtowel handwear handwheel handwork
  hanging hangingchad hangmanshalter hangmansrope hankey hankie hanky hapenny hardback hardbake hardboiledegg hardcandy
  hardcookedegg hardcover harddisc harddisk harddrive harddrug hardroe hardroll hardsauce hardshellclam hardtack hare
  haricot haricotsverts haricotvert harmonica harmonium harness harp harpoon harpoonline harpoonlog harpsichord
  harristweed harrow hash haslet hasp hastypudding hat hatband hatbox hatch hatchel hatching hatpin hauberk hautbois
  hautboy havelock haversack hawaiianguitar hawk hawser hawserbend hay haybale hayconditioner hayfork haymaker haywire
  hazelnut hdtv headachepowder headband headboard headcabbage headcheese headcovering headdress header headfast
  headgasket headgate headgear headlamp headlight headphone headpiece headpin headrest headrestraint headsail headscarf
  headset headshot headstall headstock healingherb healthfood hearingaid heartcherry heartleavedaster heartlungmachine
  heartmonitor heartvalve heatexchanger heathaster heatpump heatshield heatsink heaume heaver heavycream heckelphone
  heckle hectograph hedgepink hedgetrimmer helianthus helianthusangustifolius helianthusannuus helianthusgiganteus
  helianthuslaetiflorus helianthusmaximilianii helianthuspetiolaris helianthustuberosus helichrysumbracteatum
  helichrysumsecundiflorum helicon heliograph heliometer heliophila heliotype helipterummanglesii helldust helleborine
  helm helmet helmetflower helmetorchid helminthic hematinic hematocrit hemodialyzer hemostat hemp hempennecktie hen
  henroost heparin hepatoflavin heraldicbearing heraldry herb herbaimpia herbal herbalmedicine herbaltea herbtea heroin
  herosandwich herring herringbone herringbonepattern herringsalad herscheliantelescope hersheybar hesperismatronalis
  hessian hessianboot heterodyneoscillator heterodynereceiver hexachlorophene hexadrol hexalectrisspicata
  hexalectriswarnockii hexnut hickorynut highballglass highbar highboard highdefinitiontelevision highgear highhat
  highhatcymbal highlighter highpassfilter highproteindiet highvitamindiet highwarploom highwire highyieldbond hijab
  himantoglossumhircinum hindquarter hindshank hinge hingejoint hingingpost hipbath hipboot hipflask hippad hippedroof
  hippocket hiproof histamineblocker hitchingbar hitchingpost hitchrack hive hnd hoagie hoagy hob hobble hobbleskirt
  hobby hobbyhorse hobnail hockeypuck hockeyskate hockeystick hod hodometer hodoscope hoe hoecake hogplum hogshead
  hoisinsauce hoist holdall holder holdfast holdingdevice holecard hollandaise hollerithcard holloware hollowware
  hologram holograph holster holyoil homburg homeappliance homebase homecomputer homefriedpotatoes homefries homemovie
  homeplate homespun homesteadlaw homingdevice hominy hominygrits hommos homogenizedmilk homolosineprojection honey
  honeybun honeycake honeycombtripe honeycrisp honeydew honeydewmelon honeyoil honeysuckle hoodedcloak hoodedcoat
  hoodlatch hoodornament hook hookersorchid hookspanner hookup hookwrench hoopskirt hooter hopechest hopper hoppicker
  hoppole hopsack hopsacking horehound horizontalbar horizontalsection horizontalstabiliser horizontalstabilizer
  horizontaltail horn hornbook hornbutton hornedpoppy hornpipe hornpoppy horologe horoscope horsdoeuvre horse horsebean
  horseblanket horsechestnut horsecloth horseflesh horsehair horsehairwig horsemeat horseopera horseradish
  horseradishsauce horseshoe horsethistle horsewhip hortensia hose hosiery hotbox hotcake hotcereal hotchocolate
  hotchpotch hotdogbun hotelbill hotfudgesauce hotline hotpad hotpants hotpepper hotplate hotpot hotsauce hotseat hottub
  hotwaterbag hotwaterbottle houdah hoummos houndstoothcheck hourglass hourhand housecoat householdappliance houselights
  houseorgan housepaint housetop howdah huarache huaraches hubbardsquash hubcap huck huckaback huckleberry hugdrug
  hugmetight huitre hulahoop humanoid humeralveil hummingtop hummus humous humus hungariangoulash hungariansauce
  hunnemaniafumariifolia hunterschicken hunterssauce huntingcrop huntingknife huntinglicence huntinglicense
  huntingpermit huntingwatch hurdygurdy hurricanelamp hurricanelantern hushpuppy husktomato hybridpetunia hydantoin
  hydralazine hydraulicbrake hydraulicbrakes hydraulicpress hydraulicpump hydraulicram hydraulicsystem
  hydraulictransmission hydrochlorothiazide hydrodiuril hydroflumethiazide hydrofoil hydromel hydrometer hydromorphone
  hydromorphonehydrochloride hydroxychloroquine hydroxytetracycline hygrodeik hygrometer hygroscope hygroton hymnal
  hymnary hymnbook hypercoaster hyperstat hypnotic hypo hypodermic hypodermicneedle hypodermicsyringe hypsometer hyson
  hyssop hysterosalpingogram hytrin ibeam ibuprofen icaco ice iceax iceaxe icebag iceberg iceberglettuce iceboxcake
  icecoffee icecream icecreamcake icecreamcone icecreamsundae icecube icedcoffee icedtea icedteaspoon icelandpoppy
  icelolly icemaker icemilk icepack icepick iceplant iceskate icetea icetongs icetray icewater icicleplant icing
  icingsugar icon iconography iconoscope identikit identikitpicture idiotbox idlepulley idlerpulley idlewheel idol ied
  igniter ignition ignitioncoil ignitioninterlock ignitionkey ignitionlock ignitionswitch ignitionsystem ignitor ikon
  ilama ilosone image imageorthicon imagescanner imavate imbrication imipramine imitation imitationleather immortelle
  immovablebandage immunosuppressant immunosuppressive immunosuppressivedrug immunosuppressor impactprinter impeachment
  impeller imperial imperialdecree implant implement impraminehydrochloride imuran inbasket incandescentlamp
  incentiveoption incline inclinedplane inclinometer inclosure incomestatement incrustation incubator indapamide indent
  indenture inderal indexregister indianclub indiancrocus indianmeal indianmustard indianpotato indianrelish indianrice
  indiapaper indicator indicatorlamp indictment indinavir indocin indomethacin inductance inductionaccelerator
  inductioncoil inductor inflatablecushion inflater inflator infliximab informationreturn infotainment ingesta ingot
  ingredient inh inhalant inhalation inhalationanaesthetic inhalationanesthetic inhalator inhaler injector injunction
  inkbottle inkeraser inkingpad inkjetprinter inkle inkpad inkpot inkstand inkwell inlandbill inlay inlineskate inocor
  inositol inputdevice inset insidecaliper inspiration instantcoffee instep instillator instructionbook
  instructionmanual instructions instrument instrumentality instrumentation instrumentpanel insulatingtape insurance
  insurancepolicy intakevalve integratedcircuit integrator intercomspeaker interdict interdiction interferometer
  interferon interiordecoration interleaf interlock interlocutoryinjunction intermixture internaldrive internetsite
  interrupter intimateapparel intraocularlens intrauterinedevice intravenousanesthetic intravenouspyelogram intray
  inverter investmentletter invirase invitation invite invoice iodine iodoform iol ionizationchamber ionizationtube
  ionpump ipecac ipratropiumbromide iproclozide iris irisdiaphragm irishburgoo irishcoffee irishpotato irishstew iron
  ironboot ironcollar ironheel ironing ironingboard ironlung ironmaiden ironputty irons ironware ironwork
  islanddispenser isobutylnitrite isocarboxazid isoflurane isoniazid isoproterenol isoptin isordil isosorbide issue
  isuprel italianbread italiandressing italianrice italiansandwich itinerary iud ivorynut ivp izar jabot jaboticaba
  jackboot jacket jacketcrown jacketpotato jackfruit jackhammer jackinthebox jackknife jacklight jackolantern jackplane
  jackscrew jackstones jaconet jacquard jacquardloom jaffaorange jag jak jalapeno jalapenopepper jam jamaicaapple
  jamaicashorts jamb jambalaya jambeau jambon jamjar jammer jammies jampot japan japanesecrab japanesepink japaneseplum
  jar jarvikheart java jaw jawbreaker jean jellaba jello jelly jellybean jellydoughnut jellyegg jellyroll jemmy
  jerkedmeat jerkin jerky jeroboam jersey jerusalemartichoke jerusalemcross jewel jewelcasket jeweledheaddress
  jewelersglass jewelersloupe jewelledheaddress jewellery jewelorchid jewelry jewishrye jewsharp jib jibboom jig jigger
  jiggermast jigsaw jigsawpuzzle jimcrow jimmies jimmy joborientedterminal jobstears jockeycap jockeyshorts jockstrap
  jodhpur jodhpurboot jodhpurbreeches jodhpurs jodhpurshoe joggle johnnycake joinery jointer jointerplane jointhinge
  jointingplane jointresolution jointreturn joist jollyroger jonathan jook jordanalmond jorum joss jotter journal
  journalbearing journalbox journalism journeycake joystick judgement judgesrobe judicialseparation judicialwrit jug
  juggernaut juice juicereamer jujube jukebox julienne juliennevegetable jumbal jumble jumpercable jumperlead
  jumpingbean jumpingjack jumpingorchid jumpingseed jumprope jumpseat jumpsuit junctionbarrier junctionrectifier
  junctiontransistor juneberry juniperberries juniperberry junkbond junket junkfood jurymast kabob kaffiyeh kafocin
  kaftan kaiapple kail kaiserroll kakemono kalansuwa kale kaleidoscope kalpac kameez kanamycin kantrex kanzu kaopectate
  karabiner kasha kat katharometer kavrin kazoo kebab kedgeree keel keelson keflex keflin keftab keg kemadrin
  kentuckywonder kepi keratoscope kerchief kern kernel kerosenelamp kerosinelamp kerrcell ketalar ketamine
  ketaminehydrochloride ketchup ketchupbottle ketembilla ketoprofen ketorolac ketorolactromethamine kettle kettledrum
  key keyboard keyboardbuffer keyboardinstrument keyfruit keyholesaw keylime keypad keypattern keyring khaddar khadi
  khaki khakis khat khimar kibble kickshaw kicksorter kickstand kickstart kickstarter kidglove kidneybean kidneybegonia
  kidneypie kidneystone kieselguhr kilt kimono kinescope kinetoscope kingbegonia kingbolt kingcrab kingfish
  kingfisherdaisy kingpost kingsalmon kipper kipperedherring kipperedsalmon kippsapparatus kirtle kishke kiss kit
  kitambilla kitbag kitchenappliance kitchenmatch kitchenrange kitchenstove kitchenutensil kitchenware kite kitembilla
  kiwi kiwifruit klavier klaxon kleenex klieglight klystron knackwurst knapsack knee kneebrace kneebreeches kneehi
  kneehigh kneepad kneepants kneepiece knickerbockers knickers knife knifeblade knish knit knittingmachine
  knittingneedle knitwear knobkerrie knobkerry knockoff knockwurst knot knout knucklejoint kohl kohlrabi kolanut kosher
  kotex koto kraft kraftpaper kration krummhorn kumquat kundtstube kurta kylix kymograph labcoat labetalol
  labetalolhydrochloride labialpipe laboragreement laboratorycoat laborcontract lace laceflowervine lacework lacquer
  lacquerware lacrosseball lactoflavin lactucascariola lactucaserriola lacuna ladiesslipper ladiestresses ladle
  ladyfinger ladyslipper ladysslipper ladystresses laelia lagbolt lagerphone lagscrew laidpaper lakeherring laketrout
  lally lallycolumn lambchop lambcurry lambrequin lambroast lambsquarter lamella lamivudine lamp lamphouse lamphousing
  lamppost lampshade landingflap landingnet landline landmine langouste langoustine laniard lanolin lansa lansat lanseh
  lanset lantern lanternpinion lanternslide lanternwheel lanyard lap laparoscope lapcovering lapel lapjoint lappet
  lapping laptop laptopcomputer larder largeleavedaster largemouthbass lariat larium larkspur larotid laryngoscope
  lasagna lasagne laser laserprinter lash lashing lasix lasso lastex lastword latch latchet latchkey latchstring lateen
  lateensail latex latexpaint lathe lathee lathi latincross latke latte laudanum laughinggas laughtrack laundry
  laundrybasket laundrydetergent laurel laurelwreath lavabo lavalava lavalier lavaliere lavalliere laver law lawnmower
  lawntool laxative layercake layette layfigure layiaplatyglossa lazysusan lcd leadacidaccumulator leadacidbattery
  leadin leading leadingrein leadline leadpencil leaf leafbeet leaflet leaflettuce leafmustard leafspring leafyvegetable
  leanto learnersdictionary learnerspermit lease leash leatherette leathersoap leatherstrip leatherwork leclanchecell
  led ledercillinvk lederhosen ledger ledgerboard ledgerpaper leechee leek leflunomide leftovers leg legalbrief
  legaldocument legalinstrument legalopinion legalseparation legcovering legging leghorn leging legislativeact lego
  legoset legume lei leidenjar leister leisurewear lekvar lemon lemonade lemonademix lemonbalm lemonbutter lemoncheese
  lemoncurd lemondrop lemonextract lemonjuice lemonoil lemonpeel lemonsole lenitive lens lenscap lenscover lense
  lensimplant lenssystem lentigo lentil lentilsoup leotard leotards lescol lessercelandine lessercentaury
  lessertwayblade lethaldose letter letterbond letterbox lettercase letterhead letteropener letterpaper lettersecurity
  letterspatent letterstestamentary letterstock lettuce leucanthemumlacustre leucanthemummaximum leucanthemumsuperbum
  leucanthemumvulgare leukeran levallorphan lever leverlock leverscale levis levitra lexicon leydenjar libertycap
  libertychit librarypaste licence license licenseplate licensingagreement lichee lichi licorice licoricestick lid lidar
  lidocaine liebigcondenser liederkranz liedetector lifebelt lifebuoy lifejacket lifeline lifemask lifepreserver
  lifering lifesaver lifesupport lifesupportsystem lifevest liftingdevice liftpump ligament ligature light lightballast
  lightbread lightbulb lightcircuit lightcream lightdiet lightemittingdiode lighter lightfilter lighting lightingcircuit
  lightmeter lightmicroscope lightningarrester lightningconductor lightpen lightsource likeness lilo limabean limburger
  lime limeade limejuice limelight limitededition limiter limning limpa limpet linac linariacanadensis linariavulgaris
  linchpin lincocin lincomycin lindheimeratexana linearaccelerator lineatatimeprinter lineblock linecut linedrawing
  lineengraving linen linenpaper lineprinter liner lingcod lingerie lingonberry linguica linguine linguini
  linguisticatlas liniment lining link linkattachedstation linkattachedterminal linktrainer linkup linocut
  linoleumcutter linoleumknife linosyrisvulgaris linotype linotypemachine linseed linseywoolsey linstock lint lintel
  lionjawforceps liparis liparisloeselii lipbalm lipgloss lipidloweringmedication lipidloweringmedicine lipitor
  lipohepin liprouge lipstick liquaemin liqueurglass liquiddetergent liquiddiet liquidecstasy liquidiser liquidizer
  liquidpred liquidsoap liquorice liquorlicence liquorlicense lisinopril lisle lislethread listedsecurity lister
  listeraconvallarioides listeracordata listeraovata listerplough listerplow litchee litchi litchinut literaryreview
  lithiawater lithograph lithographmachine lithophragmaaffine lithophragmaaffinis litmuspaper litterbasket litterbin
  littledictionary littlehand littleneck littleneckclam liveaxle liver liverpudding liversausage liverspot liverwurst
  livery livingwill lizardorchid loadstone loaf loafsugar loblolly lobscouse lobscuse lobster lobsterbutter
  lobsternewburg lobsterpot lobsterstew lobstertail lobstertart lobsterthermidor lobulariamaritima localanaesthetic
  localanesthetic localcall localoscillator lochaberax lock lockbox locket lockingpliers locknut lockring lockupoption
  lockwasher locustbean locustpod lodestone lodine loestrin loganberry logicelement logicgate logline loin loincloth
  lollipop lolly loment lomotil lomustine lonasannua lonasinodora longanberry longbeard longcaseclock longdistance
  longdistancecall longhandledspade longheadedthimbleweed longhorse longiron longjohns longneckclam longpants longpillow
  longplane longroot longshot longsleeve longtrousers longunderwear longyi loniten lookingglass loom loop loopknot
  looseleaflettuce lopid lopper lopressor loquat lorenzodressing lorfan lorgnette lorrainecross lota lotion loudhailer
  loudpedal loudspeaker loudspeakersystem louisdor loungesuit loungewear loungingjacket loungingpajama loungingpyjama
  loungingrobe loupe lovage lovastatin loveinamist loveknot loveletter lovephilter lovephiltre lovepotion loversknot
  lovingcup lowbushcranberry lowcaloriediet lowercannon lowfatdiet lowfatmilk lowgear lowpassfilter lowsaltdiet
  lowsodiumdiet lowwarploom lox lozal lozenge lp lplate lucifer lug luggage lugsail lugwrench lumber lumberjacket
  lumbermanssaw lumpsugar luncheonmeat luncheonvoucher lunchmeat lungi lungyi lunula lure lusterware lute lutefisk
  lutfisk lychee lychinschalcedonica lychinsfloscuculi lychnis lychnisalba lychniscoronaria lychnisdioica
  lychnisfloscuculi lyehominy lymphangiogram lynchpin lyonnaisesauce lypressin lyre mac macadamianut macaronisalad
  macaroon macedoine machine machinebolt machinery machinescrew machinetool machinistsvise machmeter macintosh mack
  mackerel mackinaw mackinawblanket mackinawcoat mackintosh mackle macleayacordata macoun macrame macrobioticdiet
  macrodantin macula maculation macule madapple madeiracake madeirasponge madras madrilene maewest mag magazine
  magazinerack magicbullet magiceye magiclantern magicmarker magnet magneticbottle magneticcompass magneticdisc
  magneticdisk magnetichead magneticmedium magneticmine magneticneedle magneticrecorder magneticstorage magneticstripe
  magnetictape magnetograph magnetometer magnetron magnifier magnifyingglass magnum magnushitch magtape mahimahi
  mahlstick maidenpink mailbag mailbox maillot mailorder mailpouch mailsorter maincourse mainelobster mainframe
  mainframecomputer mainmast mainrotor mainsail mainsheet mainspring maintopmast maintopsail mainyard maiolica majolica
  majorityopinion majorsuit makeup maksutovtelescope malacca malaccacane malaxisophioglossoides malaxisunifolia
  malcolmiamaritima malcolmstock maleate maleorchis maleplug mallet malt maltedmilk maltesecross mamey mammee
  mammeeapple mammogram manacle mandala mandamus mandarinorange mandate mandatoryinjunction mandelamine mandola mandolin
  mandrel mandril mangelwurzel manger mango mangonel mangosteen manholecover manicotti manifest manifoldpaper manila
  manilapaper manilla manillapaper manna mannitol manometer mansard mansardroof mansclothing manta mantel mantelpiece
  mantilla mantlepiece mantua manual maoi maojacket map mapcollection mapleleafbegonia maplesyrup mapprojection maraca
  marang marasca maraschinocherry maravilla marble marblecake marchingorder marchpane margarin margarine marge
  marguerite marigold marimba marinade marinara marineglue marinemine marinerscompass marionette marjoram marker
  marketorder marking marline marlinespike marlingspike marlinspike marmalade marmaladeplum marmite marocain marplan
  marqueterie marquetry marriagecontract marriagelicence marriagelicense marriagesettlement marrow marrowfatpea
  marseille marshgentian marshmallow marshmallowfluff marshorchid martingale marvelofperu marylandchicken marzipan
  mascara mascarpone masdevallia maser mash mashedpotato mashie mashieniblick mask masking maskingpaper maskingpiece
  maskingtape masonite masonjar masonslevel masonstrowel masquerade masqueradecostume massspectrograph massspectrometer
  mast masterkey masterpiece mastic match matchbook matchbox matchplane matchstick matelote material materiel
  matrixprinter matthewwalker matthiolaincana matting mattock mattress mattresscover mattresspad matzah matzahball
  matzahmeal matzo matzoball matzoh matzohball matzohmeal matzomeal maul maulstick maundymoney mavik max maxi maxillaria
  maximilianssunflower maxzide mayapple mayo mayonnaise maypole mayweed mazer mcintosh mdma mealie mealticket means
  measure measuringcup measuringdevice measuringinstrument measuringrod measuringstick measuringsystem meat meatball
  meatcleaver meatgrinder meathook meatloaf meatpie meatthermometer mebendazole meccano meccanoset mechanicaldevice
  mechanicaldrawing mechanicalman mechanicalpiano mechanicalpress mecholyl meclizine meclizinehydrochloride
  meclofenamate meclofenamatesodium meclomen meconopsisbetonicifolia meconopsiscambrica medallion medicalbill
  medicaldressing medicalinstrument medicalreport medicament medicarecheck medicarepayment medication medicinaldrug
  medicine medicineball mediterraneansnapdragon medium medlar meetinghouse mefenamicacid mefloquine
  mefloquinehydrochloride mefoxin megaphone melbatoast melodypipe melon melonball melphalan meltingpot membrane
  membranophone memoryboard memorycache memorychip memorydevice menadione mending meniscus menorah menthol
  mentholatedsalve mentzelialaevicaulis mentzelialindleyi mentzelialivicaulis menu mepacrine meperidine
  meperidinehydrochloride mephaquine mephenytoin merbromine mercaptopurine mercatorprojection mercatorsprojection
  mercurialointment mercurochrome mercurybarometer mercurycell mercuryinglassthermometer mercurythermometer
  mercuryvaporlamp mergeragreement meringue meringuekiss merrybells merrygoround merthiolate mesantoin mescaline
  mesembryanthemumcrystallinum meshing meshwork mess messagepad messjacket messkit metalbar metaldetector metaldrum
  metalglove metallic metalplating metalsaw metalscrew metalware metalwood metalwork metalworkingvise metaproterenol
  meteorologicalsatellite meter meterstick metformin methacholine methadon methadone methadonehydrochloride
  methapyrilene metharbital methenamine methicillin methocarbamol methotrexate methotrexatesodium methyldopa
  methylenedioxymethamphetamine methylphenidate methylsalicylate meticorten metoprolol metrazol metrestick metronidazole
  metronome metycaine meunierebutter mevacor mexicansunflower mexicanvalium mexiletine mexitil michaelmasdaisy
  microbalance microchip microcircuit microcomputer microdot microfiche microfilm micrometer micrometercaliper
  micrometergauge micronase micronor micronutrient microphone microphoneboom microphotometer microprocessor
  microprocessorchip microscope microscopeslide microtome microwave microwaveoven microwaveradar microzide middlebreaker
  middlebuster middy middyblouse midiron mifepristone mihrab mike mileometer militarycommission militaryuniform milk
  milkcan milkchocolate milkingmachine milkpowder millboard millet milliammeter millingmachine millingmachinery
  millivoltmeter millwheel millwork milometer milontin milt mimeo mimeograph mimeographmachine mince mincemeat mincepie
  mincer mincingmachine mindalteringdrug mine minedetector mineralwater minestrone mini miniature minicomputer minipress
  miniskirt minisub minisubmarine miniver mink minkcoat minocin minocycline minorsuit minoxidil mintcandy mintsauce
  minutehand minutesteak miotic mioticdrug mirabiliscalifornica mirabilisjalapa mirabilislaevis mirabilislongiflora
  mirabilismultiflora mirabilisoblongifolia mirabilisuniflora miraculousfood mirasol mirror miscellany miso missal
  missive mistflower mitebox miter miterbox miterjoint mithracin mithramycin mitomycin mitre mitrebox mitrejoint mitt
  mitten mix mixer mixingbowl mixingfaucet mixture mizen mizenmast mizzen mizzencourse mizzenmast mmpi mobcap
  mobilephone mocassin moccasin moccasinflower mocha mochacoffee mocksun mockup modcon modem modicon modification
  modillion module moehringialateriflora moehringiamucosa mohair moire moistener molasses molassescookie molasseskiss
  molassestaffy mold moldboard moldboardplow moldedsalad molding mole moleskin molotovcocktail mombin monastichabit
  moneybag moneybelt moneybox moneyorder monition monitoringdevice monkeybread monkeyjacket monkeynut monkeywrench
  monkfish monkscloth monochrome monocle monofocaliol monosodiumglutamate monotype monstera monstrance montage monthly
  moondaisy mooring mooringanchor mooringline mop mopboard moquette moreen morello morion mornaysauce morningafterpill
  morningcoat morningdress morphia morphine mortarboard mortgagebackedsecurity mortgagedeed mortiseandtenonjoint
  mortisejoint mosquitonet mosscampion mostaccioli motherboard motherhubbard mothersmilk mothorchid mothplant motif
  motionpicture motionpicturecamera motionpicturefilm motionpictureshow motive motley motor motorhorn motormower motrin
  mouldboard mouldboardplough moulding mound mountainanemone mountaincranberry mountaindaisy mountainsandwort
  mountainstarwort mournfulwidow mourningband mourningring mousebutton mousemat mousepad mousetoothforceps mousetrap
  moussaka mousse moustachecup mouthbow mouthharp mouthorgan mouthpiece mouton movie moviecamera moviefilm
  movieprojector movingcoilgalvanometer movingpicture movingpictureshow mower mozzarella msg mucilage mudbrick mudcat
  muenster muesli muff muffin muffler mugshot mulberry mulch mule mulledcider mulleinpink mullet mulligan mulliganstew
  mulligatawny mullion multichannelrecorder multifocaliol multiplefruit multiplex multiplexer multiprocessor
  multivitamin multivitaminpill mum municipalbond muniments murdercharge murderindictment murphy muscadine muscatgrape
  musclerelaxant musette musettepipe mush mushroomanchor mushroomsauce mushypeas musical musicalbox musicalcomedy
  musicalinstrument musicaltheater musicbox musicpaper musicrack musicstand muskellunge muskmelon muslin mussel must
  mustachecup mustard mustardgreens mustardplaster mustardsauce mustardseed mutamycin mutton muttonchop muumuu muzzle
  mycomycin mycostatin mydriatic mydriaticdrug myelogram myotic myoticdrug mysoline naan nabumetone nacho nadolol nafcil
  nafcillin nail nailbrush nailenamel nailfile nailhead nailpolish nailvarnish nainsook nakedoption nalfon nalidixicacid
  nalline nalorphine naloxone naltrexone nameplate nandcircuit nandgate nankeen nantua nap naphazoline naphthoquinone
  napiersbones napiersrods napkin napkinring napoleon nappy naprosyn naproxen naproxensodium naqua narcan narcotic
  narcoticantagonist nard nardil narrowwale nasaldecongestant nasturtium natalplum nationalflag nativepeach naumachia
  naumachy nauseant navalchart navalequipment navalradar navelorange navigationalchart navigationalinstrument
  navigationlight navybean nearbeer nebcin nebuchadnezzar nebuliser nebulizer neck neckband neckbrace neckcloth
  neckerchief necking necklace necklet neckpiece neckruff necksweetbread necktie neckwear nectar nectarine needle
  needlebearing needlenosepliers needlepoint neemseed nefazodone negative negativepole neggram neglige negligee
  negotiableinstrument nelfinavir neobiotic neolith neomycin neonlamp neontube neosporin neostigmine nephoscope
  nephrolith nerveroot nesselrode nesselrodepudding nestegg netmelon nettedmelon netting network neurontin nevirapine
  newburgsauce newedition newel newelpost newmarket newpenny newsmagazine newsmedia newspaper newsphotography newsprint
  newsreel newtestament newtonianreflector newtoniantelescope newtownwonder niacin niblick nicad nickel
  nickelcadmiumaccumulator nickelironaccumulator nickelironbattery nickelodeon nickernut nickerseed nicolprism
  nicotinicacid nifedipine nigella nigelladamascena nigellahispanica nigellasativa nightbell nightcap nightclothes
  nightdress nightgown nightie nightlatch nightlight nightline nightrobe nightshirt nightstick nightwear nine nineiron
  ninepence ninepin ninepinball ninespot ninon nipple nippleshield niqab nitrofurantoin nitroglycerin nitroglycerine
  nitrospan nitrostat nitrousoxide nnrti nog noisemaker nomogram nomograph noncallablebond nondirectionalantenna
  nonsense nonsteroidalantiinflammatory nontricyclic nontricyclicantidepressant nontricyclicdrug nonvolatilestorage
  noodle noose norflex norfolkjacket noria norinyl norlestrin normodyne norqd northernlobster northernspy nortriptyline
  norvasc norvir norwegianlobster nosebag noseband nosecandy nosedrops noseflute nosegay nosepiece nosering nosewheel
  nostrum note notebook notebookcomputer notecase notepad notepaper noticeboard nougat nougatbar nourishment novalox
  novasalmon novel novillada novobiocin novocain novocaine nrti nsaid ntypesemiconductor nuclearreactor nullity
  numberplate nunshabit nuprin nursingbottle nut nutbar nutbread nutbutter nutcracker nutlet nutmeg nutmegflower
  nutmegmelon nutrient nutrientagar nutriment nutrition nuxvomica nyctaginiacapitata nydrazid nylon nylons nylonstocking
  nystan nystatin oar oarlock oat oatcake oatmeal oatmealcookie obesitydiet obidoximechloride obiterdictum objectball
  objectglass objectification objective objectivelens objectlens obliquebandage oboe oboedamore obturator ocarina
  occupationlicence occupationlicense oceanperch ocellus oconeebells octant octopus ocular oddlegcaliper oddment
  odometer odontoglossum oenomel oesophagoscope oeuvre offal offaxisreflector officialdocument offlineequipment
  offshorerig ogee ohmmeter oil oilcake oilcan oilcloth oilcolor oilcolour oilfilter oillamp oilmeal oilnut oilpaint
  oilpaper oilpump oilrichseed oilrig oilseed oilskin ointment okra ola oldfieldtoadflax oldglory oldtestament oled oleo
  oleomargarine olive olivedrab olivedrabuniform olla ollapodrida omelet omeletpan omelette omelettepan omnibus
  omnidirectionalantenna onager oncidium oncidiumpapilio oncovin onearmedbandit oneiron onespot onion onionbagel
  onionbread onionbutter oniondome onionroll onionsalt onionskin onlicense onoffswitch onomasticon oolong openaccount
  opencircuit openendwrench opener openfacesandwich openletter opensandwich opensideplane opensight openweave openwork
  operacloak operaglasses operahat operahood operatinginstructions operatingmicroscope operatingstatement ophrysapifera
  ophrysinsectifera ophrysmuscifera ophryssphegodes ophthalmoscope opiate opium opiumpoppy opticalbench opticalcondenser
  opticaldevice opticaldisc opticaldisk opticalinstrument opticallens opticalmaser opticalprism opticalpyrometer
  opticaltelescope option oradexon oralcontraceptive orange orangeade orangeblossomorchid orangejuice
  orangejuiceconcentrate orangemarmalade orangepeel orangepekoe orangesoda orangetoast orasone orbiter orchestralbells
  orchid orchidaceousplant orchis orchismascula orchispapilionaceae orchisspectabilis orcircuit ordealbean orderbook
  orderform ordinance oregano oreo oreocookie organ organdie organdy organiclaw organpipe organs organstop organza
  orgate orientalpoppy oriflamme orinase oring orlon ornament ornamentation orphenadrine orrery orthicon
  orthochromaticfilm orthodonticbraces orthomorphicprojection orthoscope orudis orudiskt oruvail orzo oscillator
  oscillograph oscilloscope osmitrol ossobuco ossuary ostensorium otcsecurity otcstock otoscope outbasket outcrop
  outcropping outergarment outerwear outfit output outputcontract outputdevice outrigger outsidecaliper outsidemirror
  outtake outthrust outtray outturn ovalbumin oven ovenstuffer oventhermometer ovenware overall overappraisal
  overclothes overcoat overcoating overdraft overdrive overestimate overestimation overgarment overhandknot
  overheadprojector overlap overlapping overlay overlayer overmantel overnightbag overnightcase override overseascap
  overshoe overskirt overthecounterdrug overthecountermedicine overvaluation ovocon ovoflavin ovolo ovral ovrette ovulen
  oxacillin oxaprozin oxeyedaisy oxeyeddaisy oxheart oxheartcherry oximeter oxtailsoup oxyacetylenetorch oxygenmask
  oxyphenbutazone oxyphencyclimine oxytetracycline oxytetracyclinehydrochloride oxytocic oxytocicdrug oyster
  oystercracker oysterdressing oysterplant oystersrockefeller oysterstew oysterstuffing ozothamnussecundiflorus pablum
  pabulum pacemaker pachouli pacification pack package packagedgoods packaging packet packingcase packingneedle
  packingnut packsack packsaddle packthread pact pad padding paddle paddlebox paddlewheel padlock paella paeony page
  pageatatimeprinter pageprinter pager pail paillasse painkiller painpill paint paintball paintbox paintbrush
  painteddaisy paintedleafbegonia paisley pajama paleolith palette paletteknife pall pallet pallette palliasse
  palliative pallium palmkernel palmnut pamelor pamphlet pan panacea panache panadol panama panamahat pancake
  pancakebatter pancaketurner panchromaticfilm pandeanpipe pandowdy pane panel paneling panellight panelling panfish
  pangravy panicbutton panicledaster pannier pannikin panocha panoche panorama panoramicsight panpipe pansyorchid pant
  pantaloon pantie panting pantleg pantograph pantothen pantothenicacid pants pantspresser pantssuit pantsuit panty
  pantygirdle pantyhose pap papalbull papalcross papaveralpinum papaverargemone papavercalifornicum papaverheterophyllum
  papaverine papavernudicaule papaverorientale papaverrhoeas papaversomniferum papaw papaya papayajuice paper paperback
  paperbackbook paperbag paperboard paperchain paperclip papercup papercutter paperdoll paperfastener paperfeed
  paperknife papermache paperplate papers papertape papertowel papertoweling papiermache paprika paprikasauce papyrus
  parabolicmirror parabolicreflector paraboloidreflector parachute parallelbars parallelcircuit parallelinterface
  parallelport paramagnet parang paraph paraphernalia parasail parasol parcel parchment pardon paregoric parfait
  parfaitglass parhelion parimutuelmachine paringknife parka parkingbrake parkingmeter parkingticket parlorgrand
  parlourgrand parmesan paroxetime parsley parsnip partialdenture particleaccelerator particleboard partnership
  partnershipcertificate partridge partsbin partyline pascalcelery paschalcelery passementerie passepartout passionfruit
  passkey passport pasta pastasalad pastasauce paste pasteboard pasteurizedmilk pastil pastille pastoral pastrami pastry
  pastrydough pasturage pasture pasty patch patchcord patchouli patchouly patchpocket patchwork patchworkquilt pate
  patefeuillete patent patentlog patentmedicine paternoster patina patka patriarchalcross patristics patrology patten
  pattern patty pattypan pattypansquash pattyshell pavingmachine pavior paviour pavis pavise pavlova pawl pawn pawpaw
  paxil paycheck payphone payrollcheck paystation pcboard pda pea peabean peacelily peacetreaty peach peachmelba
  peachsauce peacoat peaflour peajacket peakedcap peanut peanutbar peanutbrittle peanutbutter pear pearl pearlbarley
  pearlhominy pearlyeverlasting pearmain peasepudding peasoup peavey peavy pebble pebbleplant pecan pecanpie pectoral
  pectoralmedallion pedal pedalpusher pedestal pediamycin pediapred pedometer peepshow peepsight peg pegleg pegtop
  peignoir pekoe pelham pelisse pelvimeter pemican pemmican pen penandink pencil pencilbox pencilcase pencileraser
  pencilsharpener pendant pendantearring pendent pendulum pendulumclock pendulumwatch penicillamine penicillin
  penicillinaseresistantantibiotic penicillinf penicilling penicillino penicillinv penileimplant penknife penlight
  pennant penne pennon pennoncel pennoncelle penny pennybank pennystock pennywhistle penoche penoncel penstock
  pentaerythritol pentamethylenetetrazol pentazocine pentode pentoxifylline pentylenetetrazol penuche peony pepcid
  peplos peplum peplus pepper pepperandsalt pepperbox peppercorn pepperedsteak peppergrinder peppermill peppermint
  peppermintcandy peppermintoil peppermintpatty pepperoni pepperonipizza pepperpot peppersauce peppershaker peppersteak
  pepsi pepsicola percale perch percolator percussioncap percussioninstrument percussiveinstrument percussor
  performancebond perfume perfumery periactin pericalliscruenta pericallishybrida periodical peripheral peripheraldevice
  periscope perishable peritrate periwig periwinkle permanentinjunction permanentmagnet permanentpress permit
  perpendicular persianmelon persimmon personalcheck personalcheque personalcomputer personalityassessment
  personalityinventory personalletter personalorganiser personalorganizer personnelpouch peruke pessary pestle pesto
  petard petcock petfood petitemarmite petitfour petridish petrifaction petrolatumgauze petrolbomb petrolgage
  petrolgauge petrolpump petroltank petscanner petticoat petunia petuniaaxillaris petuniahybrida petuniaintegrifolia
  peyote pfannkuchen phacelia phaceliacampanularia phaceliaminor phaceliatanacetifolia phaceliawhitlavia phaius
  phalaenopsisamabilis phantomorchid pharmaceutic pharmaceutical pharmacopeia pheasant pheasantseye phenacetin phenaphen
  phenazopyridine phencyclidine phencyclidinehydrochloride phenelzine phenergan pheniramine phenolphthalein
  phenoxymethylpenicillin phensuximide phentolamine phenylacetamide phenylbutazone phenylsalicylate phenyltoloxamine
  phenytoin phial phillipsscrew phillipsscrewdriver philter philtre phlebogram phone phonebill phonebook phonecall
  phonecord phonejack phoneline phoneplug phonograph phonographalbum phonographneedle phonographrecord
  phonographrecording phosphate photo photocathode photocell photocoagulator photoconductivecell photocopier photocopy
  photoelectriccell photoengraving photoflash photoflood photograph photographalbum photographiccamera
  photographicemulsion photographicequipment photographicfilm photographicmaterial photographicpaper photographicplate
  photographicprint photojournalism photometer photomicrograph photomontage photomosaic photostat photostatmachine
  photovoltaiccell phrasebook phyllo phylloquinone physic physicalpendulum phytonadione piano pianoaccordion pianoaction
  pianodamper pianoforte pianokeyboard pianola pianowire pibgorn pic piccalilli piccolo pickax pickaxe pickelhaube
  pickerel pickle picklebarrel pickledherring picklerelish pickmeup pickuparm picnicham picnicshoulder pictorial picture
  picturebook picturecard picturehat picturerail pictureshow picturetube pie piecrust pieplant pier pierglass piermirror
  pieshell pieta piezometer pigbed pigeonpea piggybank pigment pignolia pigsfeet pigsknuckles pigswill pigwash pigweed
  pikestaff pilaf pilaff pilaster pilau pilaw pilchard piledriver pilewort piling pill pillbottle pillbox pillion
  pillory pillow pillowblock pillowlace pilotbiscuit pilotbit pilotbread pilotburner pilotchart pilotcloth pilotlamp
  pilotlight pimento pimentobutter pimiento pin pinacloth pinafore pinata pinballmachine pinbone pincenez pincer
  pinchbar pincurlclip pincushion pincushionflower pindolol pineapple pineappleguava pineapplejuice pinebarrensandwort
  pinenut pinetarrag pinger pingpongball pingpongpaddle pinion pink pinkandwhiteeverlasting pinkcalla pinner pinny
  pinole pinonnut pinpoint pinstripe pintable pintle pintobean pinwheel pinwheelroll pinwrench piolet pip pipebowl
  pipeclamp pipecleaner pipecutter pipeorgan piperacillin piperazine piperocaine piperocainehydrochloride pipet pipette
  pipevise pipework pipewrench piping pippin pipracil pique pirateflag pirogi piroshki piroxicam pirozhki pistachio
  pistachionut pistolgrip piston pistonring pistonrod pita pitahaya pitchersmound pitchfork pitchingwedge pitchpipe
  pitfall pithhat pithhelmet piton pitot pitothead pitotstatictube pitottube pitsaw pix pixchest pizza pizzapie pjs
  placebo placemat placesetting placket plaguespot plaice plaid plainclothes plainflour plainweave plan planchet
  planchette planer planeseat planetable planetarygear planetgear planeticket planetwheel planimeter planingmachine
  planking plantain plaque plaquenil plaster plasterbandage plasterboard plastercast plasterersfloat plasteringtrowel
  plasticbag plasticfilm plasticwrap plastron plat platantherabifolia platantherachlorantha platantheraleucophea plate
  platearmor platearmour plateglass plateiron platerail platform plating platinumthermometer platter
  platystemoncalifornicus plavix playback playbook playbox playerpiano playgroundball playgroundslide playhouse
  playingcard playsuit plaything plectron plectrum plessimeter plessor plethysmograph pleurothallis pleximeter plexor
  pliers plimsoll plough ploughshare plow plowshare plugfuse plughat plugin plum plumbershelper plumberssnake plumblevel
  plumbline plumbrule plumcot plumduff plume plumepoppy plumpudding plumsauce plumtomato plusfours plush plutoniumpit
  plutoniumtrigger pluviometer ply plyers pneumaticdrill pneumatichammer pneumatictire pneumatictyre pneumoencephalogram
  pnjunction pnptransistor poachedegg pocket pocketbook pocketbread pocketcalculator pocketcomb pocketdictionary
  pocketedition pocketflap pocketflask pockethandkerchief pocketknife pocketlighter pocketwatch pod pogonia
  pogoniadivaricata pogoniarosea pogostick poi pointandshootcamera pointel pointer pointingtrowel pointlace pointrel
  poitrinedagneau poivrade poke pokebonnet poker pokerchip polarimeter polariscope polaroid polaroidcamera pole poleax
  poleaxe polenta polianthestuberosa policy polishedrice polisher politicalplatform politicalprogram polkadot pollack
  pollock poloball polomallet polonaise poloneck poloneckcollar polony poloshirt polostick polychrome polycillin
  polyconicprojection polyester polygraph polymox polymyxin pomade pomatum pome pomegranate pomelo pommel pommelhorse
  pompano pompom pompon poncho pondapple pone pongee ponstel pontifical poolball poolcue poolstick poorbox poorboy
  poorlaw popbottle popcorn popcornball popgun poplin popover poppet poppetvalve poppy poppyseed popsicle popup
  popupbook porc porcelain porcupineball porcupines porgy pork porkandvealgoulash porkbelly porkchop porkholt porkloin
  porkpie porkpiehat porkroast porksausage porktenderloin porridge porringer portable portablecomputer portablesaw
  portalsite porterhouse porterhousesteak portfolio portiere portmanteau portrait portraitcamera portraitlens portulaca
  portulacagrandiflora positioner positionpaper positive positivepole postagemeter postalorder postbag posterboard
  postercolor postercolour posterpaint postholedigger posthorn postiche postit postobitbond postum posy pot potable
  potage potato potatochip potatopancake potatopeel potatopeelings potatosalad potatoskin potaufeu potbelly
  potbellystove potcheese potemkinvillage potentialdivider potentiometer potherb potholder pothook potion potlikker
  potliquor potmarigold potpie potpourri potroast pottage potterswheel pottery pottle pouch poufpaste poulet poulette
  poultice poultry poundcake pounder poundnet powder powdercompact powderedginger powderedmilk powderedmustard
  powderedsugar powderflask powderhorn powderkeg powderpuff powerassistedsteering powerbrake powercable powercord
  powerdrill powerhammer powerline powerloom powermeter powermower powerpack powersaw powershovel powersteering
  powertakeoff powertool powertrain pragmatic pragmaticsanction prairieaster prairiegourd prairieorchid prairierocket
  prairiesunflower praline pravachol pravastatin prawn prayerbook prayershawl prazosin preciousstone precipitator
  prednisolone prednisone pregnantchad preliminaryprospectus prelone premiumbond premix prescription prescriptiondrug
  prescriptionmedicine preserve preserves press pressstud pressurecooker pressuredome pressuregage pressuregauge
  pressuresuit pretzel preventative preventive pricker pricket pricklylettuce pricklypear pricklypoppy prima primaquine
  primarycell primarycoil primarywinding primaxin primer primercoat primidone priming primingcoat primusstove
  princealbert principen prinival printbuffer printedcircuit printercable printingmachine printingpress printmedia prism
  prismspectroscope privateline privine probate probatewill probe probenecid procaine procainehydrochloride procarbazine
  procardia process processcheese processedcheese processor proctoscope procyclidine prod produce product production
  productionorder profitandlossstatement profiterole programma progressreport prohibition projector prolonge
  prolongeknot promethazine propanolol propeller propellor prophylactic prophylacticdevice proportionalcounter
  propoxyphene propoxyphenehydrochloride proprietarydrug proprietorshipcertificate prosciutto proscription prospectus
  prosthesis prostheticdevice prostigmin proteaseinhibitor protection protectivecover protectivecovering
  protectivegarment protonaccelerator protractor protriptyline provender proventil provisions prozac prune prunecake
  prunewhip pruninghook pruningknife pruningsaw pruningshears pry prybar psalter psaltery pseudocarp psilocin psilocybin
  psychedelicdrug psychoactivedrug psychoactivesubstance psychodelicdrug psychopsiskrameriana psychopsispapilio
  psychotropicagent psychrometer pteroylglutamicacid pteroylmonoglutamicacid pto ptyalith ptypesemiconductor publication
  publiclaw publicpress puck pud pudding puff puffbatter puffedrice puffedwheat puffer pufferfish puffpaste pulasan
  pulassan pullback pullchain pullet pulley pulleyblock pullover pullthrough pulpmagazine pulsecounter pulsegenerator
  pump pumpaction pumpernickel pumpkin pumpkinpie pumpkinseed pumptypepliers punch punchbag punchball punchbowl
  punchcard punchedcard punchingball punchpliers punchpress punkah punnet puppet purchaseagreement purchasecontract
  purchaseorder puree purgative purifier purinethol purl purloo purplefringedorchid purplefringedorchis
  purplehoodedorchis purpleonion purpleorchis purplestemmedaster purse purseseine pursestring purslanespeedwell
  pushbroom pushbutton pushbuttonradio pushdownstorage pushdownstore pushpin put putoption puttee puttingiron putty
  puttyknife puttyroot puzzle pwr pyelogram pyjama pyocyanase pyocyanin pyrene pyreneesdaisy pyrethrum pyridium
  pyridoxal pyridoxamine pyridoxine pyrilamine pyrograph pyrometer pyrometriccone pyroscope pyrostat pyx pyxchest
  pyxidium pyxis qat quadruplicate quahaug quahog quail quandang quandong quandongnut quantong quark quarkcheese
  quartering quarterly quarterplate quarterround quarterstaff quartzlamp quartzoscillator quasicontract quat queenpost
  quern quesadilla questionnaire quichelorraine quickbread quill quillpen quilt quiltedbedspread quilting quinacrine
  quinacrinehydrochloride quince quinidex quinidine quinine quininewater quinora quipu quirkbead quirkmolding
  quirkmoulding quirt quitclaim quitclaimdeed quiver quoin quoit qwertykeyboard rabato rabbetjoint rabbetplane rabbit
  rabbitears rabbitfood rachet racingskate racquet racquetball radar radardome radial radialplytire radialtire
  radiationpyrometer radiator radiatorcap radicchio radio radioaerial radioantenna radiocommunication radiocompass
  radiogram radiogramophone radiograph radiointerferometer radiolocation radiometer radiomicrometer radiopharmaceutical
  radiophone radiophonograph radiophoto radiophotograph radioreceiver radioreflector radioset radiotelegraph
  radiotelegraphy radiotelephone radiotelephony radiotelescope radiotherapyequipment radiotransmitter radish radome
  rafter rag ragbag ragdoll raggedfringedorchid raggedorchid raggedorchis raggedrobin raglan raglansleeve ragout
  ragpaper railroadticket railroadtie rails raiment rainbarrel rainbowpink rainbowsmelt rainbowtrout raincoat rainfly
  raingage raingauge rainstick raiseddoughnut raisin raisinbran raisinbread raisincookie raisinnutcookie raita ram
  rambotan rambutan ramdisk ramekin ramequin ramipril rammer ramp ramrod ramshead randomaccessmemory randommemory
  rangefinder rangehood rangepole rangingpole ranitidine ranunculusficaria rapeseed rarebit rasp raspberry
  ratafiabiscuit ratan ratatouille ratch ratcheese ratchet ratchetscrewdriver ratchetwheel ration ratlin ratline
  rattailfile rattan rattle rattlesnakeorchid rattlesnakeplantain rattrap raudixin raused ravehook ravigote ravigotte
  ravioli rawmeat rawmilk rawvegetable rayleighdisk rayon rayons rayonstocking razor razorblade reactor read
  readonlymemory readonlystorage readout readymix readyreckoner readytowear real realstorage reamer reaperbinder
  reaphook reapinghook rearlamp rearlight rearviewmirror reata reaumurthermometer rebato reboxetine rebozo recalldose
  recap receiver receivingset receivingsystem receptacle reception rechewedfood reciprocatingsaw reckoning record
  recordalbum recordchanger recordcover recorder recording recordingequipment recordingmachine recordjacket recordplayer
  recordsleeve recreationaldrug rectifier rectifyingtube rectifyingvalve recto recyclingbin redcabbage redcampion
  redcurrant reddelicious redfish redhelleborine redherring redhot rediffusion redleadputty redmeat redonion redpepper
  redraft redrockfish redsalmon redsnapper reducingdiet reductiongear redvalerian reedinstrument reedorgan reedpipe
  reedstop reef reefknot reel referencebook referencemanual referencework refill refinedsugar reflectingtelescope
  reflectometer reflector reflexcamera refluxcondenser refractingtelescope refractometer refractory refractorypot
  refresher refriedbeans refrigerationsystem refrigeratorcookie regalia regimentals registeredbond registeredsecurity
  registration regulator rein reinorchid reinorchis reissue relafen relaxant relaylink relaystation relaytransmitter
  reliefmap reliefvalve reliquary relish remedy remicade remnant remote remotecontrol remotestation remoteterminal
  remouladesauce removabledisk renalcalculus reorder replica report repp representation reprieve reprint reprinting
  reproduction republication requirementscontract requisition requisitionform rerebrace rescript rescriptor
  rescueequipment reseau reserpine reservoir reset resetbutton resignation resistancepyrometer resistancethermometer
  resistor resolution resolve resonantcircuit respirator restorative resuscitator retainer reticule retinol retort
  retractor retread retrovir return returnkey returnticket reuben revenuebond revenuestamp revere revers reverse
  reversegear reversible reversingthermometer revetement reviewcopy rexbegonia rheometer rheostat rhinoscope
  rhizomatousbegonia rhodanthe rhodanthemanglesii rhubarb rhubarbpie riata rib ribavirin ribbedvault ribbon ribier
  riboflavin ribroast rice ricepaper ricer rickrack rico ricoact ricotta ricrac riddle ride riderplate ridgepole
  ridgerope ridingbitt ridingboot ridingbreeches ridingcrop ridinghabit ridinglamp ridinglight ridingmower rifadin
  rifampin rig rigatoni riggerbrush rigging rigout rijstafel rijstaffel rijsttaffel rim rimactane ring ringarmor
  ringarmour ringbinder ringlet ringmail rings riotact ripcord ripeolive rippingbar rippingchisel ripsaw risotto rissole
  ritalin ritonavir riverboulder riverpear riverprawn rivet rivetingmachine roach roachclip roachholder roadbook roadmap
  roast roastbeef roastlamb roastpork roastveal robaxin robe robedechambre robitussin robot roboticsequipment robotpilot
  rocephin rochellepowder rochonprism rock rockbit rockcake rockcandy rockdrill rockerarm rocketlarkspur rockfish
  rockinghorse rocklobster rockopera rockoutcrop rocksalmon rocksandwort rod roe roentgenogram roentgenoscope rofecoxib
  rogaine rohypnol rolledbiscuit rolledoats roller rollerbandage rollerbearing rollerbit rollerblade rollerblind
  rollercoaster rollerskate rollertowel rollfilm rollinghitch rollingpaper rollingpin rollmops rollon rolypolypudding
  rom romaine romainelettuce romancollar romancoriander romebeauty rompersuit roneo roneograph rood roodtree roof
  roofing roofingpaper rooftree roofy rook roomlight roost rootbeer rootvegetable rope ropeyarn rophy roquefort
  roquefortdressing roseapple rosebudorchid rosecampion rosefish rosehip rosemaling rosemary rosemoss rosette rosewater
  rosinbag rosinweed rosita rotary rotaryactuator rotaryconverter rotarypress rotarywing rotatingmechanism rotatingshaft
  rotisserie rotogravure rotor rotorblade rotorcoil rotorhead rotorshaft rouge roughage roughcast roughcut roughdrawing
  roughleavedaster roulade roulette rouletteball roulettewheel roundabout roundbottomflask roundclam roundel roundfile
  roundrobin roundsteak roundtripticket routerplane roux rowanberry rowel rowlock royal royalbrace royalcharter
  royalmast rubber rubberband rubberbasepaint rubberboot rubbercement rubbereraser rubberstamp rubbertire rubbing
  rubbingalcohol rubefacient ruby rucksack rudbeckiahirta rudbeckialaciniata rudbeckiaserotina rudder rudderblade
  rudderpost rudderstock ruddles rue rueanemone ruff ruffle rugbeater rugbyball rugelach ruggelach rugpad rugulah
  rumbaba rumble rumbleseat rummer rump rumproast rumpsteak runciblespoon rundle rung runnerbean runninglight
  runningshoe runningsuit runway rushaster rushcandle rushlight rusk russet russiandressing russianmayonnaise rutabaga
  rye ryebread sabaton sabayon sabersaw sable sablebrush sablecoat sabot saccharin sachet sack sackbut sackcloth
  sackcoat sacking sacque sacramentaloil saddle saddleback saddlebackroof saddlebag saddleblanket saddlecloth
  saddleoxford saddleroof saddlery saddleseat saddleshoe saddlesoap safe safedeposit safedepositbox safety safetybelt
  safetybolt safetycatch safetycurtain safetydeposit safetydevice safetyfuse safetyharness safetyhat safetylamp
  safetylock safetymatch safetynet safetynut safetypin safetyrazor safetyvalve safflowerseed saffron sail sailcloth
  sailfish sailorcap sailorsbreastplate sailorsuit saintjohnsbread saintpauliaionantha salad saladbowl saladburnet
  saladcream saladdressing salade saladfork saladgreen saladgreens saladnicoise saladplate salamander salami salicylate
  salinometer salisburysteak salivarycalculus sallet sallylunn salmagundi salmi salmon salmonloaf salmontrout salol
  salsa salsify salt saltcellar saltcod saltfreediet saltine saltire saltpork saltrisingbread saltshaker saltwaterfish
  salve salver salvinorin salwar samara samianware samisen samite samizdat samosa samovar sandal sandbag sandblaster
  sandbox sanddab sander sandglass sandpile sandpit sandril sandwedge sandwich sandwichplate sandwort sanitarynapkin
  sanitarytowel sansonflamsteedprojection sap sapodilla sapodillaplum saponariaofficinalis saponariavaccaria sapota
  sapote sapphire sapsago saquinavir sarafem saranwrap sarape saratogachip sarcenet sarcochilusfalcatus sarcophagus
  sardine saree sari sarong sarsaparilla sarsenet sashcord sashfastener sashimi sashline sashlock saskatoon sassafras
  satchel sateen satellite satellitereceiver satellitetransmitter satin satinet satinette satinweave satsuma satyrorchid
  sauce saucealbert sauceboat saucechausseur sauceespagnole saucelouis saucepan saucepot saucer sauceverte
  saucevinaigrette sauerbraten sauerkraut sausage sausagemeat sausagepizza sausageroll saute savarin saveall saveloy
  savingsbank savingsbond savory savoury savoy savoycabbage saw sawdustdoll sawingmachine sawmill sawset sax saxhorn
  saxophone scabbard scabiosa scabiosaarvensis scabiosaatropurpurea scabious scag scaldedmilk scaler scallion scallop
  scallopine scallopini scalpel scampi scampo scan scandinavianlox scantling scanty scape scapular scapulary scarecrow
  scarer scarf scarfbandage scarfjoint scarfpin scarletlychnis scarletrunner scatterpin scauper scenery scentedfern
  schematic schematicdrawing schizanthus schizocarp schizopetalon schizopetalonwalkeri schmidtcamera schmidttelescope
  schnecken schnitzel schoolbag schoolbell schoolbook schooldictionary schoolnewspaper schoolpaper schooltext schooner
  schreibersaster schrod scientificinstrument scintillationcounter scirefacias scissors sclerometer scollop scone
  scoopshovel scope scorepaper scorper scorpionweed scorzonera scotchbroth scotchegg scotchkiss scotchmarigold
  scotchpancake scotchtape scotchwoodcock scourge scouringpad scouse scrabble scragend scrambledeggs scrapbook scraper
  scrapple scratchawl scratchpad scratchpaper scratchsheet screed screen screenbackground screening screensaver
  screwauger screwaugur screwbean screwdriver screweye screwjack screwkey screwlog screwpropeller screwthread screwtop
  screwwrench scribble scribblingblock scriber scribingblock scrim scrip scrod scrollsaw scrubbingbrush scrubbrush
  scrubplane scrubs scrumpy scsi scuba scuff scuffer scuffle scufflehoe scull scup scuppernong scutcheon scuttle scyphus
  scythe seaanchor seaaster seabag seabass seabeachsandwort seabiscuit seabream seachest seafood seafoodnewburg
  seafoodsauce seal sealbomb sealedinstrument sealingwax sealring sealskin seam seapoppy searchlight searchwarrant
  searingiron seascallop seasidecentaury seasonedsalt seasoning seasonticket seasquab seastarwort seatbelt seatcushion
  seatrout secateurs seckel seckelpear secondary secondarycell secondarycoil secondarystorage secondarywinding
  secondbase secondgear sectral securedbond securityblanket securitymeasure seed seedcake seededraisin seedlessraisin
  seedpearl seedpod seersucker seesaw segway segwayht seidel seidlitzpowder seidlitzpowders seine seismograph seizing
  selectorswitch seleniumcell selffeeder selfportrait selfraisingflour selfregisteringthermometer selfreportinventory
  selfrisingflour sellotape seltzer semaphore semblance semiconductor semiconductordevice semiconductordiode
  semiconductorunit semigloss semimonthly semiskimmedmilk semisweetchocolate semiweekly semolina seneciocruentus sennit
  sensingelement sensitometer sensor sentrybox separate separator septictank sequenator sequence sequencer sequestration
  sequin serape serge serger serial serialport serialprinter serialpublication series seriescircuit serpasil serpent
  sertraline serviceberry servicecap servicecontract serviceelevator servingdish serzone sesameseed setchisel
  setdecoration setline setpiece setscrew setsquare setup seven seveniron sevenspot seventyeight severablecontract
  sevilleorange sewingbasket sewingkit sewingmachine sewingneedle sexmanual sextant sgraffito shackle shad shadberry
  shaddock shade shades shading shadowbox shadowgraph shadroe shaft shako shallot shalwar sham shamisen shampoo shank
  shantung shapingmachine shapingtool share sharkskin sharp sharpener shastadaisy shavingbrush shavingcream shavingfoam
  shavingsoap shawl shawm shawneecake sheaf shear shears sheath sheathing sheathknife sheathpile sheepbell sheepshank
  sheepskin sheepskincoat sheet sheetanchor sheetbend sheetglass sheeting sheetiron sheetmetal sheetpile sheetpiling
  sheetrock shelf shelfbracket shellac shellacvarnish shellbean shellfish shelljacket shellplating shepherdscrook
  shepherdspie shepherdspipe sherbert sherbet shield shielding shiftkey shiftregister shillalah shillelagh shim shimmy
  shin shinbone shinguard shinpad shipbiscuit shippingarticles shipspapers shirredegg shirt shirtbutton shirtdress
  shirting shirtsleeve shirttail shirtwaist shirtwaister shishkebab shockabsorber shoe shoebomb shoehorn shoelace
  shoemakerslast shoestring shoetree shofar shoji shooflypie shook shootemup shooter shootingstick shopbell shophar
  shoppingbag shoppingbasket shore shoreboulder shoring short shortbread shortbreadcookie shortcake shortcircuit shortia
  shortiagalacifolia shortiron shortletter shortpants shortribs shorts shortsaster shortsleeve shortstop shortstopbath
  shortsubject shotglass shoulder shoulderbag shoulderboard shoulderholster shouldermark shoulderpad shoulderpatch
  shoulderstrap shouldervise shovel shovelhat showcase showercap showercurtain showyladysslipper showyorchis
  showysunflower shred shredder shrimpbutter shrimpcocktail shrimpnewburg shrimpsauce shrinkwrap shroud shungiku shunt
  shuntcircuit shutter shuttingpost shuttle shuttlecock sialolith sicilianpizza sickbag sickle sideboard sidedish
  sidedrum sidehorse sidelight sideorder sidesaddle sievabean sieve sifter sightbill sightdraft sights sightsetting
  sigmoidoscope signaldetection signalingdevice signet signetring silage sildenafil sildenafilcitrate silene
  sileneacaulis silenecaroliniana silenedioica silenelatifolia sileneuniflora silenevirginica silenevulgaris
  silentbutler silentmovie silentpicture silents silesia silex silhouette siliconchip silk silkhat silks silkstocking
  sill sillabub silphiumlaciniatum silverdollar silverlace silverplate silverpoint silversalmon silverscreen silverware
  silverwork similitude simnel simplefruit simplemachine simplemicroscope simplependulum simulacrum simulation simulator
  simvastatin sinapism sinequan singlebreastedjacket singlebreastedsuit singlecream singlereedinstrument
  singlereedwoodwind singlestick singlet singleton sinker sinusoidalprojection sirloin sirloinsteak sirlointip sirup
  sitar site sitzbath six sixpack sixpence sixpennynail sixspot sizestick skag skampicillin skate skeg skeletonkey skep
  sketch sketchblock sketchbook sketchmap sketchpad skewer ski skiagram skiagraph skibinding skiboot skicap skid skidlid
  skijacket skijump skillet skilletbread skilletcake skilly skimask skimmedmilk skimmilk skinflick skinpatch skiparka
  skipole skippingrope skiprope skirt skirtingboard skittle skittleball skittlepin skivvies skullcap skysail slab slacks
  slacksuit slapstick slashpocket slate slatepencil slateroof slaw sledgehammer sleepingbag sleepingcapsule
  sleepingdraught sleepingpill sleepingtablet sleepwear sleeve sleighbell slendercentaury slicebar slick slicker
  slickmagazine slide slideaction slidefastener slideprojector sliderule slidevalve slidingboard slidingkeel slidingseat
  slingback slingerring slingshot slipclutch slipcover slipjointpliers slipknot slipon slipover slipper slipperorchid
  slipperwort slipring slipskingrape slipstick slitlamp slobid sloe slop slopbasin slopbowl slopjar sloppail sloppyjoe
  slops slotmachine slouchhat slowmatch slowmotion sluicegate sluicevalve slumgullion smallmouthbass smallstuff
  smellingbottle smelt smitane smock smokealarm smokedeel smokedhaddock smokedherring smokedmackerel smokedsalmon
  smokescreen smokingjacket smoothaster smoother smoothingiron smoothingplane smoothplane snackfood snaffle snafflebit
  snail snailbutter snap snapbean snapbrimhat snapdragon snapfastener snapline snapring snapshot snare snaredrum
  snatchblock sneaker snellenchart snifter snips snood snorkel snowball snowblower snowboard snowchain snowdrop
  snowdropanemone snowdropwindflower snowman snoworchid snowpea snowshoe snowsuit snowthrower snowtire snowyorchid
  snuffbox snuffer snuffers soap soapbox soapdispenser soapflakes soappad soappowder soapwort soapwortgentian sobralia
  soccerball sock socket socketwrench sockeye sockeyesalmon socotrabegonia soda sodabiscuit sodabottle sodacan
  sodacracker sodapop sodawater sodiumethylmercurithiosalicylate sodiumsalicylate sodiumvaporlamp sodiumvapourlamp
  softback softbackbook softball softcover softcoverbook softdiet softdrink softpedal softpretzel softroe softroll
  softshellclam softshellcrab softshelledcrab softsoap solanaceousvegetable solararray solarbattery solarcell
  solarcollector solardish solarfurnace solarpanel solartelescope solderingiron sole solenoid solidfood solidus
  solitaire solleret sombrero sonar songbook sonogram sonograph sonometer soochong soothingsyrup soporific sorb
  sorbapple sorbet sordino sorghum sorghummolasses sou souarinut soubise souchong souffle soulfood soundbow soundcamera
  sounder soundfilm soundingline soundrecording soundspectrograph soundtrack soup soupbowl soupladle soupplate soupspoon
  sourball sourbread source sourcebook sourcematerials sourcherry sourcream sourdine sourdoughbread souredcream
  sourgourd sourmilk sourorange soursalt soursop sousaphone soutache soutane southernaster souvlaki souvlakia souwester
  sowbelly sowbread soy soya soyabean soyamilk soybean soybeanflour soybeanmeal soybeanmilk soyflour soymilk soysauce
  spacebar spacehelmet spacelaboratory spaceplatform spacestation spacesuit spade spadebit spaghetti spaghettini
  spaghettisauce spaghettisquash spaghettiwestern spam spandex spangle spanishburgoo spanishlime spanishmackerel
  spanishonion spanishpaprika spanishrice spanner spar sparaxistricolor spare sparerib spareribs sparkarrester sparkcoil
  sparker sparkingplug sparkler sparklever sparklingwater sparkplug sparkplugwrench sparktransmitter sparling
  spasmolytic spat spatchcock spatheflower spathiphyllum spatula speakerphone speakersystem speakerunit speakingtrumpet
  spearmintoil spearthrower special specialact specialcontract specialk specific specification specimenbottle speck
  speckle speckledtrout specs spectacle spectacles spectatorpump spectinomycin spectrogram spectrograph spectrometer
  spectrophotometer spectroscope speculum speedindicator speedingticket speedometer speedskate speedwell spellchecker
  spellingchecker spermatocide spermicide spherometer sphygmomanometer spice spiceberry spicecake spicecookie spicemill
  spicerack spider spiderorchid spidersweb spiderweb spike spikearrester spikemike spikenard spikesuppressor spile
  spinach spinachbeet spinalanaesthetic spinalanesthetic spindle spinet spinnaker spinningframe spinningjenny
  spinningmachine spinningrod spinningtop spinningwheel spinoff spinylobster spiralbandage spiralspring spiranthescernua
  spiranthesporrifolia spiranthesromanzoffiana spiranthesspiralis spiritgum spiritlamp spiritlevel spiritstove
  spirograph spirometer spironolactone spit spittoon splashboard splasher splice splicing splint splitpea splitpeasoup
  splitrail splitsaw spode spoilable spoke spokeshave spongebag spongecake spongecloth spongemop spool spoon spoonbread
  spoonfood spork sporran sportcoat sportinggoods sportjacket sportkite sportscoat sportsequipment sportshirt
  sportsimplement sportsjacket sportspage sportswear spotlight spotteddick spotweld sprag sprat spray spraycan spraygun
  spraypaint spreader spreadhead spreadingpogonia sprig spring springbalance springbeauty springboard springmattress
  springonion springroll springscale springwater sprinkler sprinkles sprit spritsail sprocket sprocketwheel sprout spud
  spunsugar spunyarn spurgear spurredgentian spurwheel sputnik spyglass spysatellite squab squareblock squareknot
  squarenut squaresail squash squashball squashpie squashracket squashracquet squawkbox squeegee squeezebox squeezer
  squelch squelchcircuit squelcher squid squirter squirtgun ssri stabiliser stabilizer stabilizerbar stablegear staddle
  staff stageset stair stairrod stake stallbar stammel stampact stampalbum stampingmachine stamppad stanchion stand
  standardcell standardtransmission standee standingpress stanhopea staplegun stapler staplingmachine staranise
  staraniseed starbegonia starches stardrill starfruit starleafbegonia starspangledbanner starter startermotor
  startingblock startinghandle startingmotor starvedaster stater staticline staticmagnet statictube statin statindrug
  stationery stator statorcoil statuette statute stave stay stayman staymanwinesap stays staysail steak steakknife
  steaksauce steaktartare steamboiler steamedpudding steamer steamerclam steamiron steamorgan steamshovel steamwhistle
  steel steeldrum steelengraving steelguitar steelplate steeltrap steelwoolpad steelyard steeper steeringgear
  steeringlinkage steeringmechanism steeringsystem steeringwheel stein stelis stemlessdaisy stemwinder stencil
  stenograph stepdowntransformer stepin steppingdown steppingmotor steppingstone stepuptransformer stereoscope
  stereoscopicphotograph stereoscopicpicture steriliser sterilizer sternpost stethoscope stetson stew stewingpan
  stewmeat stewpan stick stickcinnamon stickfigure stickhorse stickingplaster stickpin stickshift stickybun stiffaster
  stiffgentian stile still stillsonwrench stilt stilton stimulant stimulantdrug stinkingchamomile stinkingmayweed
  stirrup stirrupiron stirruppump stjoseph stob stock stockcertificate stockcube stockfish stockhorn stockindexfutures
  stockinet stockinette stocking stockingcap stockintrade stockoption stockpot stockpower stocksaddle stockticker stodge
  stoker stokesaster stokesialaevis stole stomacher stomachpump stomachsweetbread stone stonecrab stonedrill stonefacing
  stonefruit stoneware stoop stopbath stopcock stoplossorder stoporder stoppayment stopper stopperknot stopping
  stopwatch storagebattery storagebatterygrid storagecell storagedevice storagemedium storagering storagetank
  storecheese stormlamp stormlantern storybook stoup stove stovebolt stovepipeiron stovepoker stover strad stradavarius
  straightedge straightener straightflute straightfluteddrill straightjacket straightpin straightrazor strainer
  straingage straingauge straitjacket strand strap straphinge strapless strawberry strawberryjam strawberrypreserves
  strawboard strawflower strawhat streak streamer streamerfly streamorchid streetclothes streetlamp streetlight
  streetorgan strengthener streptocarpus streptomycin streptothricin stretchmark stretchpants streusel stria striation
  strickle string stringbass stringbean stringcheese stringedinstrument stringtie strip stripe stripedbass
  stripedgentian striplighting stripsteak strobe strobelight stroboscope strongbox strop structuralmember strudel strut
  stubnail studfinder study stuffedcabbage stuffedderma stuffedegg stuffedmushroom stuffedpeppers stuffedtomato stuffing
  stuffingnut stump stumpspud stuntkite stylesheet stylomeconheterophyllum stylophorumdiphyllum stylus stylusprinter
  styptic sub subassembly subbase subcontract sublimaze submarinesandwich submersible subpoena subscriberline subtilin
  subwaytoken subwoofer succade succinylcholine succotash sucklingpig sucralfate suctioncup suctionpump sudafed sudatory
  sudorific suede suedecloth suedeglove suetpudding sugar sugarapple sugarbeet sugarberry sugarbowl sugarcandy
  sugarcookie sugarloaf sugarpea sugarplum sugarshell sugarspoon sugarsyrup sugarwater suit suitcase suiting sukiyaki
  sulamyd sulfa sulfacetamide sulfadiazine sulfadrug sulfamethazine sulfamethoxazole sulfamezathine sulfanilamide
  sulfapyridine sulfisoxazole sulfonamide sulfonylurea sulindac sulpha sultana summercrookneck summersavory
  summersavoury summersquash summons sump sumppump sunblind sunblock sunblocker sunbonnet sunburst sunchoke sundae
  sundaybest sundayclothes sundial sundog sundress sunfish sunflower sunflowerseed sungear sunglass sunglasses sunhat
  sunhelmet sunlamp sunmarigold sunplant sunraylamp sunroof sunscreen sunshade sunshineroof sunspot sunsuit suntea
  sunvisor superacid superc supercharger supercomputer superconductingsupercollider superhet superheterodynereceiver
  supplejack supplychamber supportcolumn supporthose supportstocking suppository suppressant surbase surcoat suretybond
  surfacegage surfacegauge surfboard surgeonsknot surgeprotector surgesuppressor surgicaldressing surgicalgown
  surgicalinstrument surgicalknife surgicalseam surinamcherry surmontil surplice surtout surveyinginstrument
  surveyorsinstrument surveyorslevel sushi suspender suspenderbelt suspenseaccount suspensor suspensory
  suspensorybandage sustainingpedal sustenance suture swab swaddlingbands swaddlingclothes swag swage swageblock
  swaggerstick swallowtail swallowtailedcoat swallowwort swampsunflower swanflower swanneck swanorchid swansdown
  swastika swatch swathe swathing swatter sweatbag sweatband sweater sweatpants sweats sweatshirt sweatsock sweatsuit
  swedishmeatball swedishrye swedishturnip sweephand sweepoar sweepsecond sweet sweetalison sweetalyssum sweetbasil
  sweetbirchoil sweetbread sweetbreads sweetcalabash sweetcherry sweetcicely sweetcider sweetcorn sweetcup sweetener
  sweetening sweetmeat sweetmelon sweetorange sweetpepper sweetpickle sweetpotato sweetrocket sweetroll sweetscabious
  sweetsop sweetsultan sweetwilliam sweetwoodruff swill swimmingcap swimmingcostume swimmingtrunks swimsuit swimwear
  swing swingingchad swingingpost swingletree swisschard swisscheese swissroll swisssteak switch switchblade
  switchbladeknife swivel swivelpin swizzlestick swob swordcane swordfish swordknot swordstick swrench syconium syllabub
  syncarp synchrocyclotron synchroflash synchroniser synchronizer synchronoscope synchronousconverter synchronousmotor
  synchroscope synchrotron synergist synonymfinder syntheticheroin syringe syrinx syrup systemclock tab tabard tabasco
  tabascosauce tabbouleh tabi tabis tabkey tablefork tableknife tablemat tablemustard tablesalt tablesaw tableservice
  tablespoon tablet tabletennisbat tabletennisracquet tableware tabloid tabooli tabor taborpipe tabour tabulator tach
  tacheometer tachistoscope tachograph tachometer tachymeter tack tackhammer tacosauce tadalafil taenia taffeta
  taffetaweave taffraillog taffy taffyapple tag tagamet tagend tageteserecta tagetespatula tagliatelle tahini tailcoat
  tailfin taillamp taillight tailormade tailorschalk tailplane tailrotor tails tailstock takeaway takeout takeoutfood
  takeup talaria talcum talcumpowder talkie talkingbook talkingpicture tallis tallith tallsunflower tally talwin tam
  tamale tamalepie tamarind tamarindo tambocor tambourine tammy tamoshanter tamoxifen tamp tamper tampingbar tamtam
  tanacetumcoccineum tanacetumptarmiciflorum tanacetumvulgare tandearil tandoor tangelo tangency tangerine tangleorchid
  tangram tankard tankcircuit tankiron tanksuit tanktop tanner tannoy tansy tapa tape tapedeck tapedrive tapeline
  tapemachine tapemeasure tapenade tapeplayer taper taperecorder taperecording taperfile tapestry tapetransport taping
  tapioca tapiocapudding tapis tappa tappet tappetwrench tapwrench tarboosh taro taroroot tarot tarotcard tarp tarpaper
  tarpaulin tarragon tartan tartaresauce tartarsauce tartarsteak tartlet tasse tassel tasset tater tatter tattoo
  taucross taw tawse taxbill taxexempt taxexemptsecurity taxform taximeter taxreturn tazicef tbill tbonesteak tea teabag
  teaball teaberry teabiscuit teabread teacaddy teacake teacherscertificate teachest teachingaid teachingcertificate
  teacosy teacozy teacup teagown teakettle tealeaf tealikedrink teamaker teapot tearsheet teaservice teaset teaspoon
  teastrainer teatowel teatray teaurn teddy teddybear tee teehinge teeshirt teeter teeterboard teetertotter teethingring
  teetotum telamon telecasting telecom telecommunication telefilm telegraph telegraphform telegraphkey telegraphline
  telegraphpole telegraphpost telegraphwire telegraphy telemeter telephone telephonebell telephonebill telephonebook
  telephonecall telephonecircuit telephonecord telephonedial telephonedirectory telephoneextension telephonejack
  telephoneline telephoneplug telephonepole telephonereceiver telephoneset telephonewire telephony telephoto
  telephotograph telephotolens teleprinter teleprompter telescope telescopesight telescopicsight telethermometer
  teletypemachine teletypewriter television televisionantenna televisioncamera televisioncameratube televisionequipment
  televisionmonitor televisionreceiver televisionset televisiontransmitter televisiontube telex telexmachine
  tellimaaffinis telly tempera templeorange temporaryhookup temporaryinjunction tempra tempura ten tenderloin
  tengallonhat tenia tennisball tennisracket tennisracquet tennisshoe tenordrum tenoretic tenormin tenoroon tenpence
  tenpennynail tenpin tensimeter tensiometer tenspot tenterhook tentflap tentfly tentpeg terazosin teriyaki terracotta
  terramycin terrasigillata terrine terry terrycloth terrytowel terylene teslacoil tessella tessera testament testcopy
  testequipment testiere testpaper testudo tether tetracaine tetrachlorethylene tetrachloroethylene tetracycline
  tetrahydrocannabinol tetraskele tetraskelion tetrazzini tetrode texasstar text textbook textedition textile
  textilemachine thalidone thatchedroof thc theatercurtain theaterlight theaterticket theatrecurtain theatreticket
  theboot theobid theodolite theophylline therapeutic theremin thermalprinter thermalreactor thermalresistor thermel
  thermionictube thermionicvalve thermistor thermocouple thermocouplejunction thermoelectricthermometer thermograph
  thermogravimeter thermohydrometer thermojunction thermometer thermometrograph thermonuclearreactor thermopile
  thermoregulator thermos thermosbottle thermosflask thermostat thesaurus thiabendazole thiamin thiamine thiazide
  thighboot thighpad thill thimble thimbleweed thimerosal thinge thinningshears thioguanine thiosulfil thiotepa
  thirdbase thirdgear thirdrail thole tholepin thompsonseedless thong thrasher thread threader threads three threed
  threedecker threedimensionalradar threepence threepiecesuit threepointswitch threequarterbinding threewaycalling
  threewayswitch thresher threshingmachine thresholdelement thresholdgate throatprotector throatsweetbread thrombolytic
  thrombolyticagent throstle throttle throttlevalve throughput throwingboard throwingstick throwpillow thrustbearing
  thumb thumbnut thumbscrew thumbstall thumbtack thunder thunderer thundermug thurible thwart thyme thymeleavedsandwort
  thymeleavedspeedwell tiara ticker tickertape ticket ticketbook ticking ticklercoil tidbit tidemark tidy tidytips tie
  tieback tiebeam tieclip tiein tiepin tierod tietack tightrope tights tile tilecutter tileroof till tiller tiltingboard
  timbale timbalecase timber timberhitch timbrel timebill timecapsule timecard timeclock timedraft timeexposure timefuse
  timemachine timepiece timer timeswitch timolol timothy timpani tin tinderbox tinfoil tinhat tinnedgoods tinnedmeat
  tinopener tinplate tinsel tinsnips tintack tintometer tinware tinwhistle tippet tipsheet tipsycake tiramisu tire
  tirechain tireiron tiretool tirolean tisane tissue tissuepaper titbit titfer tithonia titledeed titlepage titrator
  tnetwork toadflax toadinthehole toast toasteroven toastingfork tobaccopouch toboggancap tobramycin toby tobyjug
  tocainide tocopherol tocsin toe toecap toehold toffee toffeeapple toffy tofranil tofu toga togavirilis toggle
  togglebolt togglejoint toggleswitch togs toiletarticles toiletbag toiletbowl toiletkit toiletpaper toiletpowder
  toiletroll toiletry toiletsoap toilettissue toiletwater token tolazamide tolazoline tolbutamide tole tolectin tolinase
  tollcall tollline tolmetinsodium tomalley tomatillo tomato tomatoconcentrate tomatojuice tomatoketchup tomatopaste
  tomatosauce tome tomograph tomtom tonearm toner tongho tongs tonguedepressor tongueflower tonic tonicwater tonkabean
  tonocard tonometer tool toolbag toolbox toolcabinet toolcase toolchest toolkit toon toothbrush toothedwheel toothpaste
  toothpick toothpowder topboot topcoat topee topgallant topgallantmast topgallantsail tophat topi topicalanaesthetic
  topicalanesthetic topknot topmast topping topround topsail toque tor toradol torch tore toreadorpants tornado
  tornadolantern torodal torqueconverter torquewrench torsionbalance torte tortellini tortilla tortillachip torus
  tossedsalad tostada totalisator totaliser totalizator totalizer tote totebag totem touchscreen toupe toupee tournedos
  tourniquet tourtiere towel towelbar toweling towelling towelrail towelring towingline towingrope towline
  townsendiaexscapa towrope toy toybox toychest toysoldier tracedetector tracery tracing tracingpaper trackball
  tradeacceptance tradebill tradebook tradeedition trademagazine tradescantsaster tradingcard trainingtable trainset
  trainticket trammel trammelnet trampoline trandate trandolapril transcription transdermalpatch transducer
  transferpaper transformer transistor transit transitdeclinometer transitinstrument transmissionline transmissionshaft
  transmissionsystem transmittingaerial transparency transponder transvaaldaisy transverseflute tranylcypromine trap
  trapeze trapping trappings trashbarrel trashbin trashcan trave travelguidebook travelingbag traveliron travelkit
  travellingbag traverse trawl trawlline trawlnet tray trazodone trazodonehydrochloride treacle tread treadle treadmill
  treadwheel treasurechest treasureflower treasurerscheck treasurerscheque treasury treasurybill treasurybond
  treasurynote treasuryobligations treat treaty treblerecorder trebuchet trebucket treehouse treenail trefoil trenail
  trenchcoat trenchingspade trental trepan trephine trews trey trialimpression triangularbandage tribromoethanol
  tribromoethylalcohol tributealbum trichad trichlormethiazide trichloromethane tricolor tricolortube tricolour
  tricolourtube tricorn tricorne tricot tricyclic tricyclicantidepressant trifle trigger trigon triiodomethane trilby
  trim trimipramine trimmerjoist trimming trimmingcapacitor trimox trinitroglycerin trinket triode tripe triphammer
  triplecream triplecreme tripledecker triplicate tripline tripod tripwire triskele triskelion trivet troche troll
  trombone trophycase trotline trouser trouserclip trousercuff trousering trouserleg trouserpress trousseau trout trowel
  truebill trueloveknot truffle trump trumpcard trumpery trumpet truncheon trunk trunkcall trunkhose trunklid trunks
  trunnel truss trustdeed truthdrug truthserum trysquare tscope tshirt tsquare tub tuba tubeless tubelesstire tuberose
  tuberousbegonia tubewrench tuck tuckbox tuckerbag tudung tuftedcentaury tuftedgentian tuille tuliporchid tulle tun
  tuna tunaburger tunafish tunasalad tunic tuningfork tunny tuppence turban turbansquash turbot tureen turingmachine
  turkeystew turkeystuffing turkishcoffee turkishdelight turkishtowel turkshead turmeric turnbuckle turnery turnip
  turnipcabbage turnipgreens turnover turnspit turntable turnup turretclock turtle turtlebean turtleneck
  turtleneckcollar turtlesoup tuttifrutti tutu tux tuxedo tvantenna tvcamera tvdinner tvmonitor tvset twayblade tweed
  tweeter tweezer twicebakedbread twill twillweave twine twinkie twistbit twistdrill twister two twobyfour twofer
  twohandedsaw twoiron twomansaw twopence twopiece twopiecesuit tylenol tympan tympani tympanum typesetterscase
  typesettingmachine typewriter typewritercarriage typewriterkeyboard typewriterpaper typewriterribbon typingpaper tyre
  tyrocidin tyrocidine tyrothricin udometer ugli uglifruit ukase uke ukulele ulcerdiet ulster ultracef ultracentrifuge
  ultramicroscope ultrasuede ultravioletlamp ultravioletsource umbrella umbrellawort unabridged unabridgeddictionary
  unction underbodice underclothes underclothing undercoat undercut underdrawers underfelt undergarment undergroundpress
  underlay underlayment underpants underseal undershirt underskirt underwear undies unevenbars unguent uniform unionflag
  unionjack unionsuit unitard universaljoint unleavenedbread unlistedsecurity unlistedstock unmentionable unsecuredbond
  upholstery upholsterymaterial upholsteryneedle uplift uppercannon upright uprightpiano upsidedowncake urceole urex
  urinarycalculus urn urolith ursinia uruguaypotato utensil utilitybond uvulariagrandiflora vaccariahispanica
  vaccariapyramidata vacuumbag vacuumbottle vacuumcleaner vacuumflask vacuumgage vacuumgauge vacuumpump vacuumtube
  vademecum valdecoxib valenciaorange valenciennes valencienneslace valerian valerianaofficinalis valise valproicacid
  valve valverocker vambrace vancocin vancomycin vanda vandacaerulea vane vanilla vanillabean vanillaextract
  vanillaorchid vanillaplanifolia vanillapudding vanishingcream vaporiser vaporizer vardenafil variablepitchpropeller
  variableresistor varietymeat variometer variorum variorumedition varnish varsitysock vase vasodilative vasodilator
  vasomax vasotec vat vaultinghorse vcr vdu veal vealparmesan vealparmigiana vealroast vealscallopini veau veg vegetable
  vegetableivory vegetablemarrow vegetableoyster vegetablesoup vegetarianism veggie veil veiling velban velcro vellum
  velour velours veloute velveeta velvet velveteen vendingmachine veneer veneering venetianblind venetianglass
  venirefacias venison venndiagram vennsdiagram venogram ventail ventilator ventolin ventriloquistsdummy venturitube
  venusslipper venussshoe venussslipper verapamil verbena verbesinaalternifolia verbesinaencelioides
  verbesinahelianthoides verbesinavirginica verdigris verification vermicelli vermicide vermiculation vermifuge vernier
  verniercaliper verniermicrometer vernierscale veronica veronicaagrestis veronicaarvensis veronicachamaedrys
  veronicaofficinalis veronicaperegrina veronicaserpyllifolia verso vertical verticalfin verticalflute verticalsection
  verticalstabiliser verticalstabilizer verticaltail vervain vessel vest vestiture vestment vestpocket vesture viagra
  vial viand viands vibes vibraharp vibramycin vibraphone vibratingreed vibrator vichyssoise vichywater victoriaplum
  victoriasandwich victoriasponge victrola victual victuals vicuna vidaliaonion video videocassette
  videocassetterecorder videodisc videodisk videodisplay videoequipment videorecording videotape viennaroll
  viennasausage viewfinder viewgraph vigilcandle vigillight vignette vinaigrette vinblastine vincristine vinegar
  viniferagrape vinylether viocin viol viola violadamore violetfloweredpetunia violin violinbow violoncello viomycin
  viosterol vioxx viracept viramune virazole virginal virginiacrownbeard virginiaham virginianstock virginiastock
  virginiathimbleweed virilitydrug virtualmemory virtualstorage viscometer viscose viscoserayon viscosimeter vise
  visiblespeech visken visor vitamin vitamina vitaminb vitaminbc vitaminc vitamind vitamindeficiencydiet vitamine
  vitaming vitaminh vitamink vitaminm vitaminp vitaminpill vitellus vitrine viyella vizor vocabulary voicemail voile
  voixceleste volaille volatilestorage volauvent volleyball volleyballnet voltagedivider voltageregulator voltaicbattery
  voltaiccell voltaicpile voltaren voltmeter volume volumeter volute volutespring vomit vomitive votingmachine
  voxangelica voxhumana vulcanizedfiber waders wafer waffle waffleiron waft wagontire wagonwheel wainscot waistanchor
  waistband waistcloth waistcoat waistpack wakeboard wakeupcall waldmeister waldorfsalad walkingshoe walkingstick
  wallboard wallbracket wallclock wallet wallflower wallhanging wallpanel wallpaper wallplate wallrock walnut wand
  wandflower ware warfarin warmingpan warningbell warningdevice warpaint warrant wasabi wash washables washandwear
  washboard washhandbasin washing washingpowder washtub wastebasket wastebin wastepaper wastepaperbasket watch watchband
  watchbracelet watchcap watchcase watchchain watchcrystal watchglass watchguard watchkey watchpocket watchstrap
  waterbasepaint waterbiscuit waterbottle waterbutt waterchinquapin waterclock watercolor watercolour watercooledreactor
  watercooler watercress wateredsilk waterfilter waterfinder watergage watergate watergauge waterglass watergun waterice
  wateringcan wateringpot waterjacket waterjug waterlemon watermelon watermeter watermill waterpill waterpistol
  waterproof waterproofing waterpump waterski waterskin watersolublevitamin watertank watertower waterwheel waterwings
  wats watsline wattmeter waveguide wavyleavedaster waxbean waxbegonia waxcrayon waxfigure waxlight waxpaper waxwork
  weakfish wear wearable wearingapparel weatherchart weathercock weatherglass weathermap weatherradar weathersatellite
  weathersheet weatherstrip weatherstripping weathervane weave weavershitch weaversknot web webbing webcam website
  weddingband weddingcake weddingchest weddingdress weddinggown weddinglicence weddinglicense weddingpicture weddingring
  wedge wedgebone wedgie wedgwood weed weeds weedwhacker weekly weenie weft weighbridge weighingmachine weight weld
  weldersmask weldment well wellington wellingtonboot wellspring welshpoppy welshrabbit welshrarebit welt wendyhouse
  western westernax westernaxe westernomelet westernpoppy westernsaddle westernsandwich westoncell wetbulbthermometer
  wetcell wetfly wetsuit wheat wheatberry wheatflake wheatflour wheatgerm wheatstonebridge wheel wheellock wheelspoke
  wheelwork whelk whey whiffletree whin whinstone whip whipcord whippedcream whippingcream whippingpost whippingtop
  whippletree whipsaw whiptop whirligig whisk whiskbroom whiskeybottle whiskeyjug whisperingdome whisperinggallery
  whistle whitebait whitebean whitebook whitebread whitecake whitecampion whitechocolate whitecockle whitedaisy
  whitefish whiteflag whitepages whitepaper whitepepper whitepotato whiterice whitesauce whitesnapdragon whitetie
  whitetoppedaster whiteturnip whitewash whitezinnia whiting whitlavia wholemilk whorledaster whortleberry wick wicker
  wickerbasket wickerwork wicket wideanglelens widewale widget widowsweeds wiener wienerschnitzel wienerwurst wiffle
  wiffleball wig wigglenail wildcard wildcherry wildfowl wildoats wildpink wildplum wildrice wildsnapdragon wildspinach
  will willow willowaster willowpattern willowware wimble wimple wimshurstmachine wincey winceyette winch
  winchesterdrive windbell windbreaker windcheater windchime windfall windflower windgage windgauge windharp
  windingclothes windingsheet windinstrument windlass windmill windowblind windowbox windowenvelope windowglass
  windowlock windowpane windowscreen windowshade windowsill windpoppy windrose windscreen windscreenwiper windshield
  windshieldwiper windsorknot windsortie windtee windvane winebarrel winebottle winebucket winecask winecooler wineglass
  winepress winesap winesauce wineskin winevinegar wing wingedeverlasting wingflat wingnut wingscrew wingstem wingtip
  winkle wintercress winterflounder wintergreen wintergreenoil wintermelon wintersavory wintersavoury wintersquash
  wiperarm wiperblade wipermotor wire wirecloth wirecutter wiregage wiregauge wireless wirelesstelegraphy
  wirelesstelephone wireprinter wirerecorder wirestripper wirework wiring wiringdiagram wishingcap wishwash witchhazel
  withe witloof wok wollastonprism womansclothing womanshat wonton wontonsoup woodanemone woodaster woodblock woodchisel
  woodcudweed woodcut woodengraving woodenleg woodenshoe woodenspoon woodenware woodfile woodlandstar woodpoppy
  woodscrew woodvise woodwind woodwindinstrument woodwork woodworkingplane woodworkingvise woof woofer wool woolen
  woollen worcestersauce worcestershire worcestershiresauce wordbook wordfinder work workbag workbasket workboard
  workbook workbox workclothes workclothing workhorse workingpapers workings workoutsuit workpapers workpermit workpiece
  worksheet workshirt workshoe workstation workwear wormgear wormwheel wornspot worsted worstedyarn wort wovepaper wrap
  wraparound wrapper wrapping wrappingpaper wreath wreckingbar wrench wrestlingmat wristband wristlet wristpad wristpin
  wristwatch writ writing writingarm writingdesk writingimplement writingpad writingpaper writtenagreement
  writtendocument writtenreport wychhazel wytensin xenolith xeranthemum xeranthemumannuum xerographiccopier
  xerographicprinter xerox xeroxcopy xeroxmachine ximenesiaencelioides xorcircuit xorgate xray xrayfilm xraymachine
  xrayphotograph xraypicture xraytube xtc xylocaine xylophone yachtingcap yagi yagiaerial yakbutter yaksmilk yam
  yarddonkey yarder yardmeasure yardstick yarmelke yarmulka yarmulke yarn yashmac yashmak yearbook yearly yellowageratum
  yellowbean yellowberry yellowchamomile yellowdelicious yellowdogcontract yellowgranadilla yellowironweed yellowjack
  yellowjournalism yellowladyslipper yellowmombin yellowpages yellowsquash yellowtailflounder yellowturnip yield
  yoghourt yoghurt yogurt yoke yolk yorkshirepudding yoyo zabaglione zalcitabine zamboni zantac zantedeschiaaethiopica
  zantedeschiarehmanii zapper zarf zarontin zdv zebraorchid zep zerocouponbond zerocouponsecurity zestril zidovudine
  zill zinacef zincointment zinnia zinniaacerosa zinniagrandiflora zipfastener zipper zither zithern zithromax ziti
  zocor zodiac zoloft zoomlens zootsuit zori zovirax zucchini zwieback zyloprim
medicines: >-
  acebutolol aceinhibitor acetaminophen acetanilid acetanilide acetophenetidin acetphenetidin acetylsalicylicacid
  achromycin acoustic actifed actinomycin activase activeplacebo acular acyclovir adapin advil aflaxen albuterol
  aldactone aldomet alendronate aleve alkeran alkylatingagent alleviant allopurinol aloes alphaadrenergicblocker
  alphablocker alphainterferon altace alupent amethopterin amidopyrine aminophylline aminopyrine amiodarone
  amitriptyline amitriptylinehydrochloride amoxicillin amoxil amphotericin ampicillin amrinone anaciniii analgesic
  anaprox angiogenesisinhibitor anodyne ansaid antabuse anthelminthic anthelmintic antiarrhythmic antiarrhythmicdrug
  antiarrhythmicmedication antibacterial antibacterialdrug antibiotic antibioticdrug anticholinergic anticholinergicdrug
  anticholinesterase anticoagulant anticoagulantmedication anticonvulsant anticonvulsantdrug antidepressant
  antidepressantdrug antidiabetic antidiabeticdrug antidiarrheal antidiarrhealdrug antidiuretic antidiureticdrug
  antidote antiemetic antiemeticdrug antiepileptic antiepilepticdrug antihistamine antihypertensive antihypertensivedrug
  antiinflammatory antiinflammatorydrug antimalarial antimalarialdrug antimetabolite antimycin antineoplastic
  antineoplasticantibiotic antineoplasticdrug antiprotozoal antiprotozoaldrug antipyretic antiseptic antispasmodic
  antispasmodicagent antitussive antivert antiviral antiviralagent antiviraldrug aperient apomorphine apresoline araroba
  argyrol arnica asparaginase aspirin aspirinpowder astringent astringentdrug atabrine atenolol atomiccocktail
  atorvastatin atromids atrovent augmentin aureomycin azactam azathioprine azithromycin azt aztreonam babyoil babypowder
  bacitracin bactericide balm basuco bathpowder baycol bayer benadryl benzylpenicillin betaadrenergicblocker betablocker
  betablockingagent betainterferon bextra bigh birchoil bitteraloes blacklotion blackwash blocadren blockingagent bolus
  boosterdose boostershot bracer brevibloc brompheniraminemaleate bronchodilator bufferedaspirin bufferin butazolidin
  calaminelotion calan calciumblocker calciumchannelblocker camphorice cancerdrug capoten capsule captopril carafate
  carbomycin carbondichloride cardizem cardura carminative carronoil carvedilol castoroil cataflam catapres cathartic
  catholicon cefadroxil cefobid cefoperazone cefotaxime ceftazidime ceftin ceftriaxone cefuroxime celebrex celecoxib
  cephalexin cephaloglycin cephaloridine cephalosporin cephalothin cerate cerivastatin chlorambucil chloramine
  chloraminet chloramphenicol chlorhexidine chloromycetin chloroquine chlorothiazide chlorpheniraminemaleate
  chlortetracycline chlortrimeton chrism chrisom chrysarobin cimetidine cipro ciprofloxacin claforan clinoril clofibrate
  clomipramine clonidine clopidogrelbisulfate clotbuster cocain cocaine codeine colchicine coldmedicine collyrium
  cordarone corgard coricidin coumadin counterirritant counterpoison crackcocaine crixivan crystalviolet cuprimine
  curative cure cureall cycloserine cyproheptadine cytotoxicdrug dapsone daricon darvon datril daypro ddc ddi decadron
  declomycin decoagulant decongestant delavirdine deltasone demeclocyclinehydrochloride demerol demulcent depokene
  desipramine desyrel dexamethasone dexamethasoneintensol dexone diabeta diacetylmorphine diaphoretic
  diclofenacpotassium diclofenacsodium dicloxacillin dicoumarol dicumarol didanosine dideoxycytosine dideoxyinosine
  diflunisal dihydrostreptomycin dilantin dilaudid diltiazem dimenhydrinate dimetane dimetapp diphenhydramine
  diphenylhydantoin disulfiram diuril dolobid dolophinehydrochloride dosage dose doverspowder doxazosin doxepin
  doxepinhydrochloride doxorubicin doxycycline dramamine drixoral drugcocktail drymustard dustingpowder dynapen edronax
  elavil elixophyllin elspar embrocation emeside emetic emetrol empirin emycin enalapril encainide enkaid
  entericcoatedaspirin ephedrine epsomsalts erythrocin erythromycin esmolol ethicaldrug ethosuximide ethril
  ethylenetetrachloride etodolac expectorant eyelotion eyewash facepowder famotidine febrifuge feldene fenoprofen
  fenoprofencalcium fentanyl fixedcombinationdrug flagyl flaxedil flecainide floxuridine fluorouracil fluoxetine
  fluoxetinehydrocholoride flurbiprofen fluvastatin fortaz fosamax fradicin fulvicin gabapentin gallamine
  gammainterferon gantanol gantrisin garamycin gemfibrozil gemonil gentamicin gentianviolet glipizide glucophage
  glucotrol glyburide goapowder gramicidin griseofulvin guanabenz haart haematinic harddrug headachepowder helldust
  helminthic hematinic heparin herbalmedicine heroin hexachlorophene hexadrol histamineblocker holyoil hydantoin
  hydralazine hydromorphone hydromorphonehydrochloride hydroxychloroquine hydroxytetracycline hytrin ibuprofen ilosone
  imavate imipramine immunosuppressant immunosuppressive immunosuppressivedrug immunosuppressor impraminehydrochloride
  imuran inderal indinavir indocin indomethacin inh inhalant inhalation inocor interferon invirase iodine iodoform
  ipecac ipratropiumbromide iproclozide isocarboxazid isoniazid isoproterenol isoptin isordil isosorbide isuprel kafocin
  kanamycin kantrex kaopectate keflex keflin keftab ketoprofen ketorolac ketorolactromethamine labetalol
  labetalolhydrochloride lamivudine larium larotid laudanum laxative ledercillinvk lenitive lescol lethaldose leukeran
  lincocin lincomycin liniment lipbalm lipidloweringmedication lipidloweringmedicine lipitor lipohepin liquaemin
  liquidpred lisinopril lodine lomotil lomustine lopid lopressor lotion lovastatin lozenge lypressin macrodantin
  magicbullet maleate mandelamine maoi marplan mavik maxzide mebendazole mecholyl meclizine meclizinehydrochloride
  meclofenamate meclofenamatesodium meclomen medicament medication medicinaldrug medicine mefenamicacid mefloquine
  mefloquinehydrochloride mefoxin melphalan menthol mentholatedsalve mepacrine meperidine meperidinehydrochloride
  mephaquine mephenytoin merbromine mercaptopurine mercurialointment mercurochrome merthiolate mesantoin metaproterenol
  metformin methacholine methadon methadone methadonehydrochloride methapyrilene metharbital methenamine methicillin
  methotrexate methotrexatesodium methyldopa methylsalicylate meticorten metoprolol metrazol metronidazole mevacor
  mexiletine mexitil micronase milontin minipress minocin minocycline mithracin mithramycin mitomycin morphia morphine
  motrin mutamycin mycomycin mycostatin mysoline nabumetone nadolol nafcil nafcillin nalfon nalidixicacid naphazoline
  naprosyn naproxen naproxensodium narcotic nardil nasaldecongestant nauseant nebcin nefazodone neggram nelfinavir
  neobiotic neomycin neosporin neostigmine neurontin nevirapine nifedipine nitrofurantoin nnrti
  nonsteroidalantiinflammatory nontricyclic nontricyclicantidepressant nontricyclicdrug normodyne nortriptyline norvir
  nosecandy nosedrops nostrum novobiocin nrti nsaid nuprin nuxvomica nydrazid nystan nystatin obidoximechloride ointment
  oncovin opiate opium oradexon orasone orinase orudis orudiskt oruvail overthecounterdrug overthecountermedicine
  oxacillin oxaprozin oxyphenbutazone oxyphencyclimine oxytetracycline oxytetracyclinehydrochloride oxytocic
  oxytocicdrug painkiller painpill palliative pamelor panacea panadol paregoric paroxetime patentmedicine paxil
  pediamycin pediapred penicillamine penicillin penicillinaseresistantantibiotic penicillinf penicilling penicillino
  penicillinv pentamethylenetetrazol pentazocine pentylenetetrazol pepcid periactin pharmaceutic pharmaceutical
  phenacetin phenaphen phenazopyridine phenelzine phenergan pheniramine phenolphthalein phenoxymethylpenicillin
  phensuximide phenylacetamide phenylbutazone phenylsalicylate phenyltoloxamine phenytoin physic pickmeup pill pindolol
  piperacillin piperazine pipracil piroxicam placebo plaquenil plavix polycillin polymox polymyxin ponstel
  powderedmustard pravachol pravastatin prazosin prednisolone prednisone prelone prescription prescriptiondrug
  prescriptionmedicine preventative preventive primaquine primaxin primidone principen prinival privine probenecid
  procarbazine procardia promethazine propanolol prophylactic propoxyphene propoxyphenehydrochloride prostigmin
  proteaseinhibitor protriptyline proventil prozac purgative purinethol pyocyanase pyocyanin pyridium pyrilamine
  quinacrine quinacrinehydrochloride quinidex quinidine quinine quinora radiopharmaceutical ramipril ranitidine raudixin
  raused reboxetine recalldose recreationaldrug refill relafen remedy rescriptor reserpine restorative retrovir
  ribavirin rifadin rifampin rimactane ritonavir robitussin rocephin rochellepowder rofecoxib rubbingalcohol rubefacient
  sacramentaloil salicylate salol salve sandril saquinavir sarafem scag sectral seidlitzpowder seidlitzpowders serpasil
  sertraline serzone simvastatin sinequan skag skampicillin sleepingcapsule sleepingdraught sleepingpill sleepingtablet
  slobid sodiumethylmercurithiosalicylate sodiumsalicylate soothingsyrup spasmolytic specific spectinomycin
  spironolactone ssri statin statindrug stjoseph streptomycin streptothricin styptic sublimaze subtilin sucralfate
  sudafed sudatory sudorific sulamyd sulfa sulfacetamide sulfadiazine sulfadrug sulfamethazine sulfamethoxazole
  sulfamezathine sulfanilamide sulfapyridine sulfisoxazole sulfonamide sulfonylurea sulindac sulpha suppository
  surmontil sweetbirchoil syntheticheroin tagamet talcum talcumpowder talwin tambocor tandearil tazicef tempra tenoretic
  tenormin terazosin terramycin tetrachlorethylene tetrachloroethylene tetracycline theobid theophylline therapeutic
  thiabendazole thimerosal thioguanine thiosulfil thiotepa thrombolytic thrombolyticagent timolol tobramycin tocainide
  tofranil toiletpowder tolazamide tolbutamide tolectin tolinase tolmetinsodium tonocard toradol tornado torodal
  trandate trandolapril tranylcypromine trazodone trazodonehydrochloride tricyclic tricyclicantidepressant
  triiodomethane trimipramine trimox tylenol tyrocidin tyrocidine tyrothricin ultracef unguent urex valdecoxib
  valproicacid vancocin vancomycin vasotec velban ventolin verapamil vermicide vermifuge vibramycin vinblastine
  vincristine viocin viomycin vioxx viracept viramune virazole visken voltaren vomit vomitive warfarin witchhazel
  wychhazel wytensin zalcitabine zantac zarontin zdv zestril zidovudine zinacef zincointment zithromax zocor zoloft
  zovirax zyloprim
foods: >-
  acidophilusmilk ackee ade adermin adobo afters agar aguacate ail aioli aiolisauce aitchbone alaskacrab albacore
  alewife alfalfasprout aliment alimentarypaste alimentation alldaysucker allemande allemandesauce allergydiet
  alligatorpear almondcookie almondcrescent almondextract alphatocopheral americancheese americanlobster americansmelt
  anadamabread anchovy anchovybutter anchovydressing anchovypaste anchovypizza anchovysauce aneurin angelcake
  anisecookie aniseed aniseseed annon antiberiberifactor antihemorrhagicfactor antiophthalmicfactor antipasto appetiser
  appetizer apple applebutter appledumpling applefritter applejelly applejuice applepie applesauce applesaucecake
  appletart appleturnover apricotbar apricotsauce armericancheddar artichokeheart ascorbicacid ashcake aspartame aspic
  atlanticsalmon atole avocado avocadopear axerophthol baba babka bacon baconlettucetomatosandwich baconstrip bagel
  baguet baguette bakedalaska bakedegg bakedgoods bakedpotato bakingchocolate bakingpowderbiscuit baklava balanceddiet
  bambooshoot bananabread bananasplit banger bannock bap barbecue barbecuedspareribs barbecuedwing barbecuesauce
  barbeque barley barleycandy barleysugar barleywater barmbrack bartlettpear batterbread battercake bavarianblue
  bavariancream bayleaf bayscallop bcomplex bcomplexvitamin bean beancurd beandip beansprout beantostada bearclaw
  bearnaise bearpaw bechamel bechamelsauce beefbourguignonne beefbroth beefburger beefburrito beeffondue beefgoulash
  beefjerky beefloin beefneck beefpatty beefroast beefsteak beefsteaktomato beefstew beefstock beefstroganoff
  beeftenderloin beeftongue beefwellington beetgreen beigel beignet belgianendive belgianwaffle bellapple belugacaviar
  benniseed bercy bercybutter berlindoughnut bermudaonion berry beurrenoisette beverage bialy bialystoker bibblettuce
  bigos biltong bingcherry bioflavinoid biotin birchbeer birdfeed birdfood birdseed biriani birthdaycake biryani biscuit
  bismark bisque bitok bitterchocolate bitterlemon bittersweetchocolate blackbean blackberry blackbread blackheartcherry
  blackolive blackpudding blacktea bladeapple bladeroast blanc blancmange blanddiet bleu blini blintz blintze bliny
  bloater bloodagar bloodmeal bloodpudding bloodsausage blowfish blt blueberrypie blueberryyogurt bluecheese bluecrab
  bluefin bluefintuna bluepoint boeuf boeufbourguignonne boileddinner boiledegg bolognasausage bonbon bonito bordelaise
  borsch borscht borsh borshch borsht bortsch bosc bostonlettuce bottledwater bottomround bouchee bouillabaisse bouillon
  bouilloncube bourguignon bourguignonsauce bowtiepasta bramleysseedling branchwater brandyball brandysnap branflake
  branmuffin bratwurst bread breaddough breadsauce breadstick breadstuff breakfastfood bream brickcheese bridecake brie
  brioche brisket brisling brittle brooktrout broth brownbetty brownbread brownbutter browniemix brownrice brownsauce
  brownsugar brunswickstew brusselsbiscuit brusselssprouts bubblegum buckwheatcake buffalofish buffalowing bulghur
  bulgur bulgurpilaf bulgurwheat bullacegrape bullybeef bun burgoo burgundysauce burrito butter butterbean buttercookie
  buttercrunch butterfish butterheadlettuce buttermilk buttermilkbiscuit buttermilkpancake butterscotch butty bvitamin
  cabbage cachou caesarsalad cafenoir caferoyale caffelatte cakemix calamari calamary calciferol calfsbrain
  calfsfootjelly calfsliver calfstongue calvesfeet calvesliver cambrictea camembert camomiletea canadianbacon canape
  canaryseed candiedapple candiedfruit candy candyapple candybar candycane candycorn candyegg candyfloss candykiss
  cannedfood cannedfoods cannedgoods cannedmeat cannelloni cannibalmound capersauce capon cappelletti cappuccino
  cappuccinocoffee caramel caramelapple caramelbun caramelizedsugar carawayseed carbohydrateloading carboloading
  carbonara carbonatedwater carbonnadeflamande cardamum carissaplum carobbar carobpowder carp carrotjuice carrotpudding
  carrotstick casaba casabamelon cassareep casserole castersugar castorsugar catfish catfood catsup cattlecake caviar
  caviare celerysalt celeryseed celerystick certifiedmilk cetchup challah chapati chapatti charlotterusse cheddarcheese
  cheese cheeseburger cheesecake cheesedip cheesefondue cheesepizza cheesesauce cheesesouffle cheesespread chefssalad
  cherimolla cherrystone cherrystoneclam cheshirecheese chevre chewinggum chicken chickenbroth chickencacciatora
  chickencacciatore chickencasserole chickenfeed chickenkiev chickenliver chickenmarengo chickenmousse chickenpaprika
  chickenpaprikash chickenprovencale chickenpurloo chickensalad chickensandwich chickensoup chickenstew chickenstock
  chickentaco chickentetrazzini chicoryescarole chiffoncake chili chilidog chilipowder chilisauce chilivinegar chilli
  chilly chine chinesecelery chinesedate chinesejujube chinooksalmon chipolata chipotle chips chitlings chitlins
  chitterlings choc chocice chocolate chocolatebar chocolatecake chocolatecandy chocolateeclair chocolateegg
  chocolatefondue chocolatefudge chocolatekiss chocolateliquor chocolatemilk chocolatemousse chocolatepudding
  chocolatesauce chocolatesyrup chocolatetruffle choicemorsel cholecalciferol choline choppedsteak chopsteak chopsuey
  chorizo chowchow chowder chowmein christmascake christmaspudding chuck chutney chyme cider cidervinegar cinnamonbread
  cinnamonbun cinnamonroll cinnamonsnail cinnamontoast cisco citrin citron citrousfruit citrus citrusfruit civetbean
  clabber clamchowder clamdip clarifiedbutter cling clingstone clottedcream cloverleafroll clubsandwich clubsoda
  clubsteak cobalamin cocacola cockaleekie cockle cocktailsauce cockyleeky cocoa cocoapowder coconut coconutcake
  coconutcream coconutmacaroon coconutmeat coconutmilk coconutwater coddledegg codfish codfishball codfishcake coffee
  coffeecake coffeecappuccino coffeecream coffeering coffeeroll coffeeroyal coffeesubstitute coho cohoe cohosalmon
  colaextract colbert colbertbutter coldcereal coldcuts coleslaw collardgreens collards coloring colostrum colouring
  combinationsalad comestible comfit comfortfood commissariat commonsorrel compote concoction concordgrape condensedmilk
  condiment confect confection confectionery confit confiture congee congou congoutea conserve conserves consomme
  conveniencefood cookie cookingapple cookingchocolate copra coquille coquillessaintjacques corianderseed cornbeef
  cornbread corncake cornchip cornchowder corndab corndodger cornedbeef cornflake cornfritter cornishpasty cornmeal
  cornmealmush cornmuffin cornpone cornpudding cornsyrup corntash cortland cottagecheese cottagepie cottoncandy
  coughdrop couscous couverture cowsmilk crabapplejelly crabcocktail crablegs crablouis crabmeat crackedwheat
  crackedwheatbread cracker cranberryjuice cranberrysauce crape crappie cration crawdad crawfish crayfish creamcheese
  creampuff creamsauce creamsoda creepfeed cremeanglais cremebrulee cremecaramel crepesuzette crescentroll crisp
  crispheadlettuce croaker croissant crookneck crooknecksquash croquette crossbun crouton crownroast
  cruciferousvegetable crudites cruller crumbcake crumpet crystallizedfruit crystallizedginger cubansandwich cud cuke
  culturemedium cupcake cuppa cupper curd curlyendive currant curry currypowder currysauce cusk custard cyanocobalamin
  cyder dainty dairyproduct damson danishblue danishpastry darjeeling darkbread darkchocolate darkmeat datebar datebread
  datenutbread decaf decaffeinatedcoffee deepdishpie dehydratedfood dehydratedfoods dehydroretinol delicatessen
  delicatessenfood delicious delmonicosteak demerarasugar demiglace demiglaze demitasse dessert dessertapple deviledegg
  devilsfood devonshirecream diabeticdiet diet dietary dietarysupplement dikabread dillpickle dillseed dillweed
  divinityfudge dogbiscuit dogfood dolmas dolphinfish donut doublecream doublecreme doublegloucester dough dragee
  dragonseye drawnbutter dressing driedapricot driedfruit driedmilk drinkable drinkingchocolate drinkingwater dripcoffee
  dropbiscuit droppedegg dropscone drycereal drymilk drymustard duckling duckpate ducksauce duff dumpling dumplings
  dungenesscrab dutchprocessedcocoa easteregg eatable eatage eatingapple eats ecclescake eclair ecrevisse edam edda
  edible ediblebean ediblecorn ediblefruit eel eggcream eggdropsoup eggfruit eggnoodle eggplant eggroll eggs
  eggsbenedict eggwhite eggyolk elver emmental emmentaler emmenthal emmenthaler enchilada englishmuffin englishsole
  ensilage entrecote entree entremets ergocalciferol escallop escargot escarole espagnole espresso europeanblueberry
  europeanlobster europeansmelt evaporatedmilk faddiet falafel farfalle farina farmcheese farmerscheese fastfood
  fastnacht fatback fatsolublevitamin fedelline feed feedgrain felafel fennelseed fenugreekseed fettuccine
  fettuccinealfredo fettuccini fieldration fieldsoybean filet filetmignon fillet finesherbes fingerfood finnan
  finnanhaddie finnanhaddock finocchio firmomelet fishball fishcake fishchowder fishfinger fishloaf fishmeal fishmousse
  fishpaste fishsteak fishstew fishstick fixings fizz flageolet flametokay flan flanksteak flannelcake flapcake flapjack
  flatbone flatbread flatbrod flatfish flavorer flavoring flavourer flavouring flitch flounder flour fluffyomelet
  flummery foiegras folacin folate folicacid fondant fondu fondue food foodcache foodcolor foodcoloring foodcolour
  foodcolouring foodgrain foodproduct forage forcemeat fordhooks foremilk forequarter foreshank fortunecookie frangipane
  frankfurter frankfurterbun freestone frenchbean frenchbread frenchdressing frenchendive frenchfriedpotatoes
  frenchfries frenchfritter frenchloaf frenchomelet frenchpancake frenchpastry frenchtoast freshbean freshfood
  freshfoods freshwaterbass freshwaterbream freshwaterfish fricandeau fricassee friedcake friedegg friedrice frier fries
  frijolesrefritos frittata fritter fritterbatter froglegs frozencustard frozendessert frozenfood frozenfoods
  frozenpudding frozenyogurt fruitbar fruitcocktail fruitcompote fruitcrush fruitcustard fruitdrink fruitjuice
  fruitsalad frumenty frybread fryer fudge fudgesauce fugu galantine gammon gardencress gardentruck garlicbread
  garlicbutter garlicclove garlicsalt garlicsauce gateau gazpacho gefiltefish gelatindessert genipap genoise
  germanpancake ghee gherkin giblet giblets gigot gingerale gingerbeer gingerbread gingerbreadman gingernut gingerpop
  gingerroot gingersnap globepepper glutenbread glutenfreediet gnocchi goatcheese goatsmilk gobbet goldendelicious
  goldensyrup goody gooseliver gorgonzola gouda goudacheese goulash grahambread grahamcracker grahamflour grannysmith
  granola granolabar granulatedsugar grape grapefruitjuice grapefruitpeel grapejelly grapejuice gratedcheese gravy
  graymullet graysole greenbean greengage greengageplum greengoods greengroceries greenmayonnaise greenolive greenonion
  greenpea greenpepper greens greensalad greensoybean greentea grenadine greymullet greysole griddlecake grimesgolden
  grinder grissino grist grits groats groundbeef grouper grouse grub gruel gruyere guacamole guanabana guineahen gulyas
  gum gumball gumdrop gyro haddock haggis hake halal halfandhalf halfandhalfdressing halibut hallah ham hamburger
  hamburgerbun hamburgerroll hamburgersteak hamhock hamsandwich handcheese hardbake hardboiledegg hardcandy
  hardcookedegg hardroe hardroll hardsauce hardshellclam hardtack haricotsverts haricotvert hash haslet hastypudding hay
  headcheese healingherb healthfood heavycream hepatoflavin herbal herbaltea herbtea herosandwich herring herringsalad
  hersheybar highproteindiet highvitamindiet hindquarter hindshank hoagie hoagy hoecake hoisinsauce hollandaise
  homefriedpotatoes homefries hominy hominygrits hommos homogenizedmilk honey honeybun honeycake honeycombtripe
  honeycrisp honeydew horsdoeuvre horsebean horseflesh horsemeat horseradishsauce hotcake hotcereal hotchocolate
  hotdogbun hotfudgesauce hotpot hotsauce hoummos huitre hummus humous hungariangoulash hungariansauce hunterschicken
  hunterssauce hushpuppy hydromel hyson iceberglettuce iceboxcake icecoffee icecream icecreamcake icecreamcone
  icecreamsundae icedcoffee icedtea icelolly icemilk icetea icewater icingsugar indianmeal indianrelish indianrice
  ingesta inositol instantcoffee intermixture irishburgoo irishcoffee irishpotato irishstew italianbread italiandressing
  italianrice italiansandwich jacketpotato jaffaorange jak jalapenopepper jam jamaicaapple jambalaya jambon japanesecrab
  jawbreaker jello jelly jellybean jellydoughnut jellyegg jellyroll jerkedmeat jerky jewishrye jimmies johnnycake
  jonathan jook journeycake juice julienne juliennevegetable jumbal juniperberries junket junkfood kabob kaiapple
  kaiserroll kasha kebab kedgeree kentuckywonder ketchup keylime kibble kickshaw kidneypie kingcrab kingfish kingsalmon
  kipper kipperedherring kipperedsalmon kishke kiwifruit knackwurst knish knockwurst kosher kration lactoflavin
  ladyfinger lakeherring laketrout lambchop lambcurry lambroast lambsquarter langouste langoustine lansa lansat lanseh
  lanset larder largemouthbass lasagna lasagne latke latte layercake leafyvegetable leechee leftovers lekvar lemon
  lemonade lemonademix lemonbutter lemoncheese lemoncurd lemondrop lemonextract lemonjuice lemonoil lemonsole lentil
  lentilsoup lichi liederkranz lifesaver lightbread lightcream lightdiet limburger limeade limejuice limpa limpet
  lingcod linguica linguine linguini liquiddiet litchee litchinut lithiawater littleneck littleneckclam liverpudding
  liversausage liverwurst loaf loafsugar loblolly lobscouse lobscuse lobster lobsterbutter lobsternewburg lobsterstew
  lobstertail lobstertart lobsterthermidor loin lollipop longneckclam looseleaflettuce lorenzodressing lovephilter
  lovephiltre lovepotion lowbushcranberry lowcaloriediet lowfatdiet lowfatmilk lowsaltdiet lowsodiumdiet lozenge
  lumpsugar luncheonmeat lunchmeat lutefisk lutfisk lychee lyehominy lyonnaisesauce macaronisalad macaroon macedoine
  mackerel macoun macrobioticdiet madeiracake madeirasponge madrilene mahimahi maincourse mainelobster manicotti
  maplesyrup marblecake marchpane margarine marge marinade marinara marmalade marmaladeplum marmite marrowfatpea
  marshmallow marshmallowfluff marylandchicken marzipan mascarpone mashedpotato matelote matzah matzahball matzahmeal
  matzo matzoball matzoh matzohball matzohmeal matzomeal mayo mayonnaise mcintosh meat meatball meatloaf meatpie
  melbatoast melon melonball menadione meringuekiss meunierebutter micronutrient milk milkchocolate milkpowder milt
  mince mincemeat mincepie mineralwater minestrone mintcandy mintsauce minutesteak miraculousfood miso mix mochacoffee
  molasses molassescookie molasseskiss molassestaffy moldedsalad monkeybread monkfish monosodiumglutamate mornaysauce
  mostaccioli mothersmilk moussaka mousse mouton mozzarella msg mudcat muenster muesli muffin mulledcider mullet
  mulligan mulliganstew mulligatawny multivitamin multivitaminpill murphy muscatgrape mushroomsauce mushypeas
  muskellunge mussel mustardgreens mustardsauce mustardseed mutton muttonchop naan nacho nantua naphthoquinone
  nativepeach navelorange navybean nearbeer necksweetbread nesselrode nesselrodepudding newburgsauce newtownwonder
  niacin nicotinicacid noodle northernlobster northernspy norwegianlobster nougat nougatbar nourishment novalox
  novasalmon nutbar nutbread nutbutter nutrient nutrientagar nutriment oatcake oatmeal oatmealcookie obesitydiet
  oceanperch octopus oenomel offal oilcake oilmeal oleo oleomargarine ollapodrida omelet omelette onionbagel onionbread
  onionbutter onionroll onionsalt oolong openfacesandwich opensandwich orange orangeade orangejuice
  orangejuiceconcentrate orangemarmalade orangepekoe orangesoda orangetoast oreo oreocookie organs orzo ossobuco
  ovalbumin ovenstuffer ovoflavin oxtailsoup oystercracker oysterdressing oystersrockefeller oysterstew oysterstuffing
  pablum pabulum paella pancake pancakebatter pandowdy panfish pangravy panocha panoche pantothen pantothenicacid
  papayajuice paprikasauce parfait parmesan partridge pascalcelery paschalcelery passionfruit pasta pastasalad
  pastasauce pasteurizedmilk pastil pastille pastrami pastry pastrydough pasty pate patefeuillete patty pattyshell pea
  peabean peachmelba peachsauce peaflour peanutbar peanutbrittle peanutbutter pear pearlbarley pearlhominy pearmain
  peasepudding peasoup pecanpie pekoe pemican pemmican penne penoche penuche peppercorn pepperedsteak peppermintcandy
  peppermintoil peppermintpatty pepperoni pepperonipizza pepperpot peppersauce peppersteak pepsi pepsicola perishable
  pesto petfood petitemarmite petitfour pfannkuchen philter philtre phyllo phylloquinone phytonadione piccalilli
  pickerel pickle pickledherring picklerelish picnicham picnicshoulder pie piecrust pieplant pieshell pigsfeet
  pigsknuckles pigswill pigwash pilaf pilaff pilau pilaw pilchard pilotbiscuit pilotbread pimentobutter pinbone
  pineappleguava pineapplejuice pinole pintobean pinwheelroll pippin pirogi piroshki pirozhki pita pizza pizzapie plaice
  plainflour plumduff plumpudding plumsauce poachedegg pocketbread poi poitrinedagneau poivrade polenta polishedrice
  polony pompano pone poorboy popcornball popover poppyseed popsicle porc porcupineball porcupines porgy pork
  porkandvealgoulash porkbelly porkchop porkholt porkloin porkpie porkroast porksausage porktenderloin porridge
  porterhouse porterhousesteak postum potable potage potato potatochip potatopancake potatopeel potatopeelings
  potatosalad potatoskin potaufeu potcheese potherb potion potlikker potliquor potpie potroast pottage poufpaste poulet
  poulette poundcake powderedginger powderedmilk powderedmustard powderedsugar praline prawn premix preserves pretzel
  prima processcheese processedcheese produce profiterole prosciutto provender provisions prune prunecake prunewhip
  pteroylglutamicacid pteroylmonoglutamicacid pud pudding puffbatter puffedrice puffedwheat puffer pufferfish puffpaste
  pullet pumpernickel pumpkinpie puree purloo purpleonion pyridoxal pyridoxamine pyridoxine quahaug quahog quail
  quantong quarkcheese quesadilla quichelorraine quickbread quininewater rabbitfood radicchio radish ragout rainbowsmelt
  rainbowtrout raiseddoughnut raisin raisinbran raisinbread raisincookie raisinnutcookie raita ramekin ramequin rarebit
  ratafiabiscuit ratatouille ratcheese ration ravigote ravigotte ravioli rawmeat rawmilk rawvegetable readymix
  rechewedfood reddelicious redfish redhot redmeat redonion redpepper redrockfish redsalmon redsnapper reducingdiet
  refinedsugar refriedbeans refrigeratorcookie remouladesauce retinol rhubarb rhubarbpie ribier riboflavin ribroast rice
  ricotta rigatoni rijstafel rijstaffel rijsttaffel ripeolive risotto rissole riverpear riverprawn roast roastbeef
  roastlamb roastpork roastveal rockcake rockcandy rockfish rocklobster rocksalmon roe rolledbiscuit rolledoats rollmops
  rolypolypudding romaine romebeauty rootbeer rootvegetable roquefort roquefortdressing rosefish roughage roulade
  roundclam roundsteak roux rugelach ruggelach rugulah rumbaba rumproast rumpsteak rusk russiandressing
  russianmayonnaise rutabaga ryebread sabayon saccharin sailfish saintjohnsbread salad saladcream saladdressing
  saladgreen saladgreens saladnicoise salami salisburysteak sallylunn salmi salmonloaf salmontrout salsa saltcod
  saltfreediet saltine saltpork saltrisingbread saltwaterfish samosa sanddab sandwich sandwichplate sapodillaplum sapota
  sapsago saratogachip sardine sashimi sauce saucealbert saucechausseur sauceespagnole saucelouis sauceverte
  saucevinaigrette sauerbraten sauerkraut sausage sausagemeat sausagepizza sausageroll saute savarin saveloy savoury
  scaldedmilk scallopine scallopini scampi scampo scandinavianlox schnecken schnitzel schrod scollop scone scotchbroth
  scotchegg scotchkiss scotchpancake scotchwoodcock scouse scragend scrambledeggs scrapple scrod scrumpy scup
  scuppernong seabass seabiscuit seabream seafood seafoodnewburg seafoodsauce seascallop seasonedsalt seasoning seasquab
  seatrout seckel seckelpear seedcake seededraisin seedlessraisin selfraisingflour selfrisingflour seltzer
  semiskimmedmilk semisweetchocolate semolina sesameseed shad shadberry shadroe shank shawneecake shellfish shepherdspie
  sherbert sherbet shinbone shipbiscuit shirredegg shishkebab shooflypie shortbread shortbreadcookie shortcake shortribs
  shrimpbutter shrimpcocktail shrimpnewburg shrimpsauce sicilianpizza sidedish sideorder silage silversalmon simnel
  singlecream sinker sirloin sirloinsteak sirlointip sirup skilletbread skilletcake skilly skimmedmilk skimmilk slaw
  slipskingrape slop sloppyjoe slops slumgullion smallmouthbass smelt smitane smokedeel smokedhaddock smokedherring
  smokedmackerel smokedsalmon snackfood snailbutter snapbean sockeye sockeyesalmon sodabiscuit sodacracker sodapop
  sodawater softdiet softdrink softpretzel softroe softroll softshellclam softshellcrab softshelledcrab
  solanaceousvegetable solidfood soochong sorb sorbet sorghummolasses soubise souchong souffle soulfood soup sourball
  sourbread sourcream sourdoughbread souredcream sourmilk soursalt souvlaki souvlakia sowbelly soyamilk soybeanflour
  soybeanmeal soybeanmilk soyflour soymilk soysauce spaghetti spaghettini spaghettisauce spam spanishburgoo
  spanishmackerel spanishonion spanishpaprika spanishrice sparerib spareribs sparklingwater sparling spatchcock
  spearmintoil speckledtrout spicecake spicecookie spinylobster splitpea splitpeasoup spoilable spongecake spoonbread
  spoonfood spotteddick sprat springonion springroll sprinkles spud spunsugar squab squashpie squid staraniseed starches
  starfruit stayman staymanwinesap steak steaksauce steaktartare steamedpudding steamer steamerclam stewmeat
  stickcinnamon stickybun stilton stockcube stockfish stodge stomachsweetbread stonecrab storecheese stover strawberry
  strawberryjam strawberrypreserves streusel stringbean stringcheese stripedbass stripsteak strudel stuffedcabbage
  stuffedderma stuffedegg stuffedmushroom stuffedpeppers stuffedtomato stuffing sub submarinesandwich succade succotash
  sucklingpig suetpudding sugar sugarapple sugarcandy sugarcookie sugarloaf sugarplum sugarsyrup sugarwater sukiyaki
  sultana summercrookneck summersavoury sunchoke sundae sunfish suntea sushi sustenance swedishmeatball swedishrye
  sweetbread sweetbreads sweetcider sweetcup sweetener sweetening sweetmeat sweetorange sweetpickle sweetroll swill
  swisscheese swissroll swisssteak swordfish syrup tabascosauce tabbouleh tablemustard tablesalt tabooli tacosauce taffy
  taffyapple tagliatelle tahini takeaway takeout takeoutfood tamalepie tapenade tapioca tapiocapudding taroroot
  tartaresauce tartarsauce tartarsteak tartlet tater tbonesteak tea teabag teabiscuit teabread teacake tealeaf
  tealikedrink tempura teriyaki terrine tetrazzini thiamin thiamine thompsonseedless threedecker throatsweetbread tidbit
  timbale timbalecase tinnedgoods tinnedmeat tipsycake tiramisu tisane titbit toadinthehole toast tocopherol toffee
  toffeeapple toffy tofu tomalley tomato tomatoconcentrate tomatojuice tomatoketchup tomatopaste tomatosauce tonic
  tonicwater topround torte tortellini tortilla tortillachip tossedsalad tostada tournedos tourtiere trainingtable
  treacle treat trifle tripe triplecream triplecreme tripledecker troche trout tuck tunaburger tunafish tunasalad tunny
  turbot turkeystew turkeystuffing turkishcoffee turkishdelight turnipgreens turtlebean turtlesoup tuttifrutti tvdinner
  twicebakedbread twinkie ugli ulcerdiet unleavenedbread upsidedowncake valenciaorange vanillabean vanillaextract
  vanillapudding varietymeat veal vealparmesan vealparmigiana vealroast vealscallopini veau veg vegetable vegetablesoup
  vegetarianism veggie veloute velveeta venison vermicelli viand viands vichyssoise vichywater victoriaplum
  victoriasandwich victoriasponge victual victuals vidaliaonion viennaroll viennasausage vinaigrette vinegar viosterol
  virginiaham vitamin vitamina vitaminb vitaminbc vitaminc vitamind vitamindeficiencydiet vitamine vitaming vitaminh
  vitamink vitaminm vitaminp vitaminpill vitellus volaille volauvent waffle waldorfsalad waterbiscuit waterlemon
  watersolublevitamin weakfish weddingcake wedgebone weenie welshrabbit welshrarebit westernomelet westernsandwich
  wheatflake wheatflour wheatgerm whelk whippingcream whitebait whitebean whitebread whitecake whitechocolate whitefish
  whiterice whitesauce whiting wholemilk wienerschnitzel wienerwurst wildfowl windfall winesap winesauce winevinegar
  winkle winterflounder wintergreenoil wintersavoury wishwash wonton wontonsoup worcestersauce worcestershire
  worcestershiresauce yakbutter yaksmilk yellowbean yellowdelicious yellowtailflounder yellowturnip yoghourt yoghurt
  yogurt yolk yorkshirepudding zabaglione zep ziti zwieback
