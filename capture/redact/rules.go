package redact

import (
	"regexp"
	"strings"
	"sync"
)

// This file is the one set of rules. The extension's copy is generated from it, so each
// pattern means the same in Go and in JavaScript. A space in a list of alternatives is a |.

// Level says how readily a value counts as a secret. It comes from the name that the value stands under.
type Level int

// Each level masks what the one before it does.
const (
	// Never is for a harmless name.
	Never Level = iota
	// IfRandom is for a name such as key or session, which is mostly harmless.
	IfRandom
	// UnlessWords spares words, code and small numbers.
	UnlessWords
	// UnlessProse spares only a message, a placeholder, or a word that says the secret is absent.
	UnlessProse
)

// Pattern returns a regular expression, which is compiled at the first call.
type Pattern func() *regexp.Regexp

// NameRule gives a level to names, which are written as snake_case and judged by how they end.
type NameRule struct {
	Level   Level
	Pattern Pattern
}

// NameRules are tried in order.
var NameRules = []NameRule{
	{Never, ending(`(?:public publishable site cache row item query primary foreign sort partition idempotency storage object
		translation message react data same duplicate unique)_?keys? (?:max min num total prompt completion input output)_tokens
		(?:error status)_code`)},
	{IfRandom, ending(`(?:unexpected invalid illegal expected unknown bad design injection page cancel next prev last start end)_token
		(?:first second render)_pass`)},
	{UnlessProse, lazy(`(?:` + anyOf(`pass_?(?:word wd phrase code)s? secrets? token authorization csrf xsrf jwt
		(?:api access private secret auth session role master signing encryption account license client app admin subscription
		application consumer service server shared developer write deploy stream)_?keys?
		(?:access refresh auth api id)_?tokens session_?id sessid connection_?string (?:card cc)_?(?:number num no) credit_?card
		(?:one_?time otp auth authorization verification oob security recovery backup mfa 2_fa)_?codes? mnemonic (?:seed recovery)_?phrase
		(?:^ _)(?:pass pwd pw psw passw t?otp cvv cvc ssn)`) + `)$`)},
	{UnlessWords, ending(`auth authentication bearer credentials? creds cookies? sid sig signature hmac pin pin_code secret_id access_key_id
		(?:code_)?verifier assertion saml_response (?:access device reset invite confirmation sms)_code`)},
	{IfRandom, ending(`keys? tokens session sess code ticket salt pepper pat`)},
	{IfRandom, lazy(anyOf(`passw secret_ token_ (?:api access private)_?key credential`))},
}

// Hints are the parts of names by which the text is searched. Each name in NameRules has one.
var Hints = strings.Fields(`pass pw psw secret token key auth csrf xsrf jwt sess connection card cc_n cc-n ccn number code mnemonic phrase
	otp cvv cvc ssn bearer cred cookie sid sig hmac pin verifier assertion saml ticket salt pepper _pat`)

// KeyPrefixes begin well-known keys. They are those in the rules of gitleaks 8.30 (MIT), and some that are newer.
var KeyPrefixes = strings.Fields(`A3- ABIA ABSK ACCA AGE-SECRET-KEY- AIza AKCp AKIA ASIA ATATT CLOJARS_ EAAC EAAM EZAK EZTK FLWSECK
	GOCSPX- GR1348941 HRKU- LTAI NRAK- PMAK- SG. api_org_ bedrock-api-key- cmVmd dapi dckr_pat_ doo_v1_ dop_v1_ dor_v1_ dp.pt. dp.st.
	dt0c01. duffel_ figd_ fio-u- fm2_ fo1_ gho_ ghp_ ghr_ ghs_ ghu_ github_pat_ glagent- glc_ glcbt- gldt- glffct- glft- glimt- gloas-
	glpat- glptt- glrt- glsa_ glsoat- gsk_ hf_ hvb. hvs. lin_api_ lsv2_ nfp_ npm_ ntn_ nvapi- ops_ p8e- phx_ pnu_ pplx- pscale_ pul- pypi-
	r8_ rdme_ re_ rk_live_ rk_prod_ rk_test_ rubygems_ s-s4t2 sb_secret_ sbp_ secret_ sgp_ sha256~ shippo_ shpat_ shpca_ shppa_ shpss_
	sk- sk.eyJ sk_ sm_aat_ sm_pat_ sm_sat_ sntrys_ sntryu_ sq0atp- sq0csp- tk-us- tskey- tvly- whsec_ xai- xapp- xkeysib- xoxa- xoxb-
	xoxe xoxo- xoxp- xoxr- xoxs- ya29. hooks.slack.com/ discord.com/api/webhooks/ webhook.office.com/`)

// Shape is a secret that needs no name. Text without its Hint cannot match, and the first group of Pattern is kept.
type Shape struct {
	Hint    string
	Pattern Pattern
}

// Shapes are private keys, JWTs, Telegram's tokens, and the credentials in a URL or in a curl command.
var Shapes = []Shape{
	{"PRIVATE KEY", lazy(`()-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)`)},
	{"eyJ", lazy(`(\b|_|%[0-9A-F]{2})eyJ[\w-]{8,1000}(?:\.[\w-]*){1,4}`)},
	{":AA", lazy(`(\d{8}:)AA[\w-]{30,}`)},
	{"curl ", lazy(`( (?:-u|--user) +["']?[\w.@-]{1,64}:)[^\s"'$]+`)},
}

// Patterns and Numbers have the rest, by the names that the extension knows them by.
var (
	Patterns = map[string]Pattern{}
	Numbers  = map[string]int{"NEVER": int(Never), "IF_RANDOM": int(IfRandom), "UNLESS_WORDS": int(UnlessWords), "UNLESS_PROSE": int(UnlessProse)}
)

// Lengths.
var (
	// Names, values and what is around them are read only so far, which keeps masking linear.
	longestName     = number("LONGEST_NAME", 64)
	judgedLength    = number("JUDGED_LENGTH", 100)
	nearby          = number("NEARBY", 40)
	siblingReach    = number("SIBLING_REACH", 200)
	nestedReach     = number("NESTED_REACH", 4000)
	longestUserInfo = number("LONGEST_USER_INFO", 300)

	shortestRandom = number("SHORTEST_RANDOM", 10)
	// With only a space between name and value, a shorter value is more likely the sentence's next word.
	shortestUnlinked = number("SHORTEST_UNLINKED", 6)

	// A field's value that is shorter would mask pieces of ordinary text all over the capture.
	shortestEcho = number("SHORTEST_ECHO", 4)
	// From these lengths on it is masked as a word of any text, and inside longer words too.
	uncommon    = number("UNCOMMON", 6)
	distinctive = number("DISTINCTIVE", 8)
	// A single word of up to this length may well be in the page for other reasons.
	longestCommonWord = number("LONGEST_COMMON_WORD", 13)
)

const (
	quote  = `\\{0,3}["'\x60]|&quot;|%22`
	naming = `name|key|field|type|label|header|param|id`
)

// Names.
var (
	// These say which copy or form of a secret a name holds.
	qualifiers = rule("QUALIFIERS", `(?:_(?:`+anyOf(`confirm confirmation repeat again retype value val hash base b raw plain text string str
		hex encoded encrypted new old current prod production dev live test staging header \d+`)+`))+$`)
	// A person chose these, so a bare word or a short number can be one.
	chosenName = rule("CHOSEN_NAME", `(?:pass_?(?:word|wd|phrase|code)|pwd|cvv|cvc|pin)$`)
	// Inside a secret's object, these hold the secret itself, and those after them only describe it.
	carrierKey    = rule("CARRIER_KEY", `^(?:(?:`+anyOf(`value val current new old raw plain data content access refresh primary secondary default`)+`)(?:_|$))+$`)
	describingKey = rule("DESCRIBING_KEY", `(?:^|_)(?:`+anyOf(`id uid name type kind url uri path email sub aud iss at scope provider status`)+`)$`)
	// A form says more after the telling word: password_field, otpDigit1, card-no.
	fieldName          = rule("FIELD_NAME", anyOf(`passw pwd (?:secret token)(?:_ $) api_?key (?:^ _)(?:t?otp ssn cc_(?:num exp csc)) cv[vc] card_?n[ou] one_time social_security digit_code`))
	secretAutocomplete = rule("SECRET_AUTOCOMPLETE", `(?i)password|cc-|one-time-code`)
	untypedInput       = rule("UNTYPED_INPUT", `(?i)^(?:checkbox|radio|submit|button|reset|image)$`)
	freeText           = rule("FREE_TEXT", `(?i)^(?:text|textarea|tel|number|)$`)
	// The keys of {name: "password", value: …}, and what stands before that name and that value in text.
	pairName  = rule("PAIR_NAME", `(?i)^(?:`+naming+`)$`)
	pairValue = rule("PAIR_VALUE", `(?i)^(?:default|initial|new|old)?_?value$`)
	namingKey = rule("NAMING_KEY", `(?i)(?:`+naming+`)(?:`+quote+`)? ?[:=] ?(?:`+quote+`)?$`)
	valueKey  = rule("VALUE_KEY", `(?i)value(?:`+quote+`)? ?[:=] ?`)
	// What joins a name to its value: the name's closing marks, spaces, a separator, and spaces.
	link = rule("LINK", `(?i)^((?:`+quote+`|\]|%5D){0,3})((?: |%20)*)(: ?string =|[!=]==?|=>|:=|[=:,>(]|%3[DA]|\|\||\?\?|(?:is|was|id):? |)((?: |\t|%20)*)`)
)

// Values.
var (
	// The opening quote and the scheme, as in "Bearer ….
	opening = rule("OPENING", `(?i)^(`+quote+`)?((?:`+anyOf(`bearer basic token api-?key key bot jwt oauth negotiate ntlm ssws dpop`)+`)(?: +|%20))?`)
	bare    = rule("BARE", `^[^\s,;&"'\x60<>\\]*`)
	inURL   = rule("IN_URL", `^[^\s&#;"'\x60<>\\)]*`)
	encoded = rule("ENCODED", `^(?:[^\s&#"'\x60<>\\)%]|%[^2]|%2[^236])*`)
	cookies = rule("COOKIES", `^(?:[\w.-]{1,64}=[^"'\x60\\\r\n]*)?`)
	// What ends the sentence, the object or the stack frame around a bare value.
	trailing = rule("TRAILING", `(?::\d+:\d+)?[.:)}\]]{0,8}$`)
	port     = rule("PORT", `^\d{1,5}\b`)
	lone     = rule("LONE", `^(?:\d{3,}\b|[a-z]{4,}(?:\r?\n|$))`)
	call     = rule("CALL", `^[!(]*[\w$.?]*[(\[{]`)
	variable = rule("VARIABLE", `^(?:[!$]+[A-Za-z_.]+|[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$][\w$]*)+!?)$`)
	nested   = rule("NESTED", `^(?:[A-Z]\w*(?:\(\d+\))? )?[{\[]`)
	// The strings, words and marks of a printed object.
	token = rule("TOKEN", `(\\"[^"\\\n]*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[\w$+-]+)( ?(?::|=>))?|[{}\[\],]`)

	// These say that a secret is absent or wrong, what kind it is, or where it comes from.
	telling = rule("TELLING", `(?i)^(?:`+anyOf(`undefined null nil none nan true false yes no on off ok ƒ \(getter\) required optional missing
		invalid incorrect wrong expired empty present unset unknown valid denied failed error enabled disabled hidden redacted
		bearer basic token include omit same-origin string number boolean object function any void await new this typeof
		keyword identifier comment operator punctuation delimiter
		(?:sha md hs rs es ps ed aes rsa oauth argon pbkdf utf base v http uint int)-?\d{1,4}[a-z]{0,3} \d{1,5}(?:ms s m h d px bits? bytes?)
		\d{4}-\d\d-\d\d.* [\w.+-]+@[\w.-]+\.[a-z]{2,} [a-z][\w+]*://.* [\w/.-]+\.[a-z]+:\d[\d:]*
		[\s*•….#_?-]* x{3,} \s\+.* <.*> %\w \[(?:redacted filtered object circular function).* .*(?:\$\{ \{\{).* your[_-].*`)+`)$`)
	path  = rule("PATH", `^[.~]{0,2}(?:/[a-z_.:-]+\d*)+/?$`)
	prose = rule("PROSE", `(?i)(?:^|\s)(?:`+anyOf(`is are was has must should not no cannot do does required invalid incorrect missing expired wrong
		please enter your too least failed confirm forgot reset change new show hide`)+`)(?:\s|[.:!]?$)`)
	uuid     = rule("UUID", `(?i)^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$`)
	serial   = rule("SERIAL", `^[A-Za-z]{0,5}\d+[A-Za-z]?$`)
	notWords = rule("NOT_WORDS", `\w[!@#$%^*]+\w|\w{4}[@#$%^*]|[A-Z]{15}`)
	// A piece of an identifier that is a word, and letters that nobody could say.
	word = rule("WORD", `^(?:[aeiouy][a-z]{2,}|[a-z][aeiouy][a-z]+|[a-z]{2,}[aeiouy][a-z]*|`+
		anyOf(`id is to of on in by db ui js ok my at as or no up jwt xml html https? csrf xsrf pwd str ctx msg cfg src sms ssl tls`)+`)$`)
	unsayable = rule("UNSAYABLE", anyOf(`[^aeiouy]{6} .{24} [jz][^aeiouyzsw] v[^aeiouyrgs] q[^ul] [^aeiouynt]x x[dgjkqrvwz] w[cgjmqvxz] [cfgkmpv][jqvz]`))

	keyTail = rule("KEY_TAIL", `^[\w+~=-]+(?:[./][\w+~=-]{6,})*`)
	keyRun  = rule("KEY_RUN", `\d{10}|[A-Za-z\d]{24}`)
	card    = rule("CARD", `^(?:3[47]\d\d[ -]?\d{6}[ -]?\d{5}|(?:4\d|5[1-5]|2[2-7]|35|6[025])\d\d(?:[ -]?\d{4}){3})\b`)
	// After ://, up to the last @. A password can hold / ? and #, unless it could be a port.
	userInfo = rule("USER_INFO", `^(?:[^\s/?#"'\x60<>\\]+|[\w.%+-]*:\d*[^\d\s/?#"'\x60<>\\@$:][^\s"'\x60<>\\@]*)@`)
	// What stands around a common word where it is a value, and no word of a sentence or a path.
	beforeValue = rule("BEFORE_VALUE", `(?:^|["'\x60=>]|: ?)$`)
	afterValue  = rule("AFTER_VALUE", `^(?:$|["'\x60&#,;)}\]<\\\r\n])`)
)

// lazy keeps the compiling of these rules out of the start and the memory of a process that masks nothing.
func lazy(pattern string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func rule(name, pattern string) Pattern {
	Patterns[name] = lazy(pattern)
	return Patterns[name]
}

func number(name string, value int) int {
	Numbers[name] = value
	return value
}

func anyOf(alternatives string) string { return strings.Join(strings.Fields(alternatives), "|") }

func ending(alternatives string) Pattern {
	return lazy(`(?:^|_)(?:` + anyOf(alternatives) + `)$`)
}
