# Ways to say that a thing has fallen. Each pattern must match a whole request, and {what} is the thing.
# `plea` may follow, and asks for it. `request` is the order that all of it comes to.
# With `elsewhere` in {what}, the thing has fallen on or into something else.
en:
  fallen:
    - "(?:(?:oh|oops|oh dear|oh no|sorry)[,.!]? )?i(?:'ve| have)? (?:just )?dropped {what}(?: on the (?:floor|ground|carpet))?"
    - "(?:(?:oh|oops|oh dear|oh no|sorry)[,.!]? )?{what} (?:has |have |just )*(?:fell|fallen|dropped|rolled|is|are)(?: down)? (?:on|to|onto) the (?:floor|ground|carpet)"
  plea: "(?:(?:so|please|can you|could you|would you|will you),? )*(?:(?:pick|get|fetch|bring|pass|hand|give)(?: me)? (?:it|them)(?: up| back)?)(?: (?:for|to) me)?(?:,? (?:please|thanks|thank you))?"
  elsewhere: ' (?:on|onto|in|into|inside|off at) '
  request: "bring me {} from the floor"
ko:
  fallen:
    - "(?:바닥에 )?{what}[을를]? (?:바닥에 )?떨어[뜨트]렸(?:어요?|는데요?|습니다)"
    - "{what}[이가] 바닥에 떨어졌(?:어요?|는데요?|습니다)"
  plea: "(?:좀 )?(?:주워|집어|가져다) ?(?:줘요?|주세요|줄래요?)"
  elsewhere: '에(?: |$)'
  request: "바닥에 있는 {} 가져다줘"
vi:
  fallen:
    - "tôi (?:vừa |đã |lỡ )*(?:làm|đánh) (?:rơi|rớt) {what}(?: xuống (?:sàn nhà|sàn|đất))?(?: rồi)?"
    - "{what} (?:bị |vừa )*(?:rơi|rớt) xuống (?:sàn nhà|sàn|đất)(?: rồi)?"
  plea: "(?:hãy |làm ơn )*(?:nhặt|lấy)(?: nó)?(?: lên)?(?: (?:giúp|cho) tôi)?(?: (?:nhé|nha|với))?"
  elsewhere: ' (?:trên|trong|vào|xuống|lên) '
  request: "mang {} từ sàn nhà cho tôi"
