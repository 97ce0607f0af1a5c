package compare

import (
	"bufio"
	"bytes"
	"io"
)

// maxChunk is the most of a line that is looked at in one piece.
const maxChunk = 64 << 10

// newChunkScanner reads a text line by line, with the line breaks. A long line comes in several chunks.
func newChunkScanner(r io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, 2*maxChunk)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		size := chunkSize(data, atEOF)
		if size == 0 {
			return 0, nil, nil
		}
		return size, data[:size], nil
	})
	return scanner
}

// chunkSize returns the length of the chunk that starts data, or 0 if more must be read.
// It cuts a long line between two words or numbers if it can.
func chunkSize(data []byte, atEOF bool) int {
	head := data[:min(len(data), maxChunk)]
	newline := bytes.IndexByte(head, '\n')
	switch {
	case newline >= 0:
		return newline + 1
	case len(head) < maxChunk && !atEOF:
		return 0
	case len(head) < maxChunk:
		return len(head)
	}
	gap := bytes.LastIndexAny(head, " \t,;:=|/()[]")
	if gap < 0 {
		return len(head)
	}
	return gap + 1
}

// eachChunk calls use with each chunk of a text and its offset, until use returns false.
func eachChunk(src Source, use func(chunk []byte, offset int64) bool) error {
	r, err := src.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	scanner := newChunkScanner(r)
	var offset int64
	for scanner.Scan() && use(scanner.Bytes(), offset) {
		offset += int64(len(scanner.Bytes()))
	}
	return scanner.Err()
}

// readHead returns up to limit bytes from the start of a text, and whether that is all of it.
func readHead(src Source, limit int) (head []byte, whole bool, err error) {
	r, err := src.Open()
	if err != nil {
		return nil, false, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	return data[:min(len(data), limit)], len(data) <= limit, err
}

// editor decides what is kept of each chunk of one text, from its start on.
type editor func(e *edit)

// edit is a chunk, and the text that an editor makes of it.
type edit struct {
	chunk   []byte
	text    []byte
	pieces  []piece
	dropped *droppedText
}

// piece says that the edited text from one index on comes from the chunk at another.
type piece struct{ inText, inChunk int }

func (e *edit) start(chunk []byte) {
	e.chunk = chunk
	e.text = e.text[:0]
	e.pieces = e.pieces[:0]
}

func (e *edit) keep(from, to int) {
	e.pieces = append(e.pieces, piece{inText: len(e.text), inChunk: from})
	e.text = append(e.text, e.chunk[from:to]...)
}

func (e *edit) keepAll() { e.keep(0, len(e.chunk)) }

// insert adds a separator, which stands for an index of the chunk.
func (e *edit) insert(separator byte, at int) {
	e.pieces = append(e.pieces, piece{inText: len(e.text), inChunk: at})
	e.text = append(e.text, separator)
}

// replace adds a text in place of a part of the chunk.
func (e *edit) replace(from, to int, text string) {
	for i := range len(text) {
		e.insert(text[i], from)
	}
	if e.dropped.count == 0 {
		e.dropped.replacement = text
	}
	e.drop(from, to)
}

// drop records a part of the chunk that is left out, as an example for a hint.
func (e *edit) drop(from, to int) { e.dropped.add(e.chunk[from:to]) }

// indexInChunk returns where a byte of the edited text comes from.
func (e *edit) indexInChunk(index int) int {
	var from piece
	for _, p := range e.pieces {
		if p.inText <= index {
			from = p
		}
	}
	return from.inChunk + index - from.inText
}

// droppedText counts what an editor drops, and keeps the first as an example.
type droppedText struct {
	count int
	first []byte
	// replacement is the text that was put in place of the first, if any.
	replacement string
}

func (s *droppedText) add(b []byte) {
	s.count++
	if len(s.first) == 0 {
		s.first = bytes.Clone(bytes.TrimSpace(b))
	}
}

// rewritten is a Source that edits another as it is read. It is for one goroutine.
type rewritten struct {
	source    Source
	newEditor func() editor
	// dropped is what was left out since the text was last opened.
	dropped droppedText
}

func (r *rewritten) Open() (io.ReadCloser, error) {
	source, err := r.source.Open()
	if err != nil {
		return nil, err
	}
	r.dropped = droppedText{}
	return &editingReader{Closer: source, scanner: newChunkScanner(source), editor: r.newEditor(), edit: edit{dropped: &r.dropped}}, nil
}

type editingReader struct {
	io.Closer
	scanner *bufio.Scanner
	editor  editor
	edit    edit
	unread  []byte
}

func (r *editingReader) Read(p []byte) (int, error) {
	// A comparison often ends early, so little is edited ahead of it.
	const enough = 4096
	n := 0
	for n < min(len(p), enough) {
		if len(r.unread) == 0 && !r.editNextChunk() {
			if err := r.scanner.Err(); err != nil {
				return n, err
			}
			return n, io.EOF
		}
		copied := copy(p[n:], r.unread)
		r.unread = r.unread[copied:]
		n += copied
	}
	return n, nil
}

func (r *editingReader) editNextChunk() bool {
	if !r.scanner.Scan() {
		return false
	}
	r.edit.start(r.scanner.Bytes())
	r.editor(&r.edit)
	r.unread = r.edit.text
	return true
}

// original follows an offset back through all rewriting, to the text that the user knows.
func original(src Source, offset int64) (Source, int64, error) {
	r, isRewritten := src.(*rewritten)
	if !isRewritten {
		return src, offset, nil
	}
	editChunk := r.newEditor()
	e := edit{dropped: new(droppedText)}
	var found int64
	err := eachChunk(r.source, func(chunk []byte, start int64) bool {
		e.start(chunk)
		editChunk(&e)
		if offset < int64(len(e.text)) {
			found = start + int64(e.indexInChunk(int(offset)))
			return false
		}
		offset -= int64(len(e.text))
		found = start + int64(len(chunk))
		return true
	})
	if err != nil {
		return nil, 0, err
	}
	return original(r.source, found)
}
