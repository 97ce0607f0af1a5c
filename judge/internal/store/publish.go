package store

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// moveRecordName is the file in a Staging that lists what Publish moves, so that the moves can be undone after a kill.
const moveRecordName = "moves.json"

// move is a file or a folder that Publish moves. Its name is relative to the Staging, and to the folder around that.
type move struct {
	Name    string
	Content Digest
}

// Publish moves staged files and folders to the same names in the folder around the Staging, and returns their paths.
// It passes over a name that was not staged. It replaces nothing: if a name is taken, the error has takenHint and the
// earlier moves are undone. The last name must be the one that makes the others count, such as a spec.
// If gavel is killed before that has moved, UndoUnfinished takes the others back.
func (s *Staging) Publish(ctx context.Context, names []string, takenHint string) ([]string, error) {
	moves, err := s.recordMoves(ctx, names)
	if err != nil {
		return nil, err
	}
	var created []string
	for i, m := range moves {
		path := s.published(m.Name)
		err := s.moveOut(m.Name)
		if err == nil {
			created = append(created, path)
			continue
		}
		s.undo(moves[:i])
		if errors.Is(err, fs.ErrExist) {
			return nil, diag.Errorf(diag.Pos{File: path}, "already exists, so nothing was written").WithHint(takenHint)
		}
		return nil, diag.FileError(path, err)
	}
	s.newFolders = nil // They stay, even the empty ones.
	return created, nil
}

func (s *Staging) staged(name string) string { return filepath.Join(s.dir, name) }

func (s *Staging) published(name string) string { return filepath.Join(filepath.Dir(s.dir), name) }

// recordMoves lists the moves of the names that were staged, and saves the list.
func (s *Staging) recordMoves(ctx context.Context, names []string) ([]move, error) {
	var moves []move
	for _, name := range names {
		if !isTaken(s.staged(name)) {
			continue
		}
		content, err := digestTree(ctx, s.staged(name))
		if err != nil {
			return nil, err
		}
		moves = append(moves, move{Name: name, Content: content})
	}
	record, err := json.Marshal(moves)
	if err != nil {
		return nil, err
	}
	if err := writeSynced(s.staged(moveRecordName), record); err != nil {
		return nil, diag.FileError(filepath.Dir(s.dir), err)
	}
	return moves, nil
}

func (s *Staging) moveOut(name string) error {
	path := s.published(name)
	if err := s.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	err := MoveNew(s.staged(name), path)
	if errors.Is(err, syscall.EXDEV) {
		return moveToOtherDisk(s.staged(name), path)
	}
	return err
}

// moveToOtherDisk is MoveNew to a folder that is a mount, or a link to one.
func moveToOtherDisk(staged, path string) error {
	beside, err := NewStaging(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer beside.Close()
	copied := beside.staged("copy")
	info, err := os.Stat(staged)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.CopyFS(copied, os.DirFS(staged))
	} else {
		err = File(staged).Save(copied)
	}
	if err != nil {
		return err
	}
	if err := MoveNew(copied, path); err != nil {
		return err
	}
	return os.Rename(staged, staged+".moved") // wasMoved knows a move by the staged name being gone.
}

// UndoUnfinished is ClearStaging for a folder that Publish moves files to. If a gavel was killed between its moves,
// it also removes what had been moved, except what someone has changed since.
func UndoUnfinished(dir string) {
	for _, s := range abandonedIn(dir) {
		moves := s.recordedMoves()
		for _, m := range moves {
			ClearStaging(filepath.Dir(s.published(m.Name)))
		}
		lastMoveMissing := len(moves) > 0 && !isTaken(s.published(moves[len(moves)-1].Name))
		if lastMoveMissing {
			s.undo(moves)
		}
		s.Close()
	}
}

// recordedMoves reads what recordMoves saved. If the record is missing or cut short, nothing has been moved.
func (s *Staging) recordedMoves() []move {
	record, _ := os.ReadFile(s.staged(moveRecordName))
	var moves []move
	err := json.Unmarshal(record, &moves)
	if err != nil || slices.ContainsFunc(moves, func(m move) bool { return !filepath.IsLocal(m.Name) }) {
		return nil
	}
	return moves
}

// undo removes each file or folder that was moved, if it still has exactly the content that it was moved with.
func (s *Staging) undo(moves []move) {
	for _, m := range moves {
		if !s.wasMoved(m.Name) {
			continue
		}
		path := s.published(m.Name)
		content, err := digestTree(context.Background(), path)
		if err == nil && content == m.Content {
			removeAtOnce(path)
		}
	}
}

// wasMoved reports whether a name has left the Staging. MoveNew links a file before it unlinks it,
// so a file that has both names counts as moved.
func (s *Staging) wasMoved(name string) bool {
	staged, err := os.Lstat(s.staged(name))
	if err != nil {
		return true
	}
	published, err := os.Lstat(s.published(name))
	return err == nil && os.SameFile(staged, published)
}

// removeAtOnce removes a file or a folder so that a kill cannot leave a part of it under its name.
func removeAtOnce(path string) {
	aside := filepath.Join(filepath.Dir(path), newStagingName())
	if err := os.Rename(path, aside); err == nil {
		_ = os.RemoveAll(aside) // What stays is cleared like any abandoned Staging.
	}
}

// digestTree digests the names, the types and the content of all that is at and below a path. It follows no link.
func digestTree(ctx context.Context, root string) (Digest, error) {
	var parts []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		var content Digest
		if entry.Type().IsRegular() {
			content, err = File(path).Digest()
		}
		parts = append(parts, strings.TrimPrefix(path, root), entry.Type().String(), content.String())
		return err
	})
	return Key(parts...), err
}
