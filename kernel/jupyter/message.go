package jupyter

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"hitung/kernel/jupyter/internal/socket"
	"hitung/kernel/notebook"
)

const (
	protocolVersion = "5.3"
	delimiter       = "<IDS|MSG>"

	// remembered is how many of the latest signatures, at least, are refused if they come again.
	remembered = 1024
)

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// An object is the content of a message that is sent.
type object map[string]any

// A request is a message whose signature is right.
type request struct {
	kind     string
	header   []byte // as it came, to be the parent of all that answers it
	content  []byte
	tooLarge bool // the content was past the limit and is not kept

	from  *socket.Peer
	route [][]byte
}

// A codec signs what is sent and checks what is received. Without a key it does neither, as the protocol says.
type codec struct {
	key     []byte
	session string
	sent    atomic.Uint64

	mu             sync.Mutex
	recent, former map[string]bool
}

func newCodec(key string) *codec {
	return &codec{key: []byte(key), session: rand.Text(), recent: map[string]bool{}}
}

func (c *codec) sign(parts [][]byte, excess io.Reader) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	if excess != nil {
		_, _ = io.Copy(mac, excess) // a short read gives a wrong signature
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// encode returns the frames of a message. Its parent is a request's header, or nil.
func (c *codec) encode(route [][]byte, kind string, parent []byte, content any) [][]byte {
	if parent == nil {
		parent = []byte("{}")
	}
	id := c.session + "_" + strconv.FormatUint(c.sent.Add(1), 10)
	date := time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
	head := header{id, kind, c.session, "hitung", date, protocolVersion}
	parts := [][]byte{notebook.Encode(head, ""), parent, []byte("{}"), notebook.Encode(content, "")}
	return slices.Concat(route, [][]byte{[]byte(delimiter), c.sign(parts, nil)}, parts)
}

// decode returns nil for a message that is malformed, wrongly signed or replayed.
func (c *codec) decode(m socket.Message) *request {
	at := slices.IndexFunc(m.Frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(m.Frames) < at+6 {
		return nil
	}
	if len(m.Frames) > at+6 {
		m.Excess = nil // it belongs to a buffer, which no request of ours uses
	}
	signature, parts := m.Frames[at+1], m.Frames[at+2:at+6]
	if len(c.key) > 0 && (!hmac.Equal(signature, c.sign(parts, m.Excess)) || c.replayed(string(signature))) {
		return nil
	}
	var h struct {
		Type string `json:"msg_type"`
	}
	if json.Unmarshal(parts[0], &h) != nil {
		return nil
	}
	return &request{kind: h.Type, header: parts[0], content: parts[3], tooLarge: m.Excess != nil, from: m.From, route: m.Frames[:at]}
}

func (c *codec) replayed(signature string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent[signature] || c.former[signature] {
		return true
	}
	if len(c.recent) == remembered {
		c.former, c.recent = c.recent, map[string]bool{}
	}
	c.recent[signature] = true
	return false
}
