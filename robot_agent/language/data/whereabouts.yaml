# Statements of where a person is. Each stands alone, or at one end of a request.
# One that follows a `condition` states nothing. {who} is a person, and {where} must be a room, a bed or a seat of the site.
en:
  joined: "(?:[,.;!]+ ?| )(?:(?:so|and|but|because|as),? )?"
  condition: '\b(?:when|whenever|if|that|while|until|till|unless|once|whether|after|before|where|not)$'
  own: "(?:i'm|im|i am)"
  other: "(?:{who}(?:'s| is))"
  someone: [she, he]
  statement: "{subject} (?:still |now |sitting |sitting up )?(?:in|on) (?:the |my |her |his )?{where}(?: now| right now)?"
ko:
  joined: "[,.!]* "
  condition: '(?:만약|혹시)$'
  own: "(?:(?:나|저)는?|난|전|내가|제가)"
  other: "(?:{who}(?:은|는|이|가|께서는?)?)"
  someone: [그분, 어르신]
  statement: "{subject} (?:지금 )?{where}에 (?:앉아 )?(?:있어요?|있습니다|있으니까?|있는데요?|계셔요?|계세요|계시니까?)"
vi:
  joined: "(?:[,.!]+ ?| )(?:(?:nên|vì) )?"
  condition: '\b(?:khi|nếu|lúc|rằng|là|cho|của|giúp)$'
  own: "(?:tôi)"
  other: "(?:{who})"
  someone: [bà ấy, ông ấy, cụ]
  statement: "{subject} (?:đang )?(?:ngồi )?(?:ở trong|ở trên|ở|trong|trên) {where}"
