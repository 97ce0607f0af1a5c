package classroom

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// splitRecords parses CSV with whichever of a tab, a semicolon and a comma suits it best.
func splitRecords(data []byte) (best [][]string, bestErr error) {
	data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n")) // Excel for Mac ends lines with CR.
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	if bytes.HasPrefix(bytes.ToLower(bytes.Trim(first, `"`)), []byte("sep=")) {
		data = append([]byte("\n"), rest...) // The empty line keeps the line numbers right.
	}
	bestScore := -1
	for _, separator := range "\t;," {
		records, err := readRecords(data, separator)
		score := scoreRecords(records)
		// If no separator splits the first line and no heading is known, the comma wins.
		isDefault := max(score, bestScore) == 1 && separator == ','
		if score > bestScore || isDefault {
			best, bestErr = records, err
			bestScore = score
		}
	}
	return best, bestErr
}

// scoreRecords is higher the more headings are known, and then if the first line has several cells.
func scoreRecords(records [][]string) int {
	if len(records) == 0 {
		return 0
	}
	score := min(len(records[0]), 2)
	for _, record := range records[:min(len(records), maxHeadingRow)] {
		for _, cell := range record {
			if columnOf(cell) != unusedColumn {
				score += 2
			}
		}
	}
	return score
}

// readRecords parses CSV and drops the blank records. It allows quotes within
// a cell, but not a quote that is left open, which would swallow the lines after it.
func readRecords(data []byte, separator rune) ([][]string, error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	var records [][]string
	for {
		start := reader.InputOffset()
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			return records, err
		}
		raw := bytes.Trim(data[start:reader.InputOffset()], "\n")
		if bytes.Contains(raw, []byte("\n")) && bytes.Count(raw, []byte(`"`))%2 == 1 {
			line, _ := reader.FieldPos(0)
			return records, &csv.ParseError{StartLine: line, Err: csv.ErrQuote}
		}
		if fold(strings.Join(record, "")) != "" {
			records = append(records, record)
		}
	}
}
