package schema

// ArchiveFormat names the layout of an exported zip: session.json, which is an
// Archive, and the files that it lists.
const ArchiveFormat = "lookhere.session.v1"

// Archive is a session apart from its messages.
type Archive struct {
	Format  string  `json:"format"`
	Session Summary `json:"session"`
	// Project is a name, since ids differ between machines.
	Project string `json:"project"`
	// Messages names, in order, the files that each hold a Message. There, an image's url is the name of its file.
	Messages []string `json:"messages"`
}
