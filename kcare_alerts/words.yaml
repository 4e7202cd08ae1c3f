# What the robot says aloud of an alert. The Korean and the Vietnamese are model-written.
en:
  unnamed: your contact
  nobody: "I have raised an alert, but nobody is set up to be told. If you can, call the emergency number."
  trying: "I have raised an alert, and have not reached anyone yet. I keep trying. If you can, call the emergency number."
  told: "I have raised an alert and told {names}. Nobody has answered yet. If you can, call the emergency number."
  answered: "I have an answer from {names}."
  closed: "The alert has been acknowledged."
ko:
  unnamed: 등록된 연락처
  nobody: "경보를 울렸지만 알릴 사람이 등록되어 있지 않습니다. 가능하면 119에 전화하세요."
  trying: "경보를 울렸지만 아직 아무에게도 닿지 않았습니다. 계속 시도하겠습니다. 가능하면 119에 전화하세요."
  told: "경보를 울리고 {names}에게 알렸습니다. 아직 응답은 없습니다. 가능하면 119에 전화하세요."
  answered: "{names}에게서 응답이 왔습니다."
  closed: "경보가 확인되었습니다."
vi:
  unnamed: người liên hệ của bạn
  nobody: "Tôi đã phát cảnh báo, nhưng chưa có ai được cài đặt để nhận tin. Nếu có thể, hãy gọi 115."
  trying: "Tôi đã phát cảnh báo và chưa liên lạc được với ai. Tôi vẫn đang thử. Nếu có thể, hãy gọi 115."
  told: "Tôi đã phát cảnh báo và báo cho {names}. Chưa có ai trả lời. Nếu có thể, hãy gọi 115."
  answered: "Tôi đã nhận được trả lời từ {names}."
  closed: "Cảnh báo đã được xác nhận."
