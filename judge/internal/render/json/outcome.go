package json

import stdjson "encoding/json"

// UnsavedInput has the file that an input was written to, or else its text.
type UnsavedInput struct {
	Name  string `json:"name"`
	File  string `json:"file,omitempty"`
	Input string `json:"input,omitempty"`
}

type unsavedDocument struct {
	versioned
	Unsaved []UnsavedInput `json:"unsaved,omitempty"`
}

// Unsaved is the document of the inputs that a command found and could not save as cases.
func Unsaved(inputs []UnsavedInput) Document { return unsavedDocument{Unsaved: inputs} }

// Merged has the fields of all its parts. It is for a command that has both a result and an error.
func Merged(parts ...Document) Document { return mergedDocument(parts) }

type mergedDocument []Document

func (mergedDocument) document() {}

func (parts mergedDocument) MarshalJSON() ([]byte, error) {
	fields := map[string]stdjson.RawMessage{}
	for _, part := range parts {
		encoded, err := stdjson.Marshal(part)
		if err != nil {
			return nil, err
		}
		if err := stdjson.Unmarshal(encoded, &fields); err != nil {
			return nil, err
		}
	}
	return stdjson.Marshal(fields)
}
