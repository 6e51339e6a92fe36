package lsp

import (
	"context"
	"fmt"
	"slices"

	"rulesrun/internal/ide"
)

func (s *server) complete(ctx context.Context, p positionParams) (completionList, error) {
	d, offset, err := s.askedAt(ctx, p)
	if err != nil {
		return completionList{}, err
	}
	found := d.analysis.Complete(ctx, offset)
	items := make([]completionItem, len(found.Items))
	for i, item := range found.Items {
		items[i] = completionItem{
			Label: item.Label, Kind: lookOf(item.Kind).completion, Detail: item.Detail, Documentation: item.Help,
			SortText: fmt.Sprintf("%06d", i), TextEdit: d.ruler.edit(found.Range, item.Insert),
		}
	}
	return completionList{Items: items}, nil
}

func (s *server) definition(ctx context.Context, p positionParams) (*location, error) {
	d, offset, err := s.askedAt(ctx, p)
	if err != nil {
		return nil, err
	}
	place := d.analysis.Definition(offset)
	if place == nil {
		return nil, nil
	}
	at, err := s.atlas().location(*place)
	return &at, err
}

func (s *server) references(ctx context.Context, p referenceParams) ([]location, error) {
	d, offset, err := s.askedAt(ctx, p.positionParams)
	if err != nil {
		return nil, err
	}
	uses := d.analysis.Uses(ctx, offset)
	if declared := d.analysis.Definition(offset); declared != nil && !p.Context.IncludeDeclaration {
		uses = slices.DeleteFunc(uses, func(use ide.Place) bool {
			return use.File == declared.File && use.Range == declared.Range
		})
	}
	found, places := make([]location, len(uses)), s.atlas()
	for i, use := range uses {
		if found[i], err = places.location(use); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s *server) prepareRename(ctx context.Context, p positionParams) (span, error) {
	d, offset, err := s.askedAt(ctx, p)
	if err != nil {
		return span{}, err
	}
	name, err := d.analysis.Renamable(offset)
	return d.ruler.span(name), err
}

func (s *server) rename(ctx context.Context, p renameParams) (workspaceEdit, error) {
	if p.NewName == "" {
		return workspaceEdit{}, missing("newName")
	}
	d, offset, err := s.askedAt(ctx, p.positionParams)
	if err != nil {
		return workspaceEdit{}, err
	}
	d.analysis = nil // files may have come or changed unannounced, and a rename must not miss them
	if err := s.analyse(ctx, d); err != nil {
		return workspaceEdit{}, err
	}
	edits, err := d.analysis.Rename(ctx, offset, p.NewName)
	if err != nil {
		return workspaceEdit{}, err
	}
	return s.atlas().edits(edits...)
}
