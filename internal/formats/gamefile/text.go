package gamefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the most that the user's own file may be, unpacked.
const MaxFileBytes = 256 << 20

// TooLarge is the error for a file that is over a limit.
func TooLarge(limit int) error {
	return fmt.Errorf("it is over the limit of %d MB, unpacked", limit>>20)
}

// ReadText returns a whole file as UTF-8.
func ReadText(r io.Reader, limit int) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, TooLarge(limit)
		}
	}
	r, err := OpenText(r)
	if err != nil {
		return nil, err
	}
	switch text, err := io.ReadAll(io.LimitReader(r, int64(limit)+1)); {
	case len(text) > limit:
		return nil, TooLarge(limit)
	// What a cut archive holds is a cut file, and is judged as one.
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("it is empty")
	default:
		return text, nil
	}
}

// OpenText unpacks a gzipped file, and decodes it as its byte order mark says.
func OpenText(r io.Reader) (_ io.Reader, err error) {
	buffered := bufio.NewReader(r)
	if r = buffered; isGzip(buffered) {
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, fmt.Errorf("it is a broken gzip file: %w", err)
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

func isGzip(r *bufio.Reader) bool {
	magic, _ := r.Peek(2)
	return string(magic) == "\x1f\x8b"
}
