package companion

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	maxSamples = 500
	maxID      = 48
	maxLink    = 2000
)

// post is what the extension sends for one problem.
type post struct {
	Name        string  `json:"name"`
	Group       string  `json:"group"`
	URL         string  `json:"url"`
	Interactive bool    `json:"interactive"`
	TimeLimit   float64 `json:"timeLimit"`   // milliseconds
	MemoryLimit float64 `json:"memoryLimit"` // megabytes
	Tests       samples `json:"tests"`
	Input       stream  `json:"input"`
	Output      stream  `json:"output"`
	Batch       struct {
		ID   string `json:"id"`
		Size int    `json:"size"`
	} `json:"batch"`
}

type stream struct {
	Type     string `json:"type"`
	FileName string `json:"fileName"`
}

type sample struct {
	Input  string  `json:"input"`
	Output *string `json:"output"`
}

type samples []sample

// UnmarshalJSON decodes at most one sample more than is allowed, because millions of empty ones fit in a request.
func (s *samples) UnmarshalJSON(data []byte) error {
	var bounded [maxSamples + 1]*sample // the decoder drops what does not fit
	if err := json.Unmarshal(data, &bounded); err != nil {
		return errors.New(`"tests" is not a list of inputs and outputs`)
	}
	if bounded[maxSamples] != nil {
		return fmt.Errorf("it has more than %d samples", maxSamples)
	}
	*s = nil
	for _, one := range bounded {
		if one != nil {
			*s = append(*s, *one)
		}
	}
	return nil
}

// parsePost decodes a request's body, and makes its names and its address safe to print and to store.
func parsePost(body []byte) (post, error) {
	var p post
	err := json.Unmarshal(text.Clean(body), &p)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New("it is not a JSON object")
		if wrong.Field != "" {
			err = fmt.Errorf(`"%s" cannot be a JSON %s`, wrong.Field, wrong.Value)
		}
	}
	if err != nil {
		return p, fmt.Errorf("it is not a problem: %s", clip(err.Error()))
	}
	oneLine := func(s string) string { return clip(strings.Join(strings.Fields(s[:min(len(s), maxLink)]), " ")) }
	p.Name = oneLine(p.Name)
	p.Group = oneLine(p.Group)
	p.Batch.ID = clip(p.Batch.ID)
	p.URL = webLink(p.URL)
	if p.Name == "" {
		return p, errors.New(`it is not a problem: it has no "name"`)
	}
	return p, nil
}

// webLink returns an http or https address that is safe between "<" and ">", or else "".
func webLink(address string) string {
	u, err := url.Parse(address)
	if len(address) > maxLink || err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	var link []byte
	for _, c := range []byte(address) {
		if c <= ' ' || c > '~' || strings.IndexByte("<>\"`\\", c) >= 0 {
			link = fmt.Appendf(link, "%%%02X", c)
		} else {
			link = append(link, c)
		}
	}
	return string(link)
}

// id makes an id from the title, or else from the end of the address. It has only a-z, 0-9 and "-", so that a sender
// cannot choose a path.
func (p post) id() string {
	u, err := url.Parse(p.URL)
	if err != nil {
		u = &url.URL{}
	}
	return cmp.Or(slug(p.Name), slug(path.Base(u.Path)), "problem")
}

// slug keeps the ASCII letters and digits of a title, without accents, and joins its words with "-".
func slug(title string) string {
	spaced := strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		case unicode.Is(unicode.Mn, r), r == '\'', r == '’':
			return -1
		}
		return ' '
	}, norm.NFKD.String(title))
	id := strings.Join(strings.Fields(spaced), "-")
	return strings.TrimRight(id[:min(len(id), maxID)], "-")
}
