package lsp

import "github.com/sourcegraph/jsonrpc2"

// These are as much of version 3.17 of the protocol as is used.
// https://microsoft.github.io/language-server-protocol/specifications/lsp/3.17/specification/

type uri string

// A position counts lines, and UTF-16 units within one, from 0.
type position struct {
	Line      uint32 `json:"line"`
	Character uint32 `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   uri  `json:"uri"`
	Range span `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type workspaceEdit struct {
	Changes map[uri][]textEdit `json:"changes"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// The lifecycle.

type initializeParams struct {
	RootURI      uri                `json:"rootUri"`
	Capabilities clientCapabilities `json:"capabilities"`
}

type clientCapabilities struct {
	Workspace struct {
		DidChangeWatchedFiles struct {
			DynamicRegistration bool `json:"dynamicRegistration"`
		} `json:"didChangeWatchedFiles"`
	} `json:"workspace"`
	TextDocument struct {
		Hover struct {
			ContentFormat []string `json:"contentFormat"`
		} `json:"hover"`
	} `json:"textDocument"`
}

type initializeResult struct {
	Capabilities serverCapabilities `json:"capabilities"`
	ServerInfo   serverInfo         `json:"serverInfo"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type serverCapabilities struct {
	PositionEncoding string                `json:"positionEncoding"`
	Sync             syncOptions           `json:"textDocumentSync"`
	CodeAction       codeActionOptions     `json:"codeActionProvider"`
	Completion       completionOptions     `json:"completionProvider"`
	Rename           renameOptions         `json:"renameProvider"`
	SemanticTokens   semanticTokensOptions `json:"semanticTokensProvider"`
	Definition       bool                  `json:"definitionProvider"`
	DocumentSymbol   bool                  `json:"documentSymbolProvider"`
	Formatting       bool                  `json:"documentFormattingProvider"`
	Hover            bool                  `json:"hoverProvider"`
	References       bool                  `json:"referencesProvider"`
}

const syncIncremental = 2

type syncOptions struct {
	OpenClose bool `json:"openClose"`
	Change    int  `json:"change"`
	Save      bool `json:"save"`
}

type codeActionOptions struct {
	Kinds []string `json:"codeActionKinds"`
}

type completionOptions struct {
	TriggerCharacters []string `json:"triggerCharacters"`
}

type renameOptions struct {
	Prepare bool `json:"prepareProvider"`
}

type semanticTokensOptions struct {
	Legend legend `json:"legend"`
	Full   bool   `json:"full"`
}

type legend struct {
	Types     []string `json:"tokenTypes"`
	Modifiers []string `json:"tokenModifiers"`
}

type registrationParams struct {
	Registrations []registration `json:"registrations"`
}

type registration struct {
	ID      string `json:"id"`
	Method  string `json:"method"`
	Options struct {
		Watchers []watcher `json:"watchers"`
	} `json:"registerOptions"`
}

type watcher struct {
	Pattern string `json:"globPattern"`
}

type cancelParams struct {
	ID jsonrpc2.ID `json:"id"`
}

// Documents.

// A textDocument has a version only when it is opened or changed, and its text only when it is opened.
type textDocument struct {
	URI     uri    `json:"uri"`
	Version int    `json:"version"`
	Text    string `json:"text"`
}

type documentParams struct {
	Document textDocument `json:"textDocument"`
}

type changeParams struct {
	documentParams
	Changes []change `json:"contentChanges"`
}

// A change with no range is of the whole text.
type change struct {
	Range *span  `json:"range,omitempty"`
	Text  string `json:"text"`
}

type diagnosticsParams struct {
	URI         uri          `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

const (
	severityError   = 1
	severityWarning = 2
)

type diagnostic struct {
	Range    span      `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// Questions about a document.

type positionParams struct {
	documentParams
	Position *position `json:"position"`
}

type referenceParams struct {
	positionParams
	Context struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

type renameParams struct {
	positionParams
	NewName string `json:"newName"`
}

type codeActionParams struct {
	documentParams
	Range   *span `json:"range"`
	Context struct {
		Only []string `json:"only,omitempty"`
	} `json:"context"`
}

// The kinds of code action.
const (
	quickFix = "quickfix"
	refactor = "refactor"
)

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type completionItem struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind,omitempty"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}

type hover struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

type symbol struct {
	Name     string   `json:"name"`
	Kind     int      `json:"kind"`
	Location location `json:"location"`
}

type semanticTokens struct {
	Data []uint32 `json:"data"`
}
