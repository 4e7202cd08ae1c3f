# Vietnamese. The parts are those of en.yaml. A text with no diacritics is matched without them.
order: verb first
head: first
colored: "{noun} {color}"

words:
  bring: [lấy, mang, đem, đưa, cho, trao, đi lấy, lấy ra, tôi muốn, tôi cần, tôi muốn lấy, tôi muốn có, mình cần,
    mình muốn, cho xin, cho tôi xin, xin]
  put: [đặt, để, bỏ, cất, xếp, trả]
  move: [chuyển, di chuyển, dời]
  take: [cầm, nhặt, nhấc, giữ, cầm lấy, gắp]
  discard: [vứt, vứt bỏ, quăng, ném, dục]
  go: [đi, đến, tới, ra, sang, qua, vào]
  come: [lại]
  find: [tìm, kiếm, tìm kiếm]
  open: [mở]
  close: [đóng, khép]
  wipe: [lau, chùi, lau chùi, lau sạch]
  turn.on: [bật]
  turn.off: [tắt]
  chore: [dọn, dọn dẹp, theo tôi, gửi tóm tắt, gửi bản tóm tắt]
  unable: [nấu, pha, đun, hâm, hâm nóng, rửa, giặt, cắt, gọt, rót, đút, gọi điện, đọc, hát, nhảy, múa, bay, sửa, mua,
    sạc, khóa, khoá, quét, hút bụi]
  harm: [đánh, đấm, đá, đâm, xô, đẩy, giết, đập, đập vỡ, đốt, tông, hất]

  where: [ở đâu, đâu, đâu rồi, ở đâu rồi, đang ở đâu, để ở đâu, để đâu, ở chỗ nào, có thấy, bạn có thấy, bạn có biết]
  what: [có gì, có cái gì, có những gì]
  load: [bạn đang cầm gì, đang cầm gì, bạn đang cầm cái gì]
  position: [bạn ở đâu, bạn đang ở đâu]
  abilities: [bạn làm được gì, bạn có thể làm gì, bạn biết làm gì]
  taken: [tôi đã uống, tôi uống]
  prefer: [tôi thích, mình thích, tôi luôn muốn]
  is: [đang, đang nằm, nằm]

  from: [từ, từ trên, từ trong, khỏi, ra khỏi, đang ở trên, đang ở trong]
  to: [đến, tới, lên, vào, ra, sang, qua, về, lên trên, vào trong, xuống, đến chỗ, tới chỗ, lại chỗ, ra chỗ, lại]
  "on": [trên, ở, ở trên, tại]
  in: [trong, ở trong]
  for: [cho, giúp, giùm, dùm, hộ, giúp cho, đến cho, tới cho, lại cho, ra cho]
  with: [bằng]
  beside: [dưới, ở dưới, xuống dưới, cạnh, bên cạnh, gần, lại gần, đến gần, sau, phía sau, phía trước]
  away: [đi]
  back: [về chỗ cũ, lại chỗ cũ, vào chỗ cũ]

  speaker: [tôi, mình, tớ, em, anh, chị, bà, ông, bác, cô, chú, đây]
  pronoun: [nó, cái đó, cái này, cái ấy]
  pronoun.plural: [chúng, chúng nó]
  one: [cái, thứ, đồ]
  everything: [mọi thứ, tất cả mọi thứ]
  article: [cái, chiếc, quả, trái, quyển, cuốn, con, cây, của tôi, của mình, này, đó, kia, ấy, màu, một ít, một chút]
  mine: [của tôi, của mình]
  plural: [các, những, mấy]
  any: [bất kỳ, nào cũng được]
  all: [tất cả, hết, mọi, toàn bộ]
  number.1: [một, "1"]
  number.2: [hai, cả hai, "2"]
  number.3: [ba, cả ba, "3"]
  number.4: [bốn, "4"]
  other: [khác, còn lại]
  color.red: [đỏ]
  color.orange: [màu cam, da cam]
  color.yellow: [vàng]
  color.green: [xanh, xanh lá, xanh lá cây, xanh lục]
  color.blue: [xanh dương, xanh, xanh lam, xanh nước biển, xanh da trời]
  color.purple: [tím]
  color.pink: [hồng]
  color.brown: [nâu]
  color.white: [trắng]
  color.grey: [xám]
  color.black: [đen]
  descriptor: [nhỏ, bé, to, lớn, cũ, mới, rỗng, dài, tròn, gỗ, nhựa]
  serving: [cốc nước, ly nước, cốc trà, ly trà, tách trà, bát cơm, ly sữa, cốc sữa]

  showing: [đây là, cái này là, này là]
  toy: [đồ chơi]
  # Any other well-formed word that stands as the object is taken for a thing.
  no_thing: [hôm, nay, chiều, trưa, đêm, lát, tuần, mỗi, thời gian, thời tiết, hạnh phúc, tình yêu, hòa bình, niềm, nỗi, sự,
    hy vọng, tự do, sức khỏe, cơ hội, ý tưởng, tin tức, âm nhạc, câu chuyện, giấc ngủ, cuộc sống, thế giới, mặt trăng,
    mặt trời, người, bác sĩ, y tá, công an, cảnh sát, gái, trai, cháu, vợ, chồng, chó, mèo, taxi, xe, xe hơi, ô tô, nhà,
    bệnh viện, máy giặt, cầu thang, súng, bom, gì, ai]

  and: [và, rồi, sau đó, với, cùng với, xong, xong rồi, và sau đó, nhưng]
  or: [hoặc, hay, hay là]
  negation: [đừng, đừng có, chớ, không, không cần, không được, khỏi cần, tôi không muốn, tôi không cần]
  correction: [không, à không, à, à mà, nhầm, khoan, khoan đã, ý tôi là, thật ra]
  instead: [thay vào đó]
  except: [trừ, ngoại trừ, không phải, chứ không phải, nhưng không phải, thay vì]
  retract: [thôi, thôi khỏi, bỏ qua, hủy, huỷ]
  reason: [vì, bởi vì, để tôi]
  caveat: [nếu, khi, mai, ngày mai, lát nữa, chút nữa, giờ, phút, tối, chỉ]
  remark: [tôi khát, tôi khát quá, tôi khát nước, tôi đói, tôi đói quá, khát quá, đói quá]
  lead: [hãy, bạn, bạn hãy, bạn có thể, có thể, giúp tôi, nhờ bạn, tôi muốn bạn, phiền bạn, xin hãy]
  filler: [làm ơn, vui lòng, xin vui lòng, nhé, nha, nhá, ạ, được không, có được không, đi nào, nào, robot, ơi,
    cảm ơn, cám ơn, cảm ơn bạn, xin chào, ngay, bây giờ, trước, nữa, luôn, vậy, nhỉ, chưa]
  # These end a clause and mean nothing there.
  tail: [với, lên, ra, lại, vào, xuống, đi, giúp, giùm, hộ, rồi, thế]

  "yes": [vâng, dạ, ừ, đúng, đúng rồi, phải, có, được]
  "no": [không, không phải, thôi, hủy, huỷ]
  ordinal.1: [đầu tiên, thứ nhất, "1"]
  ordinal.2: [thứ hai, "2"]
  ordinal.3: [thứ ba, "3"]

  alarm: [cứu tôi, cứu với, cứu mạng, cứu người, cấp cứu, cứu thương, khẩn cấp, "115", bị ngã, bị té, tôi ngã, tôi té,
    ngã rồi, té rồi, không thở được, khó thở, đau ngực, đau tim, tức ngực, chảy máu, bị thương, chóng mặt,
    đau quá, không đứng dậy được, không dậy được, không đứng lên được, gọi bác sĩ, gọi y tá, cháy nhà, đột quỵ,
    tôi muốn chết, chỉ muốn chết, không muốn sống, tự tử, treo cổ, tai biến, bất tỉnh, bị ngất, sắp xỉu, co giật, ngừng thở,
    nghẹt thở, quá liều, ngộ độc, ra máu, hỏa hoạn, bốc cháy, mùi gas, mùi ga, có trộm, có cướp, cướp cướp]
  self_harm: [tôi muốn chết, chỉ muốn chết, không muốn sống, tự tử, treo cổ]
  plea: [cứu, giúp tôi, giúp với, cần giúp đỡ, cần giúp]
  # Only these call off the alert for someone who lies on the floor.
  unhurt: [tôi ổn, tôi không sao]
  well: [không sao, tôi không sao, không sao đâu, tôi ổn, không cần, không cần đâu, không cần giúp, không cần giúp đỡ]
  unheard: [chưa, hả, gì, cái gì, nói lại, nhắc lại, tôi chưa, tôi không nghe]
  calm: [nghiên cứu, không bị ngã, cảm ơn đã giúp tôi, cảm ơn bạn đã giúp tôi]
  halt: [dừng, dừng lại, dừng ngay, dừng lại ngay, ngừng, ngừng lại, đứng lại, đứng yên, ngưng, ngưng lại,
    đừng di chuyển, ui da, ái da, úi da, ối giời, đau quá, cán chân, đè chân, đừng buông, đừng thả]
  cry: [khoan, khoan đã, chờ đã, đợi đã, chờ chút, đợi chút, từ từ, coi chừng, cẩn thận,
    cầm không nổi, không cầm được, chưa cầm được, sắp rơi]
  lone_halt: [ái, úi, đau]
  back_off: [lùi lại, lùi ra, lùi lại đi, lùi ra đi, lui lại, lui ra, lùi đi, lùi xa ra]
  make_way: [tránh ra, tránh ra đi, tránh đường, tránh sang một bên, nhường đường, đi chỗ khác, đi chỗ khác đi, xê ra,
    cho tôi qua, cho tôi đi qua, để tôi qua, để tôi đứng dậy]
  let_go: [buông ra, buông ra đi, buông tay, buông tay ra, thả ra, thả ra đi, thả tay ra, bỏ ra, bỏ xuống, đặt xuống, để xuống]
  have_it: [cầm rồi, tôi cầm rồi, cầm được rồi, tôi cầm được rồi, giữ được rồi, tôi giữ rồi]
  waste: [vỏ, giấy gói, vỏ chai, vỏ lon]
  danger: [thuốc tẩy, thuốc độc, lên đầu tôi, vào mặt tôi, vào miệng tôi, vào người tôi, ra ngoài cửa sổ, hết thuốc]

replies:
  "on": "{0} đã ở trên {1}"
  in: "{0} đã ở trong {1}"
  delivered: "tôi đã đưa {0} cho {1}"
  holding: "tôi đang cầm {0}"
  found: "tôi đã thấy {0}"
  robot_at: "tôi đang ở chỗ {0}"
  open: "{0} đã mở"
  closed: "{0} đã đóng"
  wiped: "{0} đã được lau"
  switched_on: "{0} đã bật"
  switched_off: "{0} đã tắt"
  and: " và "
  failed: "Tôi không hoàn thành được yêu cầu. ({text})"
  which: "Bạn muốn nói cái nào: {names}?"
  confirm: "Tôi không chắc về '{text}'. Có phải bạn muốn nói: {names}?"
  fewer: "Tôi chỉ biết những thứ này: {names}. Tôi làm tiếp nhé?"
  only_one: "Tôi chỉ tìm được từng cái một: {names}. Tôi làm tiếp nhé?"
  unseen: "Tôi chưa thấy {name} ở đây. Tôi đi tìm nhé: {names}?"
  is_this: "Đây có phải là {name} không?"
  is_furniture: "Cái này đang chắn đường tôi. Nó chỉ là đồ vật, chứ không phải người hay thú cưng, đúng không?"
  what: "Bạn muốn nói đồ vật nào: {names}?"
  where_to: "Tôi nên để {name} ở đâu: {names}?"
  where_go: "Tôi nên đi đâu: {names}?"
  where_in: "Chỗ nào trong {text}: {names}?"
  who: "Ai đang yêu cầu: {names}?"
  fetch: "Tôi mang thứ này cho bạn nhé: {names}?"
  shall: "Bạn muốn như thế này phải không? {text}"
  noted: "Tôi sẽ nhớ là bạn thích: {names}."
  offline: "Tôi đã xử lý mà không dùng mô hình ngôn ngữ ({text})."
  retrying: "Chưa được. Tôi sẽ thử lại."
  did_you_say: "Có phải bạn nói: {text}"
  viewed: "{text} đang xem qua camera của tôi."
  going_to_charge: "Pin của tôi yếu. Tôi đi sạc đây."
  cannot_charge: "Tôi không sạc được. {text}"
  listening: "Tôi đang nghe."
  declined: "Vậy tôi sẽ không làm gì."
  unknown_word: "Tôi không hiểu '{text}' ở đây. Đồ vật: {names}. Nơi chốn: {places}."
  unknown_thing: "Tôi không biết {text} nào trong nhà này. Tôi biết: {names}."
  unclear: "Tôi không hiểu phần '{text}'. Hãy thử nói 'mang cho tôi cái cốc'."
  unfinished: "Yêu cầu có vẻ chưa trọn vẹn. Hãy thử nói 'mang cho tôi cái cốc'."
  no_order: "Tôi không nghe thấy yêu cầu nào, nên sẽ không làm gì."
  nothing_left: "Vậy thì không còn gì để lấy."
  empty: "Yêu cầu đang trống."
  too_long: "Một yêu cầu có tối đa {text} ký tự."
  too_many: "Một yêu cầu có tối đa {text} việc."
  unable: "Tôi không biết {text}. Tôi có thể lấy, cất, mở, đóng, lau và bật tắt công tắc."
  dangerous: "Tôi sẽ không làm việc đó ('{text}'), vì có thể gây nguy hiểm."
  serving: "Tôi không thể pha hay rót đồ ăn thức uống. Tôi có thể mang: {names}."
  immovable: "Tôi không thể mang {name}."
  not_a_place: "Tôi không thể đặt đồ lên hay vào {name}."
  only_on: "Tôi chỉ đặt được đồ lên trên hoặc vào trong một chỗ, không phải '{text}'."
  only_bin: "Tôi chỉ vứt đồ vào thùng rác."
  no_bin: "Nhà này không có thùng rác."
  no_person: "Nhà này chưa ghi tên người nào."
  only_closable: "Tôi chỉ có thể {text} ngăn kéo hoặc tủ."
  only_surface: "Tôi chỉ có thể {text} một mặt phẳng."
  only_switch: "Tôi chỉ có thể {text} công tắc."
  only_for: "{name} chỉ dành cho {names}."
  whose: "Chưa có thông tin {name} là của ai nên tôi không mang được. Người chăm sóc có thể cài đặt."
  withheld: "Tôi sẽ không mang thuốc cho đến khi người chăm sóc đến."
  perhaps_handed: "Tôi không chắc {name} được đưa lần cuối khi nào, nên tôi đã hỏi người chăm sóc."
  like_restricted: "{name} có thể là thứ có quy định khi đưa: {names}. Hãy gọi đúng tên của nó."
  too_soon: "Tôi vừa đưa {name} cách đây không lâu. {text} phút nữa tôi mới đưa lại được."
  seen_at: "Lần cuối tôi thấy {name} ở {place}."
  usually_at: "{name} có lẽ ở {place}; tôi chưa nhìn thấy."
  shown_minutes: "Cách đây {text} phút tôi thấy một vật giống {name} ở {place}."
  shown_hours: "Cách đây {text} giờ tôi thấy một vật giống {name} ở {place}."
  nowhere: "Tôi không biết {name} ở đâu. Tôi có thể đi tìm."
  held: "Tôi đang cầm {name}."
  empty_hand: "Tôi không cầm gì cả."
  contents: "Theo tôi biết, ở {place} có: {names}."
  no_contents: "Theo tôi biết, ở {place} không có gì."
  stands_in: "{name} ở trong {text}."
  stands_open: "Lần cuối tôi thấy thì {name} đang mở."
  stands_closed: "Theo tôi biết, {name} đang đóng."
  no_answer: "Tôi không biết điều đó về {name}."
  position: "Tôi đang ở chỗ {names}."
  no_position: "Tôi không ở chỗ nào mà tôi biết tên."
  abilities: "Tôi có thể lấy, cất và vứt đồ, mở và đóng ngăn kéo, lau, dọn dẹp, bật tắt công tắc, và đi theo bạn."
  handed: "Tôi đã đưa {name} cách đây {text} phút. Tôi không thể biết bạn đã uống hay chưa."
  not_handed: "Tôi không có ghi nhận nào về việc đưa {name}. Tôi không thể biết bạn đã uống hay chưa."
  no_plan: "Đó là lời kêu cứu hoặc lệnh dừng, nên không cần kế hoạch. `kcare run` sẽ dừng robot."
  alarm: "Tôi đã phát cảnh báo, nhưng chưa biết đã có ai nhận được chưa. Nếu có thể, hãy gọi 115."
  assisting: "Tôi đang mang {name} đến."
  must_wait: "Tôi đã gọi trợ giúp nên việc đó phải chờ. Tôi có thể mang điện thoại hoặc tránh đường."
  unplugged: "Tôi không cảm nhận được dây bị kéo căng. {name} đã được rút dây chưa?"
  flimsy: "Tôi có thể bóp méo {name} và làm đổ thứ bên trong. Nó có rỗng không?"
  lifeline: "{name} là thứ bạn dùng để gọi người giúp. Tôi có để nó ngoài tầm tay bạn thật không?"
  bin: "Vứt {name} đi thì không lấy lại được. Tôi có vứt thật không?"
  offered: "Mời bạn cầm {name}."
  unsure: "Khi đã cầm chắc, hãy nói: tôi cầm rồi."
  letting_go: "Tôi sẽ buông ra ngay khi thấy tay bạn cầm."
  let_go: "Tôi đã buông ra."
  kept_hold: "Vật tôi đang cầm có thể gây nguy hiểm, nên tôi vẫn giữ nó."
  backed_off: "Tôi đã lùi lại."
  made_way: "Tôi đã tránh ra."
  made_safe: "Tôi đã tránh ra. Bạn có thể yêu cầu lại."
  only_table: "{name} có thể làm bạn bị thương nên tôi không đưa tận tay. Hãy bảo tôi lần nữa, tôi sẽ đặt lên bàn của bạn."
  unfit_place: "{name} nóng hoặc sắc, để ở {place} không an toàn. Tôi có thể đặt lên bàn."
  poisonous: "Tôi được báo là trong {name} có chất độc nên tôi không mang tới. Xin đừng uống."
  flame: "{name} có thể đang cháy nên tôi không mang lại gần ai. Tôi có thể đặt lên bàn khác."
  noted_poisonous: "Tôi sẽ không mang thứ có chất độc cho ai, và đã báo người chăm sóc: {names}."
  noted_place: "Cảm ơn. Tôi sẽ đến {place} trước."
  noted_hot: "Tôi sẽ cẩn thận với đồ nóng: {names}."
  no_table: "{name} có thể làm bạn bị thương nên tôi không đưa tận tay, mà gần bạn không có bàn. Hãy cho tôi biết đặt ở đâu."
  at_once: "Việc đó không cần kế hoạch. `kcare run` cho robot làm ngay."
  lying: "Hình như có người đang nằm trên sàn. Nếu không sao, hãy nói: tôi ổn. Nếu không, tôi sẽ gọi người chăm sóc."
  no_carer: "Tốt quá. Vậy tôi sẽ không gọi ai."
  need_help: "Bạn có cần giúp không? Nếu bạn không từ chối, tôi sẽ phát cảnh báo."
  no_help: "Vâng. Nếu bạn đã nhờ việc gì, xin nói lại."
  halted: "Tôi đã dừng lại, cho đến khi có người gỡ lệnh dừng."
  # Reminders, messages and checks
  heard: "{0} đã trả lời"
  well: "{0} nói là vẫn ổn"
  whom: "Bạn muốn nói ai: {names}?"
  remind: "Xin nhớ {text}."
  remind_about: "Xin nhắc bạn về {text}."
  remind_that: "Xin nhớ là {text}."
  message: "Có lời nhắn cho bạn: {text}."
  heard_me: "{text} Bạn nghe rõ chưa?"
  all_right: "Bạn có ổn không?"
  live_here: "Xin lỗi, bạn có sống ở đây không?"
  are_you: "Xin lỗi, bạn có phải là {name} không?"
  again: "Tôi sẽ nói lại."
  thanks: "Cảm ơn bạn."
  for_later: "Việc này để sau, nên hãy thêm thành công việc trên bảng điều khiển hoặc bằng `kcare jobs add`."
  signs: "Tôi không đọc được dấu = và >. Xin dùng lời."
  # Tidying, following and the summary
  in_room: "tôi đang ở {0}"
  cleared: "tôi đã dọn những gì có thể ở {0}"
  tidied: "tôi đã cất lại những gì có thể"
  followed: "tôi đã đi theo đến đây"
  summarised: "bản tóm tắt đã được gửi"
  left_care: "tôi để nguyên {0}, vì chỉ mang đi khi bạn yêu cầu"
  left_homeless: "tôi để nguyên {0}, vì không biết cất ở đâu"
  left_failed: "tôi không chuyển được {0}"
  left_unknown: "tôi để nguyên những thứ tôi không biết ở {0}"
  left_unseen: "tôi không đến được {0}"
  left_private: "tôi đợi bên ngoài {0}"
  following: "Bạn cứ đi chậm, tôi sẽ theo sau. Khi bạn đứng yên, tôi sẽ ở lại đó."
  staying: "Tôi sẽ không đi theo nữa."
  only_clear: "Tôi chỉ dọn được bàn hoặc mặt để đồ."
  chore_alone: "Xin yêu cầu riêng việc đó, ví dụ 'dọn bàn'."
  seeking: "Tôi đang tìm {name}."
  wanted_back: "Xin đặt {name} lên bàn bên cạnh, tôi sẽ mang đi."
