package api

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/formats/jsonsize"
	"github.com/coil-arena/coil/internal/server/identity"
)

// Output is an answer that is only a JSON body.
type Output[T any] struct{ Body T }

// Request gives a handler the HTTP request. It is exported for Huma's reflection.
type Request struct {
	http   *http.Request
	writer http.ResponseWriter
}

// Resolve implements huma.Resolver.
func (r *Request) Resolve(ctx huma.Context) []error {
	r.http, r.writer = humago.Unwrap(ctx)
	return nil
}

// maxBodyMemory is for the lists in a body: about 2,000 items, each of which may get an error of its own.
const maxBodyMemory = 128 << 10

// decodeBody is called twice for a body: into an any, to validate it, and then into its own type.
func decodeBody(text []byte, into any) error {
	// A position may be any file, and is bounded by the reader of those.
	var outline struct{ Position json.RawMessage }
	if _, validating := into.(*any); validating && json.Unmarshal(text, &outline) == nil && len(outline.Position) > 1<<10 {
		text = bytes.Replace(text, outline.Position, []byte(`""`), 1)
	}
	return jsonsize.Unmarshal(text, into, maxBodyMemory)
}

// WriteJSON answers without Huma.
func WriteJSON(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = NewJSONEncoder(w).Encode(body) // a client that has gone cannot be told
}

// NewJSONEncoder leaves HTML characters as they are.
func NewJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // people read these, and nosniff keeps browsers from running them
	return encoder
}

// WriteText answers with plain text.
func WriteText(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte(text))
}

// Download answers with a file to save.
func Download(name, contentType string, write func(io.Writer)) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(answer huma.Context) {
		answer.SetHeader("Content-Type", contentType)
		answer.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		write(answer.BodyWriter())
	}}
}

// DownloadBytes is [Download] for a file that is in memory.
func DownloadBytes(name, contentType string, content []byte) *huma.StreamResponse {
	return Download(name, contentType, func(w io.Writer) { _, _ = w.Write(content) }) // a client that has gone cannot be told
}

// GameInput names a game. It is exported for Huma's reflection.
type GameInput struct {
	ID string `path:"id" doc:"A game's ID"`
}

// Numbered names a bot, a ladder, a tournament or a ban.
type Numbered struct {
	Request
	ID int64 `path:"id" minimum:"1" example:"1"`
}

// WithBody is the input of a route that takes only a body.
type WithBody[T any] struct {
	Request
	Body T
}

// HTTP returns the request.
func (r *Request) HTTP() *http.Request { return r.http }

// Guest returns the caller's cookie, or "".
func (r *Request) Guest() string { return identity.KnownGuest(r.http) }

// SetGuest gives the caller another cookie.
func (r *Request) SetGuest(token string) { identity.SetGuest(r.writer, r.http, token) }
