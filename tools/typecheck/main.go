// Typecheck type-checks a module, with its tests, for a system whose C compiler is not at hand.
// Calls into C are taken on trust.
//
//	GOOS=darwin typecheck
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	Module            struct{ Main bool }
}

// importer resolves one package's imports among those that have been checked.
type importer struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if found := i.checked[cmp.Or(i.renamed[path], path)]; found != nil {
		return found, nil
	}
	return nil, errors.New("it was not listed")
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	list := exec.Command("go", "list", "-deps", "-test", "-json", "./...") // Each package comes after its imports.
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=1"), os.Stderr
	out, err := list.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	var faults []error
	files, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p listed
		if err := packages.Decode(&p); err != nil {
			return err
		}
		if checked[p.ImportPath] != nil || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		sources, err := p.parse(files)
		if err != nil {
			return err
		}
		config := types.Config{
			FakeImportC: true, IgnoreFuncBodies: !p.Module.Main, Importer: importer{checked, p.ImportMap},
			Error: func(fault error) {
				if p.Module.Main && !needsValueFromC(fault) {
					faults = append(faults, fault)
				}
			},
		}
		path, _, _ := strings.Cut(p.ImportPath, " ") // A package that is built for a test names it after a space.
		checked[p.ImportPath], _ = config.Check(path, files, sources, nil)
	}
	return errors.Join(faults...)
}

// needsValueFromC reports whether a fault is only that the checker does not know the value of one of C's constants.
func needsValueFromC(fault error) bool {
	return strings.Contains(fault.Error(), "duplicate key unknown") || strings.Contains(fault.Error(), "(constant unknown")
}

func (p listed) parse(files *token.FileSet) (sources []*ast.File, err error) {
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		source, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}
