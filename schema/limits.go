package schema

// Limits past which a request is refused.
const (
	MaxBodyBytes       = 32 << 20
	MaxImageBytes      = 16 << 20
	MaxImagePixels     = 40_000_000
	MaxImages          = 8
	MaxMessageChars    = 100_000
	MaxMetadataBytes   = 64 << 10
	MaxNameChars       = 200
	MaxNotesChars      = 10_000
	MaxProjectPatterns = 1000
	MaxQueryChars      = 1000
	MaxListLimit       = 500
)

// Limits past which evidence is cut, and the cut is counted in Bundle.Omitted.
const (
	MaxDOMHTMLBytes        = 2 << 20
	MaxDOMTextBytes        = 256 << 10
	MaxSelectionChars      = 12_000
	MaxLightSelectionChars = 4000
	MaxEntryChars          = 4000
	MaxConsoleEntries      = 500
	MaxPageErrors          = 100
	MaxRequests            = 20
	MaxSteps               = 100
	MaxElements            = 20
	MaxNotices             = 10
)
