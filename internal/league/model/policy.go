package model

// Who may enter a bot.
const (
	EntryOpen   = "open"
	EntryInvite = "invite"
	EntryClosed = "closed"
)

// Overview is how the league as a whole stands.
type Overview struct {
	Entry    string   `json:"entry" enum:"open,invite,closed" doc:"Who may enter a bot"`
	Workshop bool     `json:"workshop" doc:"Whether those who may enter a bot may run code here too"`
	Host     bool     `json:"host" doc:"Whether the caller is the host"`
	Networks []string `json:"networks,omitempty" doc:"The private ranges that anyone's bot may be in. Only the host sees them"`
	Barred   []Badge  `json:"barred,omitempty" doc:"The bots that those ranges leave out, which get no games. Only the host sees them"`
	Queued   int      `json:"queued"`
	Running  int      `json:"running"`
}

// PolicyChange has what is to change.
type PolicyChange struct {
	Entry      *string   `json:"entry,omitempty" enum:"open,invite,closed"`
	InviteCode *string   `json:"inviteCode,omitempty" minLength:"4" maxLength:"100" doc:"It is stored as a hash, and never shown"`
	Workshop   *bool     `json:"workshop,omitempty" doc:"Whether those who may enter a bot may run code here too"`
	Networks   *[]string `json:"networks,omitempty" maxItems:"50" doc:"Private ranges that anyone's bot may be in, such as 192.168.1.0/24"`
}
