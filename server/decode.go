package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"

	"lookhere/schema"
)

var jsonKinds = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number",
	reflect.Float64: "a number", reflect.Slice: "an array", reflect.Struct: "an object", reflect.Map: "an object",
}

func decode(body []byte, input any) error {
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return schema.Errorf(schema.Invalid, "the request body must be a JSON object, beginning with {")
	}
	if err := schema.CheckValueCount(body); err != nil {
		return err
	}
	err := json.Unmarshal(body, input)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return schema.Errorf(schema.Invalid, "%s has the wrong type: it must be %s, not %.40s",
			embeddedName.ReplaceAllString(mismatch.Field, ""), jsonKinds[mismatch.Type.Kind()], mismatch.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return schema.Errorf(schema.Invalid, "the request body is not valid JSON: %v, at byte %d", syntax, syntax.Offset)
	}
	return err
}

// encoding/json puts the Go names of embedded structs into a field's path.
var embeddedName = regexp.MustCompile(`\b[A-Z]\w*\.`)
