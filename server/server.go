// Package server is Lookhere over HTTP: the guard, the API, the viewer's
// routes and the feed of changes, on loopback only.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"lookhere/reports"
	"lookhere/schema"
	"lookhere/sessions"
	"lookhere/web"
)

// Options says who may call, and what the viewer tells a new user.
type Options struct {
	// Port is the one being listened on. It decides which origins are our own.
	Port int
	// ExtensionOrigins are our extension's and those given with --allow-origin.
	ExtensionOrigins []string
	ExtensionFolder  string
}

// Server answers every route.
type Server struct {
	http.Handler
	store  *sessions.Store
	bodies bodyReader
	// closing ends streams, which a graceful shutdown would wait on for ever.
	closing      context.Context
	closeStreams context.CancelFunc
}

// New wires the routes. The Server is a complete http.Handler without Serve.
func New(store *sessions.Store, options Options) *Server {
	router := echo.New()
	s := &Server{Handler: router, store: store, bodies: newBodyReader()}
	s.closing, s.closeStreams = context.WithCancel(context.Background())
	viewer := web.Viewer{Store: store, ExtensionFolder: options.ExtensionFolder}

	router.HTTPErrorHandler = answerError
	router.Pre(protectiveHeaders, guard(options))

	router.GET("/health", func(c echo.Context) error {
		return c.JSON(http.StatusOK, schema.Health{Name: "lookhere", Version: schema.Version})
	})
	router.GET("/bundle.schema.json", func(c echo.Context) error {
		return c.Blob(http.StatusOK, "application/schema+json", schema.BundleJSONSchema)
	})

	router.GET("/projects", s.listProjects)
	router.POST("/projects", s.createProject)
	router.GET("/projects/match", s.matchProject)
	router.GET("/projects/:id", s.getProject)
	router.PUT("/projects/:id", s.updateProject)
	router.DELETE("/projects/:id", s.deleteProject)

	router.GET("/sessions", s.listSessions)
	router.POST("/sessions", s.createSession)
	router.GET("/sessions/:id", s.getSession)
	router.PATCH("/sessions/:id", s.updateSession)
	router.DELETE("/sessions/:id", s.deleteSession)
	router.POST("/sessions/:id/messages", s.addMessage)
	router.POST("/sessions/:id/chat/stream", s.streamChat)
	router.GET("/images/:id", servePicture(store.Image))
	router.GET("/images/:id/thumbnail", servePicture(store.Thumbnail))

	router.GET("/internal/changes", s.streamChanges)
	router.GET("/internal/conversations/:id", s.getConversation)
	router.GET("/internal/check", s.checkDatabase)

	viewer.Routes(router)
	return s
}

// Serve answers on the listeners until ctx ends or one of them fails. It then
// gives the requests under way a few seconds to finish.
func (s *Server) Serve(ctx context.Context, listeners []net.Listener) error {
	const grace = 5 * time.Second
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	var background sync.WaitGroup
	background.Go(func() { reports.MakeThumbnails(s.closing, s.store) })
	background.Go(func() { releaseMemoryWhenIdle(s.closing, s.store) })
	failed := make(chan error, len(listeners))
	for _, listener := range listeners {
		background.Go(func() { failed <- server.Serve(listener) })
	}
	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	s.closeStreams()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		err = errors.Join(err, server.Close())
	}
	background.Wait()
	return err
}
