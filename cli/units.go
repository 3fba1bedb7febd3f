package cli

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const day = 24 * time.Hour

// A bare "m" is left out: taking six months for six minutes would remove everything.
var ageUnits = map[string]time.Duration{
	"s": time.Second, "second": time.Second, "min": time.Minute, "minute": time.Minute, "h": time.Hour, "hour": time.Hour,
	"d": day, "day": day, "w": 7 * day, "week": 7 * day, "mo": 30 * day, "month": 30 * day, "y": 365 * day, "year": 365 * day,
}

var amountAndUnit = regexp.MustCompile(`^\s*(\d+(?:\.\d+)?)\s*([a-z]+?)s?\s*$`)

func parseAge(typed string) (time.Duration, error) {
	if found := amountAndUnit.FindStringSubmatch(strings.ToLower(typed)); found != nil && ageUnits[found[2]] != 0 {
		amount, _ := strconv.ParseFloat(found[1], 64)
		return time.Duration(min(amount*float64(ageUnits[found[2]]), math.MaxInt64/2)), nil
	}
	return 0, fmt.Errorf("--older-than %q is not an age; give a number and one of s, min, h, d, w, mo or y, such as 90d", typed)
}

func parseSize(typed string) (int64, error) {
	if amountAndUnit.MatchString(strings.ToLower(typed)) {
		if size, err := humanize.ParseBytes(strings.TrimSpace(typed)); err == nil {
			return int64(min(size, math.MaxInt64)), nil
		}
	}
	return 0, fmt.Errorf("--max-size %q is not a size; give a number and a unit, such as 500MB or 1.5GiB", typed)
}
