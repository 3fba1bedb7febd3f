package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// config is config.json. It takes each name with underscores, or spelled as its flag is.
type config struct {
	Port              json.Number `json:"port"`
	Editor            string      `json:"editor"`
	AllowOrigin       oneOrMany   `json:"allow_origin"`
	AllowOriginAsFlag oneOrMany   `json:"allow-origin"`
	RemotePort        json.Number `json:"remote_port"`
	RemotePortAsFlag  json.Number `json:"remote-port"`
	PublicURL         string      `json:"public_url"`
	PublicURLAsFlag   string      `json:"public-url"`
}

type oneOrMany []string

func (list *oneOrMany) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(list))
}

func readConfig(path string) (c config, err error) {
	content, err := os.ReadFile(path)
	content = bytes.TrimSpace(bytes.TrimPrefix(content, []byte("\ufeff")))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		return c, nil
	} else if err != nil {
		return c, err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&c); err == nil && decoder.InputOffset() < int64(len(content)) {
		err = errors.New("there is text after the closing }")
	}
	if err != nil {
		return c, fmt.Errorf(`%w; it must be UTF-8 JSON such as {"port": 5445, "allow_origin": ["chrome-extension://ID"]}`, err)
	}
	return c, nil
}
