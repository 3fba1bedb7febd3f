package redact

import (
	"strings"
	"testing"
)

func TestALongValueIsMaskedToItsEnd(t *testing.T) {
	for shift := range 8 {
		value := strings.Repeat("x", shift) + strings.Repeat("hunter2%2Fé", 1000)
		for before, after := range map[string]string{"token=": " next", "/?token=": "&page=2", "token%3D": "%26page"} {
			if got := Text(before + value + after); got != before+Mask+after {
				t.Errorf("%s, shifted by %d, became %.80q", before, shift, got)
			}
		}
	}
}
