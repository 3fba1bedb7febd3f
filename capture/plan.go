package capture

import (
	"slices"
	"time"

	"lookhere/schema"
)

// LongestLinger is how long a repeat of the steps watches for a fault that came late.
const LongestLinger = 8 * time.Second

// Faults splits what went wrong on a page. Decisive are its exceptions and failed
// requests. Failed images and logged errors are often there all day, so they are decisive only when they are all there is.
func Faults(b *schema.Bundle) (decisive, all []schema.PageError) {
	all = slices.Clone(b.PageErrors)
	decisive = slices.DeleteFunc(slices.Clone(all), func(e schema.PageError) bool { return e.Type == schema.ErrorResource })
	for _, entry := range b.ConsoleLogs {
		if entry.Level == "error" {
			all = append(all, schema.PageError{Type: schema.ErrorLogged, CapturedAt: entry.CapturedAt, Message: entry.Message})
		}
	}
	if len(decisive) == 0 {
		return all, all
	}
	return decisive, all
}

// PlannedStep is a step to repeat.
type PlannedStep struct {
	schema.Step
	// LingerMS is how long after it a recorded fault came, with a margin. Its absence can be known no sooner.
	LingerMS int64 `json:"linger_ms"`
}

// Plan gives a bundle's steps for a replay or a test. Unwatched are the decisive faults that
// the steps cannot vouch for: those from before the first step, or too long after one.
func Plan(b *schema.Bundle) (steps []PlannedStep, unwatched []schema.PageError) {
	for _, step := range b.Steps {
		steps = append(steps, PlannedStep{Step: step})
	}
	decisive, _ := Faults(b)
	for _, fault := range decisive {
		at := timeOf(fault.CapturedAt)
		number := stepBefore(b.Steps, at)
		if number == 0 {
			unwatched = append(unwatched, fault)
			continue
		}
		step := &steps[number-1]
		if delay := at.Sub(timeOf(step.CapturedAt)); delay > LongestLinger {
			unwatched = append(unwatched, fault)
		} else {
			step.LingerMS = max(step.LingerMS, (delay + delay/4).Milliseconds())
		}
	}
	return steps, unwatched
}

// Subject gives the capture whose fault a session is about: the newest that has one, or else the newest.
func Subject(session schema.Session) (subject schema.Message, found bool) {
	captures := schema.Captures(session.Messages)
	for _, message := range slices.Backward(captures) {
		if decisive, _ := Faults(message.Bundle); len(decisive) > 0 {
			return message, true
		}
	}
	if len(captures) == 0 {
		return subject, false
	}
	return captures[len(captures)-1], true
}
