# Statements of where a person is. Each stands alone, or at one end of a request.
# {who} is a person, and {where} must be a room, a bed or a seat of the site.
# A statement counts for nothing after a `condition`, or if the rest has a word of `doubt`.
en:
  statement: "{subject} (?:still |now |sitting |sitting up )?(?:in|on) (?:the |my |her |his )?{where}(?: now| right now)?"
  own: "(?:i'm|im|i am)"
  other: "(?:{who}(?:'s| is))"
  someone: [she, he]
  before: "(?:[,.;!]+ ?| )(?:(?:because|as),? )?"
  after: "(?:[,.;!]+ ?| )(?:(?:so|and|but),? )?"
  condition: '\b(?:when|whenever|if|that|while|until|till|unless|once|whether|after|before|where|soon|soon as|long|long as|time|case|say|know|tell \w+)$'
  doubt: "\\b(?:don'?t|do not|not$|never|maybe|perhaps|probably|think|might|(?:stay|keep) (?:out|away)|leave me|go away)"
ko:
  statement: "{subject} (?:지금 )?{where}에 (?:앉아 )?(?:있어요?|있습니다|있으니까?|있는데요?|계셔요?|계세요|계시니까?)"
  own: "(?:(?:나|저)는?|난|전|내가|제가)"
  other: "(?:{who}(?:은|는|이|가|께서는?)?)"
  someone: [그분, 어르신]
  before: "[,.!]* "
  after: "[,.!]* "
  condition: "(?:만약|혹시)$"
  doubt: "지 ?마|아마"
vi:
  statement: "{subject} (?:đang )?(?:ngồi )?(?:ở trong|ở trên|ở|trong|trên) {where}"
  own: "(?:tôi)"
  other: "(?:{who})"
  someone: [bà ấy, ông ấy, cụ]
  before: '(?:[,.!]+ ?| (?=vì |\w+(?: ấy)? đang ))(?:vì )?'
  after: "(?:[,.!]+ ?| )(?:nên )?"
  condition: '\b(?:khi|nếu|lúc|rằng|là|cho|của|giúp|chỗ)$'
  doubt: '\b(?:đừng|có lẽ|chắc|nghĩ)\b'
