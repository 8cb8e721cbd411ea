package photos

import (
	"errors"
	"fmt"
	"os"

	"plotsphere/sphere/safefile"
)

// lastGoodName is a second copy of the document, written after each save.
const lastGoodName = ".last-good.json"

// ErrRecoverable is the cause when a document is damaged or missing, and Recover can bring the last good one back.
var ErrRecoverable = errors.New("the last good copy can be recovered")

func (p *Project) lastGood() ([]byte, bool) {
	content, err := os.ReadFile(p.Path(lastGoodName))
	if err == nil {
		_, err = decodeDocument(content)
	}
	return content, err == nil
}

// Recover replaces a damaged document with the copy that was last saved. It returns where it has
// kept the damaged one, or "" if that was missing. A document that opens is left alone.
func Recover(path string) (kept string, err error) {
	p, err := lock(path)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, p.lock.Unlock()) }()
	if err := p.load(); err == nil {
		return "", fmt.Errorf("%s is not damaged, so there is nothing to recover", path)
	} else if !errors.Is(err, ErrRecoverable) {
		return "", err
	}
	if damaged, err := os.ReadFile(p.Path(DocumentName)); err == nil {
		if kept, err = p.store(".", "damaged.json", damaged); err != nil {
			return "", err
		}
		kept = p.Path(kept)
	}
	content, _ := p.lastGood()
	return kept, safefile.WriteBytes(p.Path(DocumentName), content)
}
