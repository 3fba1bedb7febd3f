package tools

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"lookhere/schema"
)

// The kinds of a param, as JSON Schema names them.
const (
	text    = "string"
	number  = "number"
	integer = "integer"
	boolean = "boolean"
	list    = "array"
)

type param struct {
	name, kind, about string
	required          bool
	oneOf             []string
	// items is the JSON Schema of a list's items.
	items string
}

func inputSchema(params []param) map[string]any {
	properties, required := map[string]any{}, []string{}
	for _, p := range params {
		property := map[string]any{"type": p.kind}
		if p.about != "" {
			property["description"] = p.about
		}
		if p.oneOf != nil {
			property["enum"] = p.oneOf
		}
		if p.items != "" {
			property["items"] = json.RawMessage(p.items)
		}
		if properties[p.name] = property; p.required {
			required = append(required, p.name)
		}
	}
	input := map[string]any{"type": "object", "properties": properties}
	if len(required) > 0 {
		input["required"] = required
	}
	return input
}

// arguments have been checked against their params. One that is absent reads as its zero value.
type arguments map[string]any

func (a arguments) text(name string) string { value, _ := a[name].(string); return value }
func (a arguments) flag(name string) bool   { value, _ := a[name].(bool); return value }
func (a arguments) integer(name string) int { value, _ := a[name].(float64); return int(value) }

// id forgives the spaces and capitals that come with copying one.
func (a arguments) id(name string) string { return strings.ToLower(strings.TrimSpace(a.text(name))) }

func readArguments(params []param, sent json.RawMessage, caller Caller) (arguments, error) {
	var all arguments
	if len(sent) > 0 && json.Unmarshal(sent, &all) != nil {
		return nil, schema.Errorf(schema.Invalid, "the arguments must be a JSON object")
	}
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	known := arguments{}
	for _, p := range params {
		value, given := all[p.name]
		if !given && p.name == "session_id" && caller.SessionID != "" {
			value, given = caller.SessionID, true
		}
		if !given {
			if p.required {
				return nil, schema.Errorf(schema.Invalid, "%s is required", p.name)
			}
			continue
		}
		if !isKind(value, p.kind) {
			return nil, schema.Errorf(schema.Invalid, "%s must be of type %s", p.name, strings.Replace(p.kind, integer, "integer, from 0 up", 1))
		}
		if known[p.name] = value; p.oneOf != nil {
			if known[p.name] = known.id(p.name); !slices.Contains(p.oneOf, known.text(p.name)) {
				return nil, schema.Errorf(schema.Invalid, "%s must be one of %s", p.name, strings.Join(p.oneOf, ", "))
			}
		}
	}
	return known, nil
}

func isKind(value any, kind string) bool {
	switch typed := value.(type) {
	case string:
		return kind == text
	case bool:
		return kind == boolean
	case float64:
		return kind == number || kind == integer && typed == math.Trunc(typed) && typed >= 0 && typed <= math.MaxInt32
	case []any:
		return kind == list
	}
	return false
}
