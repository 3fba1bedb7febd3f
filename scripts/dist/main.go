// Command dist builds the release archives into dist/. Run it from the root of the checkout.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"lookhere/extension"
	"lookhere/schema"
)

const output = "dist"

func main() {
	if err := build(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func build(ctx context.Context) error {
	stage := filepath.Join(output, "stage")
	defer os.RemoveAll(stage)
	if err := errors.Join(os.RemoveAll(output), stageExtension(stage)); err != nil {
		return err
	}
	var sums bytes.Buffer
	if err := pack(stage, "lookhere-extension_"+schema.Version+".zip", writeZip, &sums); err != nil {
		return err
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		suffix, write := ".tar.gz", writeTarGz
		if system == "windows" {
			suffix, write = ".zip", writeZip
		}
		for _, processor := range []string{"amd64", "arm64"} {
			if err := stageProgram(ctx, stage, system, processor); err != nil {
				return fmt.Errorf("build for %s/%s: %w", system, processor, err)
			}
			if err := pack(stage, fmt.Sprintf("lookhere_%s_%s_%s%s", schema.Version, system, processor, suffix), write, &sums); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// stageExtension makes the files readable by all, as those of an archive should be.
func stageExtension(stage string) error {
	private := filepath.Join(output, "extension")
	defer os.RemoveAll(private)
	return errors.Join(extension.Write(private, "http://127.0.0.1:5445"), os.CopyFS(stage, os.DirFS(private)))
}

func stageProgram(ctx context.Context, stage, system, processor string) error {
	if err := errors.Join(os.RemoveAll(stage), os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs"))); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "SECURITY.md"} {
		if err := os.Link(name, filepath.Join(stage, name)); err != nil {
			return err
		}
	}
	compile := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", stage+"/", ".")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	compile.Stderr = os.Stderr
	return compile.Run()
}

func pack(stage, name string, write func(io.Writer, fs.FS) error, sums io.Writer) error {
	var archive bytes.Buffer
	if err := write(&archive, os.DirFS(stage)); err != nil {
		return err
	}
	fmt.Fprintf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	fmt.Println(filepath.Join(output, name))
	return os.WriteFile(filepath.Join(output, name), archive.Bytes(), 0o644)
}

func writeZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeTarGz(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}
