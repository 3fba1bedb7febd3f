package server

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"lookhere/schema"
)

// spool is a large request body on disk, where it costs no memory however slowly it arrives.
type spool struct {
	*os.File
	size int64
}

// newSpool reads at most limit+1 bytes, so that size tells a body that is too large.
func newSpool(body io.Reader, limit int64) (spool, error) {
	file, err := os.CreateTemp("", "lookhere-body-")
	if err != nil {
		return spool{}, errNoTemporarySpace(err)
	}
	// It is not redacted yet, so it has no name wherever an open file can go without one.
	_ = os.Remove(file.Name())
	s := spool{File: file}
	if s.size, err = io.Copy(writerFunc(file.Write), io.LimitReader(body, limit+1)); err == nil {
		return s, nil
	}
	s.discard()
	if _, isOfTheFile := errors.AsType[*fs.PathError](err); isOfTheFile {
		return spool{}, errNoTemporarySpace(err)
	}
	return spool{}, errStalled(err)
}

func (s spool) discard() { _, _ = s.Close(), os.Remove(s.Name()) }

func errNoTemporarySpace(cause error) error {
	return schema.Errorf(schema.NoSpace, "the temporary folder is full or cannot be written, so this large request was not stored; free some space and try again (%v)", cause)
}
