package capture

import (
	"bytes"
	"encoding/json"

	"lookhere/capture/redact"
	"lookhere/schema"
)

// CleanMetadata redacts a session's metadata. It refuses anything but a JSON
// object within the limit, and gives {} for none.
func CleanMetadata(sent json.RawMessage, secrets redact.Secrets) (json.RawMessage, error) {
	if len(sent) > schema.MaxMetadataBytes {
		return nil, schema.Errorf(schema.Invalid, "metadata is larger than %d KiB; send evidence in bundle", schema.MaxMetadataBytes>>10)
	}
	var metadata map[string]any
	decoder := json.NewDecoder(bytes.NewReader(sent))
	decoder.UseNumber()
	if len(sent) > 0 && decoder.Decode(&metadata) != nil {
		return nil, schema.Errorf(schema.Invalid, "metadata must be a JSON object")
	}
	return json.Marshal(secrets.Value(metadata))
}
