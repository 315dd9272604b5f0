package room

import (
	"fmt"
	"testing"
	"time"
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
		t.check("last line", ann.Chat[59], chatLine{Player: ann.You, Name: "Ann", Text: "line 59"})
	})
}

func TestChatIsRationed(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob := t.join("Ann"), t.join("Bob")
		for range chatBurst + 1 {
			ann.send(`{"type":"chat","text":"spam"}`)
		}
		ann.checkError("too fast")
		bob.send(`{"type":"chat","text":"hello"}`)
		t.check("lines", len(bob.Chat), chatBurst+1)
	})
}

func TestCleanText(t *testing.T) {
	for text, want := range map[string]string{
		"<b>hi</b>":          "<b>hi</b>",
		"  a\r\n\tb\u2028c ": "a b c",
		"\x1b[2Jx\x00":       "[2Jx",
		"a\u202eb\u2066":     "ab",
		"👩\u200d💻 שלום":      "👩\u200d💻 שלום",
		" \u200b\u3164 ":     "the name is empty",
		"0123456789x":        "the name has 11 characters, but may have at most 10",
	} {
		got, err := cleanText("name", text, 10)
		if err != nil {
			got = fmt.Sprint(err)
		}
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
