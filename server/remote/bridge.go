package remote

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/labstack/echo/v4"

	"lookhere/agents/tools"
	"lookhere/schema"
)

const helloTime = 5 * time.Second

type bridgeMessage struct {
	Type   string          `json:"type"`
	Token  string          `json:"token"`
	ID     json.RawMessage `json:"id"`
	Cmd    string          `json:"cmd"`
	Params json.RawMessage `json:"params"`
}

var bridgeCodes = map[schema.Code]string{
	schema.Invalid: "INVALID", schema.NotFound: "NOT_FOUND", schema.Unauthorized: "UNAUTHORIZED", schema.Busy: "BUSY",
}

// bridge serves the tools over a WebSocket. Its token comes in the first message, since not every client can set a header.
func (l *listener) bridge(c echo.Context) error {
	if c.Request().Header.Get("Authorization") != "" || !c.IsWebSocket() {
		if _, err := l.bearer(c); err != nil {
			return err
		}
	}
	socket, err := websocket.Accept(c.Response(), c.Request(), nil)
	if err != nil {
		return nil // Accept has answered the client
	}
	defer socket.CloseNow() //nolint:errcheck // nothing is left to do with this socket
	socket.SetReadLimit(maxBodyBytes)
	v, err := l.greet(c.Request().Context(), socket)
	if err != nil {
		_ = socket.Close(websocket.StatusPolicyViolation, codeOf(err))
		return nil
	}
	var calls sync.WaitGroup
	defer calls.Wait()
	ctx, stop := v.whileValid(c.Request().Context())
	defer stop()
	for {
		_, data, err := socket.Read(ctx)
		if err != nil || v.recheck(ctx) != nil {
			return nil
		}
		var message bridgeMessage
		isCommand := json.Unmarshal(data, &message) == nil && message.Type == "cmd"
		done, err := l.limits.begin(v.account, time.Now())
		if err != nil {
			respond(ctx, socket, message.ID, tools.Result{}, err)
			continue
		}
		calls.Go(func() {
			result, err := tools.Result{}, schema.Errorf(schema.Invalid, `a message must be JSON: {"type": "cmd", "id", "cmd", "params"}`)
			if isCommand {
				result, err = l.run(ctx, v, message.Cmd, message.Params)
			}
			done()
			respond(ctx, socket, message.ID, result, err)
		})
	}
}

func (l *listener) greet(ctx context.Context, socket *websocket.Conn) (visitor, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTime)
	defer cancel()
	var hello bridgeMessage
	if wsjson.Read(ctx, socket, &hello) != nil || hello.Type != "hello" {
		hello.Token = ""
	}
	v, err := l.client(ctx, hello.Token)
	if err != nil {
		return v, err
	}
	done, err := l.limits.begin(v.account, time.Now())
	if err != nil {
		return v, err
	}
	done()
	return v, wsjson.Write(ctx, socket, echo.Map{"type": "welcome", "client": v.Name, "version": schema.Version})
}

func codeOf(err error) string {
	if code, known := bridgeCodes[schema.CodeOf(err)]; known {
		return code
	}
	return "FAILED"
}

// A write that fails or stalls closes the socket, which ends the loop that reads it.
func respond(ctx context.Context, socket *websocket.Conn, id json.RawMessage, result tools.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, stallLimit)
	defer cancel()
	response := echo.Map{"type": "res", "id": id, "ok": err == nil}
	if err == nil {
		response["data"] = tools.ForMCP(result, nil)
	} else {
		response["error"] = echo.Map{"code": codeOf(err), "message": err.Error()}
	}
	_ = wsjson.Write(ctx, socket, response)
}
