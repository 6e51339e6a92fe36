package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"
)

// A file is one member of an archive.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp dates every member, so that the same files always make the same archive.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// papers reads what goes beside the program: the licence, the manual and the shipped rule files.
func papers(repository fs.FS) (files []file, err error) {
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".go" || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		data, err := fs.ReadFile(repository, name)
		files = append(files, file{name, 0o644, data})
		return err
	}
	for _, root := range []string{"LICENSE", "README.md", "docs", "rulesets"} {
		if err := fs.WalkDir(repository, root, add); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// packZip and packTar put the files in a folder called top.
func packZip(top string, files []file) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: path.Join(top, f.name), Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		member, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func packTar(top string, files []file) ([]byte, error) {
	var out bytes.Buffer
	squeezed := gzip.NewWriter(&out)
	archive := tar.NewWriter(squeezed)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: path.Join(top, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), squeezed.Close())
	return out.Bytes(), err
}
