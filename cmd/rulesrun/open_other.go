//go:build !windows

package main

import "errors"

func startedByExplorer() bool { return false }

func documentsFolder() (string, error) { return "", errors.ErrUnsupported }
