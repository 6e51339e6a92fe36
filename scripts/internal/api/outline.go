package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

var public = []string{"./interp", "./lang", "./rulesets", "./stdlib"}

// An outliner writes declarations. What package p calls X is Api_p_X, if p is public. A type that is only reached
// through those is p_X, which is not exported, so it may be moved or renamed as long as it keeps its members.
type outliner struct {
	module   string
	public   map[*types.Package]bool
	packages map[string]*types.Package // those of the module that have been named, by path
	imports  map[string]bool           // the others
	queue    []types.Object            // what is to be declared, each once
	text     bytes.Buffer
}

// outline returns the API of the module in a folder.
func outline(folder string) ([]byte, error) {
	// With syntax, the packages are checked from source, so this does not depend on the compiler's export data.
	mode := packages.NeedName | packages.NeedTypes | packages.NeedModule | packages.NeedSyntax |
		packages.NeedImports | packages.NeedDeps
	loaded, err := packages.Load(&packages.Config{Dir: folder, Mode: mode}, public...)
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the packages do not build")
	}
	o := outliner{
		module:   loaded[0].Module.Path,
		public:   map[*types.Package]bool{},
		packages: map[string]*types.Package{},
		imports:  map[string]bool{},
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, p := range loaded {
		o.addPublic(p.Types)
	}
	for i := 0; i < len(o.queue); i++ { // a declaration may lengthen the queue
		o.declare(o.queue[i])
	}
	head := "package api\n\n"
	for _, path := range slices.Sorted(maps.Keys(o.imports)) {
		head += fmt.Sprintf("import %q\n", path)
	}
	return format.Source(append([]byte(head), o.text.Bytes()...))
}

func (o *outliner) addPublic(p *types.Package) {
	o.public[p] = true
	for _, name := range p.Scope().Names() {
		if object := p.Scope().Lookup(name); object.Exported() {
			o.queue = append(o.queue, object)
		}
	}
}

// name returns what the outline calls an object, and sees that it will be declared.
func (o *outliner) name(object types.Object) string {
	if !slices.Contains(o.queue, object) {
		o.queue = append(o.queue, object)
	}
	name := object.Pkg().Name() + "_" + object.Name()
	if o.public[object.Pkg()] && object.Exported() {
		return "Api_" + name
	}
	return name
}

var marked = regexp.MustCompile(`«([^»]+)»\.(\w+)`)

// spell writes a type. go/types lets us choose only what comes before the dot, so each of the module's names is
// marked there, and then replaced whole.
func (o *outliner) spell(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		if !strings.HasPrefix(p.Path(), o.module+"/") {
			o.imports[p.Path()] = true
			return p.Name()
		}
		o.packages[p.Path()] = p
		return "«" + p.Path() + "»"
	})
	return marked.ReplaceAllStringFunc(text, func(mark string) string {
		parts := marked.FindStringSubmatch(mark)
		return o.name(o.packages[parts[1]].Scope().Lookup(parts[2]))
	})
}

func (o *outliner) line(words ...string) { o.text.WriteString(strings.Join(words, " ") + "\n") }

func (o *outliner) declare(object types.Object) {
	name := o.name(object)
	switch object := object.(type) {
	case *types.Const:
		if basic, ok := object.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
			o.line("const", name, "=", object.Val().ExactString())
		} else {
			o.line("const", name, o.spell(object.Type()), "=", object.Val().ExactString())
		}
	case *types.Var:
		o.line("var", name, o.spell(object.Type()))
	case *types.Func:
		o.line("func", name, o.signature(object))
	case *types.TypeName:
		if object.IsAlias() {
			o.line("type", name, "=", o.spell(types.Unalias(object.Type())))
		} else {
			o.declareType(name, object.Type().(*types.Named))
		}
	}
}

func (o *outliner) signature(f *types.Func) string {
	return strings.TrimPrefix(o.spell(f.Type()), "func")
}

// isOpaque reports whether a type is the checker's own. stdlib names such types so that the checker can lower a
// built-in, but no alias exposes them and no caller can make one, so their members are no part of the promise.
func (o *outliner) isOpaque(t *types.TypeName) bool {
	folder := strings.TrimPrefix(t.Pkg().Path(), o.module+"/")
	return folder == "internal/ir" || folder == "internal/value" && t.Name() == "Type"
}

func (o *outliner) declareType(name string, t *types.Named) {
	if o.isOpaque(t.Obj()) {
		o.line("type", name, "struct{}")
		return
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		o.line("type", name, "struct {")
		o.declareFields(s)
		o.line("}")
	} else {
		o.line("type", name, o.spell(t.Underlying()))
	}
	for method := range t.Methods() {
		if !method.Exported() {
			continue
		}
		receiver := name
		if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
			receiver = "*" + name
		}
		o.line("func (", receiver, ")", method.Name(), o.signature(method))
	}
}

// declareFields leaves out what a caller cannot name, but keeps whether the struct can be compared.
func (o *outliner) declareFields(s *types.Struct) {
	for field := range s.Fields() {
		if field.Embedded() { // for what it promotes
			o.line(o.spell(field.Type()))
		}
		if field.Exported() && (!field.Embedded() || o.isRenamed(field.Type())) {
			o.line(field.Name(), o.spell(field.Type()))
		}
	}
	if !types.Comparable(s) {
		o.line("_ func()")
	}
}

// isRenamed reports whether a type has another name in the outline, as then has a field that embeds it.
func (o *outliner) isRenamed(t types.Type) bool { return !strings.Contains(o.spell(t), ".") }
