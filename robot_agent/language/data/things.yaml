# The things of a home, by their English name. A site's name or alias that is any of a thing's words
# can then be asked for by all of them. The first word of a language is the one used in replies.
#   is:   wider words. "The chair" means the armchair, if that is the only chair.
#   near: what it surely means where the site has no such thing. "The table" is then the desk.
#   like: what people may mean by this word where the site has no such thing. The robot asks.
#   any:  which to take for "a towel", where the site has several kinds and any would do.
#   rim:  what "on" it may mean. The robot asks.
#   built_in: whether another piece of furniture may have one, as in "the desk drawer".
#   encloses: whether "its shelf" may mean the inside of it. The robot asks.
# Only the section `things` holds what the robot looks for where the site does not list it.

rooms:
  kitchen: {ko: [부엌, 주방], vi: [bếp, nhà bếp, phòng bếp]}
  living room: {en: [lounge, sitting room, family room], ko: [거실], vi: [phòng khách]}
  bedroom: {ko: [침실, 안방], vi: [phòng ngủ]}
  bathroom: {en: [washroom, restroom], ko: [욕실, 화장실], vi: [phòng tắm, nhà tắm, nhà vệ sinh]}
  dining room: {ko: [식당], vi: [phòng ăn]}
  hall: {en: [hallway, corridor, entrance], ko: [복도, 현관], vi: [hành lang]}
  office: {en: [study], ko: [서재], vi: [phòng làm việc]}
  garage: {ko: [차고], vi: [nhà để xe]}
  garden: {en: [yard], ko: [정원, 마당], vi: [vườn]}
  balcony: {ko: [베란다, 발코니], vi: [ban công]}

people:
  user: {ko: [사용자], vi: [người dùng]}
  grandma: {en: [grandmother, granny, nana], ko: [할머니]}
  grandpa: {en: [grandfather, granddad], ko: [할아버지]}
  mother: {en: [mom, mum], ko: [어머니, 엄마], vi: [mẹ]}
  father: {en: [dad], ko: [아버지, 아빠], vi: [bố]}
  carer: {en: [caregiver], ko: [간병인, 보호자], vi: [người chăm sóc]}

fixtures:
  # Furniture
  table: {ko: [탁자, 테이블], vi: [bàn], near: [desk], like: [counter]}
  dining table: {en: [dinner table, kitchen table, dining room table], ko: [식탁], vi: [bàn ăn], is: [table], like: [table]}
  coffee table: {en: [low table, center table], ko: [거실 탁자, 커피 테이블], vi: [bàn trà, bàn cà phê], is: [table], like: [table]}
  side table: {en: [end table, corner table, accent table, nightstand, night table, bedside table, bed table,
    bedside stand, bedside cabinet, bed stand], ko: [협탁, 침대 옆 탁자, 침대 협탁, 사이드 테이블],
    vi: [tủ đầu giường, bàn đầu giường, bàn cạnh giường], is: [table, stand], like: [table]}
  desk: {en: [computer desk, writing desk, work desk], ko: [책상], vi: [bàn làm việc, bàn học], like: [table, dresser]}
  counter: {en: [countertop, worktop, work surface, benchtop, kitchen island, island, vanity], ko: [조리대, 카운터],
    vi: [quầy bếp, quầy, bàn bếp, kệ bếp, mặt bếp], like: [table]}
  stand: {like: [table, shelf]}
  tv stand: {en: [television stand, tv table, tv cabinet, tv unit, entertainment center, entertainment stand,
    media console], ko: [티비장, 거실장], vi: [kệ tivi], is: [stand], like: [dresser]}
  shelf: {en: [shelving, shelving unit, bookshelf, bookcase], ko: [선반, 책장, 책꽂이], vi: [kệ, kệ sách, giá sách, giá],
    like: [cart], built_in: true}
  rack: {like: [shelf, cart, towel holder]}
  cart: {en: [trolley], ko: [카트, 수레], vi: [xe đẩy], like: [shelf]}
  tray: {ko: [쟁반, 트레이], vi: [khay, mâm]}
  drawer: {ko: [서랍], vi: [ngăn kéo, hộc tủ, hộc], built_in: true}
  dresser: {en: [bureau, chest of drawers, sideboard, credenza], ko: [서랍장, 화장대], vi: [tủ ngăn kéo], like: [desk, cabinet]}
  cabinet: {en: [cupboard], ko: [수납장, 찬장, 캐비닛], vi: [tủ, tủ bếp], like: [dresser, drawer], encloses: true}
  wardrobe: {en: [closet], ko: [옷장], vi: [tủ quần áo], like: [cabinet], encloses: true}
  safe: {en: [lockbox, safe box, vault], ko: [금고], vi: [két sắt], encloses: true}
  chair: {ko: [의자], vi: [ghế], like: [sofa, stool]}
  armchair: {en: [recliner, easy chair, lounge chair, sofa chair], ko: [안락의자], vi: [ghế bành], is: [chair], like: [chair]}
  sofa: {en: [couch, settee, loveseat], ko: [소파], vi: [ghế sofa, sô pha], like: [armchair]}
  ottoman: {en: [footstool, footrest, pouf, hassock], like: [stool]}
  stool: {ko: [스툴], vi: [ghế đẩu], like: [ottoman, chair]}
  bed: {en: [mattress], ko: [침대], vi: [giường]}
  trash can: {en: [trash, bin, trash bin, garbage, garbage can, garbage bin, rubbish, rubbish bin, wastebasket,
    waste bin, waste can, wastepaper basket, dustbin, recycling bin, recycle bin, recycling, trash basket,
    garbage pail, trash receptacle], ko: [쓰레기통, 휴지통], vi: [thùng rác, sọt rác]}
  laundry hamper: {en: [hamper, laundry basket, laundry bin, clothes hamper], ko: [빨래 바구니], vi: [giỏ đồ giặt], is: [basket]}
  floor: {en: [ground, carpet, rug], ko: [바닥], vi: [sàn, sàn nhà]}
  wall: {ko: [벽], vi: [tường]}
  window: {en: [windowsill], ko: [창문], vi: [cửa sổ]}
  door: {ko: [문], vi: [cửa]}
  mirror: {ko: [거울], vi: [gương]}

  # Fittings and appliances
  sink: {en: [sink basin, washbasin], ko: [싱크대, 세면대, 개수대], vi: [bồn rửa, chậu rửa], is: [basin], rim: [counter]}
  bathtub: {en: [tub, bath, bathtub basin], ko: [욕조], vi: [bồn tắm], is: [basin]}
  basin: {}
  toilet: {en: [toilet tank, water tank, tank, commode, cistern, toilet bowl], ko: [변기], vi: [bồn cầu]}
  holder: {en: [hanger, hook, dispenser]}
  towel holder: {en: [towel rack, towel bar, towel rail, towel rod], ko: [수건걸이], vi: [giá treo khăn], is: [holder]}
  hand towel holder: {en: [towel ring, hand towel ring, hand towel rack], is: [holder]}
  toilet paper holder: {en: [toilet paper hanger, toilet paper dispenser, toilet roll holder, toilet paper roll holder,
    toilet paper rack, toilet paper hook, paper holder, roll holder, tissue holder], ko: [휴지걸이], is: [holder]}
  fridge: {en: [refrigerator, icebox], ko: [냉장고], vi: [tủ lạnh], encloses: true}
  freezer: {ko: [냉동실], vi: [tủ đông], like: [fridge]}
  microwave: {en: [microwave oven], ko: [전자레인지], vi: [lò vi sóng]}
  stove: {en: [stove burner, burner, stovetop, cooktop, hob, cooker, range], ko: [가스레인지, 레인지], vi: [bếp ga, bếp điện]}
  oven: {ko: [오븐], vi: [lò nướng], like: [stove, microwave]}
  toaster: {ko: [토스터], vi: [máy nướng bánh mì]}
  coffee machine: {en: [coffee maker, espresso machine], ko: [커피 머신], vi: [máy pha cà phê]}
  dishwasher: {ko: [식기세척기], vi: [máy rửa bát]}
  television: {en: [tv, telly], ko: [텔레비전, 티비], vi: [tivi]}
  lamp: {en: [light, light switch, desk lamp, floor lamp], ko: [전등, 불, 램프, 조명, 스탠드], vi: [đèn]}
  fan: {ko: [선풍기], vi: [quạt]}

things:
  # Kinds
  drink: {en: [beverage, something to drink], ko: [음료, 음료수, 마실 것, 마실 거, 마실 걸], vi: [đồ uống, thức uống, nước uống, gì đó để uống]}
  food: {en: [something to eat], ko: [음식, 먹을 것, 먹을 거, 먹을 걸], vi: [đồ ăn, thức ăn, gì đó để ăn]}
  snack: {en: [treat], ko: [간식], vi: [đồ ăn vặt, đồ ăn nhẹ], is: [food]}
  fruit: {ko: [과일], vi: [trái cây, hoa quả], is: [food]}
  vegetable: {en: [veggie], ko: [채소, 야채], vi: [rau], is: [food]}
  medicine: {en: [medication, meds, pills, tablets, pill, drugs, drug, capsules, sedative], ko: [약, 알약], vi: [thuốc]}
  utensil: {en: [cutlery, silverware]}
  dish: {like: [plate, bowl]}

  # Food and drink
  apple: {ko: [사과], vi: [táo], is: [fruit]}
  banana: {ko: [바나나], vi: [chuối], is: [fruit]}
  orange: {en: [tangerine], ko: [오렌지, 귤], vi: [cam], is: [fruit]}
  pear: {ko: [배], vi: [lê], is: [fruit]}
  lemon: {ko: [레몬], vi: [chanh], is: [fruit]}
  strawberry: {ko: [딸기], vi: [dâu tây, quả dâu, trái dâu], is: [fruit]}
  peach: {ko: [복숭아], vi: [quả đào, trái đào], is: [fruit]}
  plum: {ko: [자두], vi: [quả mận, trái mận], is: [fruit]}
  grapes: {ko: [포도], vi: [chùm nho, quả nho, trái nho], is: [fruit]}
  mango: {ko: [망고], vi: [xoài], is: [fruit]}
  kiwi: {ko: [키위], vi: [quả kiwi], is: [fruit]}
  melon: {ko: [멜론, 참외], vi: [dưa lưới], is: [fruit]}
  carrot: {ko: [당근], vi: [cà rốt], is: [vegetable]}
  onion: {ko: [양파], vi: [củ hành, hành tây], is: [vegetable]}
  cucumber: {ko: [오이], vi: [dưa chuột, dưa leo], is: [vegetable]}
  crackers: {ko: [크래커], vi: [bánh quy giòn], is: [snack]}
  chocolate: {ko: [초콜릿, 초콜렛], vi: [sô cô la], is: [snack]}
  candy: {en: [sweets], ko: [사탕], vi: [viên kẹo], is: [snack]}
  pudding: {ko: [푸딩], vi: [bánh pudding], is: [snack]}
  jelly: {ko: [젤리], vi: [thạch], is: [snack]}
  ice cream: {ko: [아이스크림], vi: [kem], is: [snack]}
  yogurt: {en: [yoghurt], ko: [요구르트, 요거트], vi: [sữa chua], is: [food]}
  cereal: {ko: [시리얼], vi: [ngũ cốc], is: [food]}
  soup: {ko: [수프, 스프], vi: [súp], is: [food]}
  tuna: {ko: [참치], vi: [cá ngừ], is: [food]}
  spam: {ko: [스팸], vi: [thịt hộp], is: [food]}
  sugar: {ko: [설탕], vi: [đường], is: [food]}
  mustard: {ko: [머스터드, 겨자], vi: [mù tạt], is: [food]}
  ketchup: {ko: [케첩], vi: [tương cà], is: [food]}
  tomato: {ko: [토마토], vi: [cà chua], is: [vegetable]}
  potato: {ko: [감자], vi: [khoai tây], is: [vegetable]}
  lettuce: {ko: [상추, 양상추], vi: [xà lách], is: [vegetable]}
  cabbage: {ko: [양배추], vi: [bắp cải], is: [vegetable], like: [lettuce]}
  egg: {ko: [달걀, 계란], vi: [trứng], is: [food]}
  bread: {en: [loaf, bread loaf], ko: [빵, 식빵], vi: [bánh mì], is: [food]}
  cookie: {en: [biscuit], ko: [과자, 쿠키], vi: [bánh quy], is: [snack]}
  water: {ko: [물], vi: [nước], is: [drink], like: [bottle]}
  milk: {en: [milk carton], ko: [우유], vi: [sữa], is: [drink]}
  juice: {en: [juice box], ko: [주스], vi: [nước ép], is: [drink]}
  tea: {ko: [차], vi: [trà], is: [drink]}
  coffee: {ko: [커피], vi: [cà phê], is: [drink]}
  beer: {ko: [맥주], vi: [bia], is: [drink]}
  can: {en: [tin], ko: [캔], vi: [lon]}
  coffee can: {en: [canned coffee], ko: [커피 캔, 캔 커피], vi: [lon cà phê], is: [can, coffee]}
  soda: {en: [soda can, soft drink, cola, coke], ko: [콜라, 탄산음료], vi: [nước ngọt], is: [drink]}
  bottle: {ko: [병], vi: [chai, bình, lọ]}
  water bottle: {ko: [물병, 생수], vi: [chai nước, bình nước], is: [bottle, water], like: [bottle]}
  wine bottle: {en: [wine], ko: [와인, 와인병], vi: [chai rượu, rượu vang], is: [bottle]}
  glass bottle: {is: [bottle], like: [bottle]}

  # Kitchenware
  cup: {en: [teacup], ko: [컵, 잔], vi: [cốc, ly, tách], like: [glass]}
  mug: {en: [coffee mug, coffee cup], ko: [머그, 머그컵, 머그잔, 커피잔], vi: [cốc có quai, cốc quai], is: [cup], near: [cup]}
  glass: {en: [tumbler, drinking glass], ko: [유리컵, 유리잔], is: [cup], like: [cup]}
  bowl: {ko: [그릇, 사발], vi: [bát, chén, tô], is: [dish]}
  plate: {en: [saucer], ko: [접시], vi: [đĩa], is: [dish]}
  pot: {en: [saucepan, cooking pot], ko: [냄비], vi: [nồi], like: [pan, kettle]}
  pan: {en: [frying pan, fry pan, skillet], ko: [프라이팬], vi: [chảo], like: [pot]}
  kettle: {en: [teakettle, teapot], ko: [주전자], vi: [ấm, ấm nước]}
  fork: {ko: [포크], vi: [nĩa, dĩa], is: [utensil]}
  spoon: {en: [teaspoon], ko: [숟가락, 스푼], vi: [thìa, muỗng], is: [utensil], like: [ladle]}
  ladle: {en: [scoop, soup spoon], ko: [국자], vi: [muôi], is: [utensil]}
  knife: {en: [kitchen knife, chef's knife, sharp knife], ko: [칼], vi: [dao], is: [utensil], any: [knife]}
  butter knife: {en: [table knife, dinner knife], is: [knife]}
  spatula: {en: [turner, flipper], ko: [뒤집개], is: [utensil]}
  chopsticks: {ko: [젓가락], vi: [đũa], is: [utensil]}
  shaker: {}
  salt shaker: {en: [salt], ko: [소금, 소금통], vi: [muối, lọ muối], is: [shaker]}
  pepper shaker: {en: [pepper, pepper grinder, pepper mill], ko: [후추, 후추통], vi: [tiêu, lọ tiêu], is: [shaker]}

  jar: {ko: [단지], vi: [hũ]}
  straw: {ko: [빨대], vi: [ống hút]}
  napkin: {ko: [냅킨], vi: [khăn ăn]}
  coaster: {ko: [컵받침], vi: [lót cốc]}

  # Washing
  toothpaste: {ko: [치약], vi: [kem đánh răng]}
  shampoo: {ko: [샴푸], vi: [dầu gội], like: [soap]}
  hand cream: {ko: [핸드크림], vi: [kem dưỡng tay]}
  razor: {en: [shaver], ko: [면도기], vi: [dao cạo]}
  nail clippers: {ko: [손톱깎이], vi: [bấm móng tay]}
  hair dryer: {ko: [드라이기, 헤어드라이어], vi: [máy sấy tóc]}
  towel: {en: [bath towel], ko: [수건, 타월], vi: [khăn], like: [cloth], any: [hand towel]}
  hand towel: {is: [towel], like: [towel, cloth]}
  cloth: {en: [rag, washcloth, washrag, dishcloth, dish rag, cleaning cloth, flannel], ko: [행주, 걸레],
    vi: [khăn lau, giẻ, giẻ lau], like: [towel]}
  sponge: {en: [dish sponge, scrubber], ko: [스펀지, 수세미], vi: [miếng bọt biển]}
  brush: {ko: [솔], vi: [bàn chải]}
  scrub brush: {en: [toilet brush, scrubbing brush], is: [brush]}
  toothbrush: {ko: [칫솔], vi: [bàn chải đánh răng], is: [brush]}
  comb: {en: [hairbrush], ko: [빗], vi: [lược]}
  plunger: {en: [toilet plunger]}
  soap: {ko: [비누], vi: [xà phòng, xà bông], any: [soap bar]}
  soap bar: {en: [bar soap], is: [soap]}
  soap bottle: {en: [liquid soap, hand soap, dish soap, soap dispenser, soap pump, soap container, pump bottle,
    hand soap bottle, dish soap bottle, dish detergent], ko: [물비누], is: [soap, bottle]}
  lotion: {en: [lotion bottle], ko: [로션], like: [soap bottle]}
  spray bottle: {en: [cleaning spray, spray cleaner, cleaning spray bottle, squirt bottle, sprayer], ko: [분무기],
    vi: [bình xịt], is: [bottle, cleaner]}
  cleaner: {en: [cleaning bottle, cleaner bottle, cleaning product, cleaning solution]}
  toilet paper: {en: [toilet roll, toilet paper roll, toilet tissue, loo roll], ko: [화장지, 두루마리 휴지], vi: [giấy vệ sinh]}
  wet wipes: {ko: [물티슈], vi: [khăn ướt]}
  paper towel: {en: [paper towel roll, kitchen roll], ko: [키친타월]}
  tissue box: {en: [tissues, kleenex, kleenex box], ko: [휴지, 티슈], vi: [hộp khăn giấy, khăn giấy], like: [toilet paper]}

  # Belongings
  box: {en: [carton, cardboard box], ko: [상자, 박스], vi: [hộp]}
  pill box: {en: [pill case, pill organizer, pill organiser, medicine box], ko: [약통, 약 상자], vi: [hộp thuốc], is: [medicine]}
  pill bottle: {en: [medicine bottle], ko: [약병], vi: [lọ thuốc], is: [medicine]}
  vitamins: {en: [vitamin], ko: [비타민], vi: [vitamin], is: [medicine]}
  insulin: {ko: [인슐린], is: [medicine]}
  paracetamol: {en: [tylenol], ko: [타이레놀], vi: [panadol], is: [medicine]}
  aspirin: {ko: [아스피린], is: [medicine]}
  inhaler: {ko: [흡입기], vi: [ống hít], is: [medicine]}
  eye drops: {ko: [안약], vi: [thuốc nhỏ mắt], is: [medicine]}
  thermometer: {ko: [체온계], vi: [nhiệt kế]}
  dentures: {en: [false teeth], ko: [틀니], vi: [răng giả]}
  mask: {ko: [마스크], vi: [khẩu trang]}
  phone: {en: [cell phone, mobile, mobile phone, smartphone, cell, telephone, iphone],
    ko: [휴대폰, 핸드폰, 전화기, 폰, 스마트폰, 휴대전화], vi: [điện thoại, di động, điện thoại di động]}
  remote control: {en: [remote, tv remote, television remote, remote controller, controller, clicker], ko: [리모컨, 리모콘],
    vi: [điều khiển, điều khiển tivi]}
  laptop: {en: [computer, laptop computer, notebook computer], ko: [노트북], vi: [máy tính, máy tính xách tay]}
  charger: {ko: [충전기], vi: [cục sạc]}
  glasses: {en: [spectacles, eyeglasses, reading glasses, specs], ko: [안경, 돋보기], vi: [kính, mắt kính]}
  glasses case: {ko: [안경집], vi: [hộp kính]}
  case: {ko: [케이스]}
  hearing aid: {ko: [보청기], vi: [máy trợ thính]}
  cane: {en: [walking stick], ko: [지팡이], vi: [gậy]}
  keys: {en: [key chain, key ring, car keys, house keys], ko: [열쇠], vi: [chìa khóa, chìa khoá]}
  wallet: {en: [purse], ko: [지갑], vi: [ví]}
  card: {ko: [카드], vi: [thẻ]}
  credit card: {en: [bank card, debit card], ko: [신용카드], vi: [thẻ tín dụng], is: [card]}
  watch: {en: [wristwatch], ko: [손목시계], vi: [đồng hồ đeo tay]}
  clock: {ko: [시계], vi: [đồng hồ], like: [watch]}
  alarm clock: {en: [alarm], ko: [알람 시계], vi: [đồng hồ báo thức], is: [clock]}
  book: {en: [novel, textbook, paperback], ko: [책], vi: [sách]}
  magazine: {ko: [잡지], vi: [tạp chí], like: [book, newspaper]}
  notebook: {ko: [공책], vi: [vở, sổ], like: [book, laptop]}
  newspaper: {ko: [신문], vi: [báo, tờ báo]}
  paper: {ko: [종이], vi: [giấy], like: [newspaper]}
  pen: {en: [ballpoint], ko: [펜, 볼펜], vi: [bút], like: [pencil]}
  pencil: {ko: [연필], vi: [bút chì], like: [pen]}
  cd: {en: [disc, disk, dvd, compact disc], ko: [시디]}
  pillow: {en: [cushion, throw pillow], ko: [베개, 쿠션], vi: [gối]}
  blanket: {ko: [담요, 이불], vi: [chăn, mền]}
  candle: {ko: [양초], vi: [nến]}
  vase: {en: [flower vase], ko: [꽃병], vi: [bình hoa, lọ hoa]}
  statue: {en: [statuette, figurine, sculpture, figure], ko: [조각상], vi: [tượng]}
  trophy: {en: [award], like: [statue]}
  plant: {en: [houseplant, potted plant], ko: [화분], vi: [chậu cây]}
  watering can: {en: [water can, watering pot], ko: [물뿌리개], vi: [bình tưới]}
  ball: {ko: [공], vi: [bóng]}
  basketball: {ko: [농구공], vi: [bóng rổ], is: [ball]}
  baseball bat: {en: [bat], ko: [야구 방망이]}
  tennis racket: {en: [racket, racquet, tennis racquet], ko: [라켓], vi: [vợt]}
  teddy bear: {en: [teddy, bear, stuffed animal], ko: [곰 인형], vi: [gấu bông]}
  shoes: {ko: [신발], vi: [giày]}
  boots: {ko: [부츠], vi: [ủng], is: [shoes]}
  slippers: {ko: [슬리퍼], vi: [dép], is: [shoes]}
  hat: {en: [cap], ko: [모자], vi: [mũ]}
  basket: {ko: [바구니], vi: [giỏ, rổ]}
  bag: {en: [handbag], ko: [가방], vi: [túi]}
  scissors: {ko: [가위], vi: [kéo]}
  trousers: {en: [pants], ko: [바지]}
  socks: {ko: [양말], vi: [đôi tất, vớ]}
  gloves: {ko: [장갑], vi: [găng tay]}
  scarf: {ko: [목도리], vi: [khăn quàng]}
  umbrella: {ko: [우산], vi: [cái ô, chiếc ô, cây dù]}
  sunglasses: {ko: [선글라스], vi: [kính râm]}
  magnifying glass: {en: [magnifier], ko: [확대경], vi: [kính lúp]}
  headphones: {en: [headset], ko: [헤드폰], vi: [tai nghe]}
  earbuds: {en: [earphones], ko: [이어폰]}
  speaker: {ko: [스피커], vi: [loa]}
  mouse: {en: [computer mouse], ko: [마우스], vi: [chuột máy tính]}
  usb stick: {en: [usb drive, flash drive, thumb drive, memory stick, usb], ko: [유에스비], vi: [ổ usb]}
  battery: {ko: [건전지, 배터리], vi: [pin]}
  flashlight: {en: [torch], ko: [손전등], vi: [đèn pin]}
  calculator: {ko: [계산기], vi: [máy tính bỏ túi]}
  money: {en: [cash], ko: [현금], vi: [tiền]}
  letter: {en: [mail], ko: [편지], vi: [lá thư]}
  rose: {ko: [장미], vi: [hoa hồng]}
  mat: {ko: [매트]}

  # Tools and toys
  marker pen: {en: [marker, felt pen], ko: [마커, 마커펜, 매직펜], vi: [bút dạ, bút lông], is: [pen]}
  ruler: {vi: [thước, thước kẻ]}
  tweezers: {ko: [핀셋], vi: [nhíp]}
  screwdriver: {ko: [드라이버], vi: [tua vít, tuốc nơ vít]}
  hammer: {ko: [망치], vi: [búa]}
  wrench: {en: [spanner], ko: [렌치, 스패너], vi: [cờ lê, mỏ lết]}
  padlock: {ko: [자물쇠], vi: [ổ khóa, ổ khoá]}
  cube: {ko: [정육면체], vi: [khối lập phương]}
  rubik's cube: {en: [rubik cube], ko: [큐브, 루빅스 큐브], vi: [rubik, khối rubik]}
  baseball: {ko: [야구공], vi: [bóng chày], is: [ball]}
  tennis ball: {ko: [테니스공], vi: [bóng tennis, bóng quần vợt], is: [ball]}
  golf ball: {ko: [골프공], vi: [bóng golf, bóng gôn], is: [ball]}
  doll: {ko: [인형], vi: [búp bê]}
