package lsp

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"rulesrun/internal/source"
)

// requested puts the result of a request into its response.
func (s *server) requested(j job, response *jsonrpc2.Response) error {
	switch {
	case s.phase == starting && j.Method != "initialize":
		return failure(codeNotInitialized, "the first request must be initialize")
	case s.phase == shutDown:
		return failure(jsonrpc2.CodeInvalidRequest, "only exit may follow shutdown")
	}
	switch j.Method {
	case "initialize":
		return respond(j, response, s.initialize)
	case "shutdown":
		for j.ctx.Err() == nil && s.checkNext(j.ctx) { // the editor is owed these
		}
		s.phase = shutDown
		return response.SetResult(nil)
	case "textDocument/codeAction":
		return respond(j, response, s.codeActions)
	case "textDocument/completion":
		return respond(j, response, s.complete)
	case "textDocument/definition":
		return respond(j, response, s.definition)
	case "textDocument/documentSymbol":
		return respond(j, response, s.symbols)
	case "textDocument/formatting":
		return respond(j, response, s.format)
	case "textDocument/hover":
		return respond(j, response, s.hover)
	case "textDocument/prepareRename":
		return respond(j, response, s.prepareRename)
	case "textDocument/references":
		return respond(j, response, s.references)
	case "textDocument/rename":
		return respond(j, response, s.rename)
	case "textDocument/semanticTokens/full":
		return respond(j, response, s.semanticTokens)
	}
	return failure(jsonrpc2.CodeMethodNotFound, "there is no method "+j.Method)
}

// notified acts on a notification. The protocol has those that are unknown, or out of turn, passed over.
func (s *server) notified(j job) error {
	if s.phase != serving {
		return nil
	}
	switch j.Method {
	case "initialized":
		return s.watchFiles(j.ctx)
	case "textDocument/didOpen":
		return act(j, s.didOpen)
	case "textDocument/didChange":
		return act(j, s.didChange)
	case "textDocument/didClose":
		return act(j, s.didClose)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.outdate()
	}
	return nil
}

func respond[P, R any](j job, response *jsonrpc2.Response, method func(context.Context, P) (R, error)) error {
	return act(j, func(ctx context.Context, params P) error {
		result, err := method(ctx, params)
		if ctx.Err() != nil {
			return ctx.Err() // the result may have been cut short
		}
		if err != nil {
			return err
		}
		return response.SetResult(result)
	})
}

func act[P any](j job, method func(context.Context, P) error) error {
	params, err := decode[P](j.Request)
	if err != nil {
		return err
	}
	return method(j.ctx, params)
}

func decode[P any](r *jsonrpc2.Request) (params P, err error) {
	if r.Params == nil {
		return params, missing("params")
	}
	if err := json.Unmarshal(*r.Params, &params); err != nil {
		return params, failure(jsonrpc2.CodeInvalidParams, err.Error())
	}
	return params, nil
}

func missing(field string) error { return failure(jsonrpc2.CodeInvalidParams, field+" must be given") }

func (s *server) initialize(_ context.Context, p initializeParams) (result initializeResult, err error) {
	if s.phase != starting {
		return result, failure(jsonrpc2.CodeInvalidRequest, "initialize may be sent only once")
	}
	s.phase = serving
	s.client = p.Capabilities
	s.root, _ = pathOf(p.RootURI, onWindows)
	result.ServerInfo = serverInfo{Name: "rulesrun", Version: s.Version}
	result.Capabilities = serverCapabilities{
		PositionEncoding: "utf-16",
		Sync:             syncOptions{OpenClose: true, Change: syncIncremental, Save: true},
		CodeAction:       codeActionOptions{Kinds: []string{quickFix, refactor}},
		Completion:       completionOptions{TriggerCharacters: []string{"."}},
		Rename:           renameOptions{Prepare: true},
		SemanticTokens:   semanticTokensOptions{Legend: legend{tokenTypes, tokenModifiers}, Full: true},
		Definition:       true,
		DocumentSymbol:   true,
		Formatting:       true,
		Hover:            true,
		References:       true,
	}
	return result, nil
}

// watchFiles asks to hear when another program changes a file that rules may need, as Excel does an army.
func (s *server) watchFiles(ctx context.Context) error {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return nil
	}
	var endings []string
	for _, kind := range []source.Kind{source.Rules, source.Scenario, source.Roster} {
		endings = append(endings, kind.Endings...)
	}
	watch := registration{ID: "files", Method: "workspace/didChangeWatchedFiles"}
	watch.Options.Watchers = []watcher{{"**/*{" + strings.Join(endings, ",") + "}"}}
	_, err := s.conn.DispatchCall(ctx, "client/registerCapability", registrationParams{[]registration{watch}})
	return err
}
