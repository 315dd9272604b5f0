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

const maxFileBytes = 256 << 20

func tooLarge(limit int) error {
	return fmt.Errorf("it is over the limit of %d MB, unpacked", limit>>20)
}

// readText returns a file as UTF-8, whether or not it was gzipped or UTF-16.
func readText(r io.Reader, limit int) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge(limit)
		}
	}
	r, err := unpack(r)
	if err != nil {
		return nil, err
	}
	text, err := readAll(r, limit)
	// Only a byte order mark starts that high, and any other file is spared a copy.
	if err == nil && len(text) > 0 && text[0] >= 0xEF {
		text, _, err = transform.Bytes(byteOrderMark(), text)
	}
	if err != nil {
		return nil, err
	}
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("it is empty")
	case bytes.IndexByte(text[:min(len(text), 512)], 0) >= 0:
		return nil, errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	return text, nil
}

// readAll joins its pieces only once it knows that they are within the limit.
func readAll(r io.Reader, limit int) ([]byte, error) {
	var pieces [][]byte
	for size, next := 0, 16<<10; ; next = min(2*next, 4<<20) {
		piece := make([]byte, next)
		n, err := io.ReadFull(r, piece)
		pieces, size = append(pieces, piece[:n]), size+n
		switch {
		case size > limit:
			return nil, tooLarge(limit)
		// What a cut archive holds is a cut file, and is judged as one.
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return bytes.Join(pieces, nil), nil
		case err != nil:
			return nil, err
		}
	}
}

func byteOrderMark() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

func unpack(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return buffered, nil
	}
	unpacked, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, fmt.Errorf("it is a broken gzip file: %w", err)
	}
	return unpacked, nil
}
