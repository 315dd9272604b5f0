package room

import (
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

func TestANewcomerGetsRecentChat(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann := t.join("Ann")
		for i := range 60 {
			ann.send(`{"type":"chat","text":"line %d"}`, i)
			t.wait(time.Second)
		}
		t.check("lines that Ann heard", len(ann.Chat), 60)
		t.check("history", t.join("Bob").Chat, ann.Chat[10:])
		t.check("last line", ann.Chat[59], live.ChatLine{Player: ann.You, Name: "Ann", Text: "line 59"})
	})
}

func TestChatIsRationed(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob := t.join("Ann"), t.join("Bob")
		for range 7 {
			ann.send(`{"type":"chat","text":"spam"}`)
		}
		ann.checkError("too fast")
		bob.send(`{"type":"chat","text":"hello"}`)
		t.check("lines", len(bob.Chat), 7)
	})
}
