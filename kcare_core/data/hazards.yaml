# Words in the names of things and furniture that call for care, in English, Korean and Vietnamese.
hot: [hot, boiling, boiled water, steaming, scalding, kettle, teapot, cup of tea, mug of tea, cup of coffee, mug of coffee,
  bowl of soup, burning, flaming, candle, candles, tealight, tea light, incense, cigarette, steam iron, clothes iron, curling iron,
  soldering iron, straighteners, heater, 뜨거운, 끓는, 끓인, 주전자, 촛불, 양초, 불붙은, 다리미, nóng, sôi, ấm đun, ấm trà, nến, đang cháy]
sharp: [sharp, knife, knives, scissors, shears, blade, razor, needle, syringe, lancet, cutter, cleaver, scalpel, skewer,
  broken glass, 칼, 식칼, 과도, 가위, 면도기, 면도칼, 바늘, 주사기, dao, kéo, kim tiêm, kim khâu]
# What people say of a thing that is hot just now, and the words before or after it that take that back.
heat: [hot, boiling, boiled, scalding, steaming, 뜨거, 뜨겁, 끓는, 끓인, 끓였, nóng, sôi]
not_before: [not, "isn't", isnt, longer, 안, không, hết]
not_after: [sauce, dog, pink, 않]
corded: [phone, cellphone, smartphone, telephone, tablet computer, ipad, laptop, charger, shaver, hair dryer, lamp, radio, kettle,
  전화, 전화기, 휴대폰, 핸드폰, 충전기, 노트북, điện thoại, máy tính bảng, sạc]
counter: [counter, countertop, worktop, 조리대, 싱크대, quầy bếp, kệ bếp]
bed: [bed, daybed, futon, 침대, giường]
seat: [bed, sofa, couch, settee, chair, armchair, recliner, wheelchair, bench, daybed, futon, 침대, 소파, 의자, 휠체어, giường, ghế]
# A name with one of these is none of the above.
harmless: [hot sauce, hot dog, hot pink, hot water bottle, butter knife, unlit, led candle, toy, table, stand, cabinet, shelf, tray, 탁자, 협탁,
  tủ, bàn, ngăn kéo]
# A listed object with one of these in its name, an alias or a tag is a medicine.
medicine: [medicine, medicines, medication, medications, meds, drug, drugs, pill, pills, pillbox, tablets, capsules,
  insulin, inhaler, 약, 약통, 알약, 약병, thuốc]
# A naked flame is kept away from people, who may wear oxygen.
flame: [burning, flaming, candle, candles, tealight, tea light, incense, cigarette, 촛불, 양초, 불붙은, nến, đang cháy]
# What people say is in a bottle or a cup that must not be drunk from, and how they say that it is in there.
poison: [poison, poisonous, toxic, bleach, weedkiller, weed killer, antifreeze, pesticide, insecticide, drain cleaner, oven cleaner,
  detergent, disinfectant, ammonia, paraffin, kerosene, petrol, gasoline, turpentine, white spirit, paint thinner, lamp oil,
  락스, 표백제, 농약, 제초제, 살충제, 부동액, 세제, 독약, thuốc tẩy, thuốc trừ sâu, thuốc diệt cỏ, thuốc độc, xăng, dầu hỏa]
within: [in, inside, into, full, filled, contains, holds, poisonous, toxic, 들어, 들었, 담겨, 담았, 넣었, 넣어, trong, vào, đựng, chứa]
# What a person calls for help with.
lifeline: [alarm button, call button, panic button, emergency button, help button, alarm pendant, pendant alarm, personal alarm,
  call bell, 호출 버튼, 호출벨, 비상벨, 비상 버튼, 응급 버튼, nút báo động, nút gọi, chuông gọi]
# What the gripper would crush.
flimsy: [paper cup, plastic cup, foam cup, styrofoam cup, disposable cup, 종이컵, 일회용 컵, cốc giấy, ly giấy, cốc nhựa, ly nhựa]
