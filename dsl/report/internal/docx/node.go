package docx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
	"strconv"
	"strings"

	"hitung/dsl/report/paper"
)

// A node is an element of a template's XML, known by its local name, with the text that it was read from.
type node struct {
	name       string
	space      string
	attributes []xml.Attr
	children   []*node
	characters int // of text, in it and below it

	open, whole []byte // its opening tag, and all of it
}

// parse reads the root of an XML part.
func parse(source []byte) (*node, error) {
	const deepest = 200
	decoder := xml.NewDecoder(bytes.NewReader(source))
	stack, starts := []*node{{}}, []int64{0}
	for len(stack) < deepest {
		from := decoder.InputOffset()
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		top := stack[len(stack)-1]
		switch t := token.(type) {
		case xml.StartElement:
			n := &node{name: t.Name.Local, space: t.Name.Space, attributes: t.Attr, open: source[from:decoder.InputOffset()]}
			top.children = append(top.children, n)
			stack, starts = append(stack, n), append(starts, from)
		case xml.CharData:
			top.characters += len(bytes.TrimSpace(t))
		case xml.EndElement:
			top.whole = source[starts[len(starts)-1]:decoder.InputOffset()]
			stack, starts = stack[:len(stack)-1], starts[:len(starts)-1]
			if len(stack) == 1 {
				return top, nil
			}
			stack[len(stack)-1].characters += top.characters
		}
	}
	return nil, errors.New("XML nested too deeply")
}

// at follows a path of names down from n. It gives nil, which has nothing in it, if there is no such element.
func (n *node) at(path ...string) *node {
	for _, name := range path {
		found := n.all(name)
		if found == nil {
			return nil
		}
		n = found[0]
	}
	return n
}

// all lists the children of the given name.
func (n *node) all(name string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, child := range n.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

func (n *node) attribute(name string) string {
	if n == nil {
		return ""
	}
	if i := slices.IndexFunc(n.attributes, func(a xml.Attr) bool { return a.Name.Local == name && a.Name.Space != "xmlns" }); i >= 0 {
		return n.attributes[i].Value
	}
	return ""
}

func (n *node) value() string { return n.attribute("val") }

// number returns an attribute that is a number, or 0.
func (n *node) number(name string) int {
	x, _ := strconv.ParseFloat(n.attribute(name), 32)
	return int(x)
}

// isOn reports whether a switch is there and not turned off.
func (n *node) isOn() bool {
	return n != nil && !slices.Contains([]string{"0", "false", "off"}, n.value())
}

// respelled writes an element of Word's own vocabulary with the prefixes of this package.
func (n *node) respelled(w *strings.Builder) {
	w.WriteString("<w:" + n.name)
	for _, a := range n.attributes {
		if a.Name.Space == wordSpace {
			w.WriteString(" w:" + a.Name.Local + `="` + escape(a.Value) + `"`)
		}
	}
	w.WriteString(">")
	for _, child := range n.children {
		if child.space == wordSpace {
			child.respelled(w)
		}
	}
	w.WriteString("</w:" + n.name + ">")
}

// around returns a part with the root of n, which keeps the prefixes that its children use, and other content.
func (n *node) around(content string) []byte {
	open := bytes.TrimRight(n.open, "/>")
	tag := bytes.Fields(open[1:])[0]
	declared := slices.ContainsFunc(n.attributes, func(a xml.Attr) bool { return a.Name == xml.Name{Space: "xmlns", Local: "w"} })
	if !declared {
		open = slices.Concat(open, []byte(` xmlns:w="`+wordSpace+`"`))
	}
	return slices.Concat([]byte(prologue), open, []byte(">"+content+"</"), tag, []byte(">"))
}

// joined returns the text of some elements.
func joined(nodes []*node) string {
	return paper.Joined(nodes, "", func(n *node) string { return string(n.whole) })
}

// twipsPer converts the units in which a length may be given.
var twipsPer = map[string]float64{"": 1, "pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 1440 / 2.54, "mm": 144 / 2.54}

// twips returns the size of a length, in twentieths of a point.
func (n *node) twips(name string) int {
	length := strings.TrimPrefix(n.attribute(name), "-")
	number := strings.TrimRight(length, "cimnpt")
	x, _ := strconv.ParseFloat(number, 32)
	return int(x * twipsPer[length[len(number):]])
}
