package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// checkDistinct keeps an output from overwriting an input, another output, or the file that stdout or stderr goes to.
func checkDistinct(env *environment, paths ...string) error {
	type file struct {
		name string
		info fs.FileInfo
	}
	var files []file
	for name, stream := range map[string]io.Writer{"stdout": env.stdout, "stderr": env.rawStderr} {
		if open, ok := stream.(*os.File); ok {
			// A pipe or a terminal takes each write in turn. A file has a position for each time that it is opened.
			if info, err := open.Stat(); err == nil && info.Mode().IsRegular() {
				files = append(files, file{name, info})
			}
		}
	}
	streams := len(files)
	for _, path := range paths {
		if path == "" || path == os.DevNull {
			continue
		}
		info, remove := identify(path)
		defer remove()
		for i, other := range files {
			switch {
			case !os.SameFile(info, other.info):
			case i < streams:
				return usagef("%s is the file that %s goes to; give each a file of its own", path, other.name)
			case other.name == path:
				return usagef("%s is named by two flags; give each a file of its own", path)
			default:
				return usagef("%s and %s are one file, named by two flags; give each a file of its own", other.name, path)
			}
		}
		files = append(files, file{path, info})
	}
	return nil
}

// identify describes the file that a path leads to, or returns nil. One that is not there is made until
// remove is called: only the file system knows where links lead, and whether case matters.
func identify(path string) (info fs.FileInfo, remove func()) {
	remove = func() {}
	info, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return info, remove
	}
	made, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, remove // Whatever opens it will say why.
	}
	info, _ = made.Stat()
	_ = made.Close()
	return info, func() {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			_ = os.Remove(target)
		}
	}
}
