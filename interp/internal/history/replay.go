package history

import (
	"cmp"
	"context"
	"fmt"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/machine"
)

// A Loader sets a chapter up from its files. Unless previous is nil, it carries over the world in which that ended.
type Loader func(sources Sources, files *source.Archive, previous *Chapter, world machine.World) (*Chapter, error)

// A Replay is a game as far as it has been done again.
type Replay struct {
	Chapter *Chapter
	Log     Log
	World   machine.World

	file   *File
	digest string // of World
}

// Replay does a file's commands again, and sees that each comes out as it did.
func (f *File) Replay(ctx context.Context, load Loader) (*Replay, error) {
	r := &Replay{file: f}
	for _, saved := range f.Chapters {
		err := r.begin(saved.chapterHead, load)
		for i := 0; err == nil && i < len(saved.Commands); i++ {
			err = r.play(ctx, saved.Commands[i])
		}
		// Whatever a cancellation cut short has failed, but through no fault of the file's.
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Replay) begin(head chapterHead, load Loader) error {
	which := "the starting position"
	if r.Chapter != nil {
		which = fmt.Sprintf("command %d, a reload,", len(r.Log)+1)
	}
	files := &source.Archive{Kept: head.Files, Reading: head.Reading}
	chapter, err := load(head.Sources, files, r.Chapter, r.World)
	if err != nil {
		return damaged(r.file.name, "the rules or the scenario in it do not load")
	}
	if r.Chapter != nil {
		r.Log = r.Log.Add(Entry{Chapter: chapter, Reload: true}, r.World)
	}
	r.Chapter = chapter
	r.World = chapter.Start.World
	r.digest = chapter.Digest(r.World)
	if !r.agrees(head.Digest) {
		return r.altered(which)
	}
	return nil
}

func (r *Replay) play(ctx context.Context, c Command) error {
	number := len(r.Log) + 1
	before := r.World
	entry := Entry{Command: c, Chapter: r.Chapter}
	if _, err := entry.redo(ctx, &r.World, nil); err != nil {
		const misfit = "command %d cannot be done again with the dice and answers recorded for it"
		return damaged(r.file.name, fmt.Sprintf(misfit, number))
	}
	if !r.World.Equal(before) {
		r.digest = r.Chapter.Digest(r.World)
	}
	if !r.agrees(c.Digest) {
		return r.altered(fmt.Sprintf("command %d", number))
	}
	entry.Digest = r.digest
	r.Log = r.Log.Add(entry, before)
	return nil
}

// agrees reports whether the position is the one that the file recorded. Format 1 recorded none.
func (r *Replay) agrees(recorded string) bool { return recorded == "" || recorded == r.digest }

func (r *Replay) altered(which string) error {
	const differs = "%s has been altered: %s comes out differently from when it was played"
	return diag.AlteredGame.Problem(differs, r.file.name, which).
		Hintf("It has been left as it is. Put the file back as it was, or use a copy.").
		Offer(diag.ReloadGame, r.file.name)
}
