# Requests to say something to a person, or to check on them. Each pattern must match a whole request.
# `later` finds a time in a reminder, which then belongs in a job, unless `now` leads the request.
# {who} is a person, and {what} is passed on. The first pattern that matches counts.
en:
  before: "(?:(?:please|kindly|can you|could you|would you|will you|go and|go),? )*"
  after: "(?:,? (?:please|thanks|thank you))?"
  someone: [her, him]
  now: now
  later: '\b(?:at \d|\d ?[ap]\.?m\b|at (?:noon|midnight|bedtime|(?:lunch|dinner|tea) ?time|half|quarter|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b|in \w+(?: \w+){0,2} (?:minute|hour)|(?:this|in the|each) (?:morning|afternoon|evening|day)|(?:after|before) (?:breakfast|lunch|dinner|supper|bed)|(?:on|next) \w+day|next week|(?:tomorrow|tonight|every|daily|o.?clock|later)\b)'
  own: {my: your, me: you, myself: yourself, mine: yours, i am: you are, "i'm": you are, "i've": you have, "i'll": you will,
    "i'd": you would, i was: you were, i: you}
  remind: ["remind {who} to {what}", "tell {who} to {what}"]
  remind_about: ["remind {who} (?:about|of) {what}"]
  remind_that: ["remind {who} that {what}"]
  message: ["tell {who}(?: that|:) {what}", "let {who} know(?: that|:|(?! (?:if|wh\\w+|how)\\b)) {what}", "say to {who}(?: that|:|,) {what}"]
  check:
    - "(?:check|look in)(?: up)? on {who}"
    - "(?:check|see|ask|make sure)(?: if| whether| that)? {who} is (?:ok|okay|all right|alright|well|fine)"
ko:
  before: "(?:로봇아?,? ?)?"
  after: "(?: ?(?:드려))?(?: ?(?:줘요?|주세요|줄래요?|봐))?"
  someone: [그분, 어르신]
  now: 지금
  later: '\d+ ?(?:시|분 ?[뒤후])|(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열) ?시(?:에|간| 반)|내일|모레|매일|이따|나중에|(?:아침|점심|저녁|밤|오전|오후)(?:에|마다)|식[전후]'
  own: {}
  remind: ["(?:{who}(?:에게|한테|께)? |(?!.*(?:에게|한테|께) )){what}(?<=라)고 (?:좀 )?(?:알려|말해|전해|말씀)"]
  remind_that: ["{who}(?:에게|한테|께) {what}(?<=다)는 (?:것을|걸) 상기시켜"]
  remind_about: ["{who}(?:에게|한테|께) {what}[을를] 상기시켜"]
  message: ["{who}(?:에게|한테|께) {what}(?<=다)고 (?:좀 )?(?:알려|말해|전해|말씀)"]
  check: ["{who}(?:이|가|께서)? (?:괜찮은지|괜찮으신지|잘 있는지|잘 계신지) (?:좀 )?(?:확인해|살펴|보고 와|봐)"]
vi:
  before: "(?:(?:hãy|làm ơn|vui lòng|nhớ) )*"
  after: "(?: (?:nhé|nha|ạ|giúp tôi))*"
  someone: [bà ấy, ông ấy, cụ]
  now: bây giờ
  later: '\b(?:lúc \w+(?: \w+)? giờ|lúc \d|\d+ ?(?:giờ|phút|tiếng)|(?:phút|tiếng|lát) nữa|(?:ngày|sáng|trưa|chiều|tối) (?:mai|nay)|(?:mỗi|hằng|hàng) (?:ngày|sáng|tối)|(?:sau|trước) bữa)'
  own: {}
  remind_that: ["nhắc {who} (?:rằng|là) {what}"]
  remind_about: ["nhắc {who} về {what}"]
  remind: ["nhắc {who} (?:nhớ )?{what}"]
  message: ["(?:nói|báo|nhắn) (?:với|cho) {who} (?:biết )?(?:rằng|là) {what}"]
  check: ["(?:kiểm tra|hỏi|xem)(?: xem)? {who} (?:có )?(?:ổn|khỏe|khoẻ|sao) không"]
