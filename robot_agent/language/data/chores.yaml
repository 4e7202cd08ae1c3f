# Requests that name no thing. Each pattern must match a whole request, and {what} is a place.
en:
  before: "(?:(?:robot|kcare|hey|please|kindly|can you|could you|would you|will you|go and|now),? )*"
  after: "(?:,? (?:please|thanks|thank you|for me))*"
  tidied:
    - "put (?:the |my |all the |all my )?(?:things|stuff|everything) (?:back|away)(?: where (?:they|it) belongs?| in (?:their|its) places?)?"
    - "tidy(?: up)?(?: (?:the|my) (?:flat|house|home|apartment|place))?(?: up)?"
  cleared: ["(?:clear(?: off| away)?|tidy(?: up)?) (?:the |my ){what}(?: off)?"]
  followed: ["(?:follow|come (?:along )?with|walk with) me(?: to (?:the|my) (?:kitchen|\\w* ?room))?"]
  stay: ["(?:(?:you can|just) )?(?:stay|wait) (?:right )?(?:here|there|put|where you are)", "(?:stop|quit) following(?: me)?", "(?:don't|do not) follow me(?: any ?(?:more|further))?", "we(?:'re| are) (?:here|there)"]
  summarised: ["send (?:out )?(?:the |a |today's )?(?:daily |day's )?(?:summary|report)(?: (?:of|for) (?:the day|today))?"]
ko:
  before: "(?:로봇아?,? ?)?"
  after: "(?: ?(?:줘요?|주세요|줄래요?))?"
  tidied: ["(?:물건들?을? )?(?:다 |모두 )?제자리에 (?:갖다 |돌려 ?)?(?:놔|놓아|둬)", "(?:집을? )?(?:좀 )?정리(?: 좀)? ?해"]
  cleared: ["{what}(?: 위)?[을를]? (?:좀 )?(?:치워|정리해)"]
  followed: ["(?:(?:나|저)[을를]? |날 )?따라 ?(?:와|오세요|와요)"]
  stay: ["(?:여기|거기)(?:에|서|에서)? (?:있어|기다려)(?:요)?", "그만 따라 ?와", "따라오지 ?마(?:세요)?"]
  summarised: ["(?:오늘 |하루 |일일 )*(?:요약|보고서?)[을를]? 보내"]
vi:
  before: "(?:(?:hãy|làm ơn|vui lòng) )*"
  after: "(?: (?:nhé|nha|ạ|đi|giúp tôi))*"
  tidied: ["(?:cất|để|trả) (?:mọi thứ|đồ đạc|đồ) (?:lại |về )+(?:đúng chỗ|chỗ cũ)", "dọn(?: dẹp)? nhà", "dọn dẹp"]
  cleared: ["dọn(?: dẹp| sạch)? (?:cái )?{what}"]
  followed: ["(?:đi )?theo tôi", "đi (?:cùng|với) tôi"]
  stay: ["(?:ở|đứng|đợi|chờ)(?: lại| yên| ở)? (?:đây|đó)", "đừng (?:đi )?theo(?: tôi)?(?: nữa)?"]
  summarised: ["gửi (?:bản )?(?:tóm tắt|báo cáo)(?: (?:hôm nay|trong ngày|hằng ngày|hàng ngày))?"]
