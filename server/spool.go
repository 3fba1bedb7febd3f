package server

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"lookhere/schema"
)

// spool is a large body on disk, where it costs no memory however slowly it travels.
type spool struct {
	file *os.File
	size int64
}

// newSpool holds all that fill writes, or fails as fill does.
func newSpool(fill func(io.Writer) error) (*spool, error) {
	file, err := os.CreateTemp("", "lookhere-body-")
	if err != nil {
		return nil, errNoTemporarySpace(err)
	}
	// It may not be redacted, so it has no name wherever an open file can go without one.
	_ = os.Remove(file.Name())
	s := &spool{file: file}
	if err := fill(s); err != nil {
		s.discard()
		if _, isOfTheFile := errors.AsType[*fs.PathError](err); isOfTheFile {
			return nil, errNoTemporarySpace(err)
		}
		return nil, err
	}
	return s, nil
}

// spoolBody reads at most limit+1 bytes, so that size tells a body that is too large.
func spoolBody(body io.Reader, limit int64) (*spool, error) {
	s, err := newSpool(func(out io.Writer) error {
		_, err := io.Copy(out, io.LimitReader(body, limit+1))
		return err
	})
	if err != nil && schema.CodeOf(err) != schema.NoSpace {
		return nil, errStalled(err)
	}
	return s, err
}

func (s *spool) Write(data []byte) (int, error) {
	written, err := s.file.Write(data)
	s.size += int64(written)
	return written, err
}

func (s *spool) content() *io.SectionReader { return io.NewSectionReader(s.file, 0, s.size) }

func (s *spool) discard() { _, _ = s.file.Close(), os.Remove(s.file.Name()) }

func errNoTemporarySpace(cause error) error {
	return schema.Errorf(schema.NoSpace, "the temporary folder is full or cannot be written, so nothing was done; free some space and try again (%v)", cause)
}
