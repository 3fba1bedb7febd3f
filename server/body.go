package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
)

const (
	// An everyday capture is below this size and never waits.
	largeBodyBytes    = 4 << 20
	largeBodiesAtOnce = 2
	stallLimit        = 10 * time.Second
	maxKeyBytes       = 255
)

// bodyReader bounds the memory that request bodies can take together.
type bodyReader struct {
	largeSlots chan struct{}
}

func newBodyReader() bodyReader {
	return bodyReader{largeSlots: make(chan struct{}, largeBodiesAtOnce)}
}

// refuseLargeBody answers at once, and then lets the client finish sending. Many
// read no answer until they have, and would only see the connection break.
func refuseLargeBody(c echo.Context, body impatientReader, limit int) error {
	refusal, _ := json.Marshal(schema.Error{
		Message: fmt.Sprintf("the request body is larger than %d MiB; send fewer or smaller images", limit>>20),
	})
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(refusal)))
	_ = body.connection.EnableFullDuplex()
	err := c.JSONBlob(http.StatusRequestEntityTooLarge, refusal)
	c.Response().Flush()
	_, _ = io.CopyN(io.Discard, body, 4*schema.MaxBodyBytes)
	return err
}

// withJSON decodes the body into input and runs handle. A large body holds its
// slot until handle returns, since its decoded copy is as large.
func (b bodyReader) withJSON(c echo.Context, input any, handle func() error) error {
	request := c.Request()
	source := bodyOf(c)
	if request.ContentLength > schema.MaxBodyBytes {
		return refuseLargeBody(c, source, schema.MaxBodyBytes)
	}
	if len(idempotencyKey(c)) > maxKeyBytes {
		return schema.Errorf(schema.Invalid, "Idempotency-Key is longer than %d bytes; use a UUID", maxKeyBytes)
	}
	var body bytes.Buffer
	_, err := body.ReadFrom(io.LimitReader(source, largeBodyBytes))
	if err == nil && body.Len() == largeBodyBytes {
		select {
		case b.largeSlots <- struct{}{}:
			defer func() { <-b.largeSlots }()
		case <-request.Context().Done():
			return request.Context().Err()
		}
		body.Grow(max(0, int(request.ContentLength)-largeBodyBytes) + bytes.MinRead)
		_, err = body.ReadFrom(io.LimitReader(source, schema.MaxBodyBytes-largeBodyBytes+1))
	}
	if err != nil {
		return schema.Errorf(schema.Invalid, "the request body stopped arriving; send it again (%v)", err)
	}
	if body.Len() > schema.MaxBodyBytes {
		return refuseLargeBody(c, source, schema.MaxBodyBytes)
	}
	if err := decode(body.Bytes(), input); err != nil {
		return err
	}
	return handle()
}

func idempotencyKey(c echo.Context) string { return c.Request().Header.Get("Idempotency-Key") }

// impatientReader gives up on a client that stalls.
type impatientReader struct {
	body       io.Reader
	connection *http.ResponseController
}

func bodyOf(c echo.Context) impatientReader {
	return impatientReader{c.Request().Body, http.NewResponseController(c.Response().Writer)}
}

func (r impatientReader) Read(into []byte) (int, error) {
	// Setting a deadline fails only where there is no connection to wait on.
	_ = r.connection.SetReadDeadline(time.Now().Add(stallLimit))
	count, err := r.body.Read(into)
	if err == nil || errors.Is(err, io.EOF) {
		_ = r.connection.SetReadDeadline(time.Time{})
	}
	return count, err
}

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
