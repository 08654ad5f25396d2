package web

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hitung/kernel/notebook"
)

func (c *client) verdict(name string, content []byte) string {
	c.Helper()
	v := ask[Verdict](c, "verify", File{name, content})
	return strings.Join(append([]string{v.Status}, v.Details...), ": ")
}

func TestExamplesRunOnOpening(t *testing.T) {
	c := inMemory(t)
	examples := ask[Greeting](c, "hello", Nothing{}).Examples
	equal(c, "enough", len(examples) >= 20, true)
	for _, example := range examples {
		n := ask[Notebook](c, "open", Opening{Example: example.Name})
		equal(c, "described", example.Title != "" && example.Summary != "", true)
		for _, cell := range n.Cells { // prose too, as it may quote results
			if o := c.run(n, cell.ID, false); o.Problem != nil {
				t.Fatalf("%s: %s", n.Path, o.Problem.Text)
			}
		}
		equal(c, "stale in "+n.Path, c.stale(n), "")
	}
	equal(c, "files", c.files(), "")
}

const withExtras = `{"nbformat": 4, "nbformat_minor": 5, "metadata": {"authors": ["Sari"]}, "cells": [
 {"id": "one", "cell_type": "markdown", "metadata": {}, "source": "# T", "attachments": {"a.png": {"image/png": "AAAA"}}},
 {"id": "two", "cell_type": "raw", "metadata": {"format": "text/x-rst"}, "source": "as it is"},
 {"id": "two", "cell_type": "code", "metadata": {"tags": ["mine"]}, "source": "1 + 1", "outputs": []}]}`

func TestSavingLosesNothing(t *testing.T) {
	inBoth(t, func(c *client) {
		c.put("in/n.ipynb", withExtras)
		n := ask[Notebook](c, "open", Opening{Path: "in/n.ipynb"})
		equal(c, "ids", n.Cells[0].ID+n.Cells[1].ID+n.Cells[2].ID, "onetwocell-1")
		otherTab := n
		n.Version = ask[Saved](c, "save", Saving{Notebook: n}).Version
		for _, kept := range []string{"Sari", "AAAA", "text/x-rst", "as it is", "mine", `"one"`} {
			c.holds(c.get(n.Path), kept)
		}
		n.Cells = append(slices.Clone(n.Cells), book("2 +").Cells...)
		c.holds(ask[Saved](c, "save", Saving{Notebook: n}).Notes[0], "Cell 4")

		equal(c, "code", refused(c, "save", Saving{Notebook: otherTab}).Code, "changed")
		ask[Saved](c, "save", Saving{Notebook: otherTab, Overwrite: true})
		c.holds(c.get("in/n.old.ipynb"), "2 +")
	})
}

func TestAScriptIsNotSavedOver(t *testing.T) {
	c := inMemory(t)
	c.put("s.hitung", "# Prose\nx = 1\n")
	c.put("s.ipynb", withExtras)
	n := ask[Notebook](c, "open", Opening{Path: "s.hitung"})
	equal(c, "notebook", fmt.Sprint(n.Path, " ", n.Cells[0].Kind, " ", n.Cells[1].Source), "s-2.ipynb markdown x = 1")
}

const marks = "Nama,ipk,kerja,lulus\nAni,3.8,ya,tepat\nBudi,2.9,ya,lambat\nCitra,3.5,tidak,tepat\nDedi,2.7,ya,lambat\n" +
	"Eka,3.6,tidak,tepat\nFajar,2.8,tidak,lambat\nGita,3.9,tidak,tepat\nHadi,2.5,ya,lambat\n"

func TestOwnDataFromFormToPack(t *testing.T) {
	inBoth(t, func(c *client) {
		c.lang = "id"
		c.put("nilai \"a\".csv", marks)
		data := Data{Path: "nilai \"a\".csv"}
		form := ask[Description](c, "describe", data)
		equal(c, "class", form.Target, "lulus")
		equal(c, "first column", form.Columns[0], Column{Name: "Nama", Identifier: true})
		var composed []string
		for _, method := range form.Methods {
			choice := Choice{Data: data, Method: method.Name, Target: "lulus", Features: []string{"ipk"}, Options: map[string]string{"k": "2"}}
			if n, problem := try[Notebook](c, "compose", choice, nil); problem == nil { // this data does not suit every method
				c.runAll(n)
				composed = append(composed, method.Name)
			}
		}
		for _, name := range []string{"c45", "j48", "kmeans", "knn", "naive_bayes"} {
			c.holds(fmt.Sprint(composed), name)
		}

		choice := Choice{data, "naive_bayes", "lulus", []string{"ipk", "kerja"}, map[string]string{"laplace": "0,5"}}
		n := ask[Notebook](c, "compose", choice)
		c.holds(fmt.Sprint(n.Cells), "naive_bayes(lulus, features = [ipk, kerja], laplace = 0.5)")
		equal(c, "saved", c.verdict(n.Path, ask[Exported](c, "export", Exporting{Notebook: n, Format: "ipynb"}).Content), "ok")
		equal(c, "names handed in", strings.Contains(string(ask[Exported](c, "export", Exporting{Notebook: n, Format: "html"}).Content), "Citra"), false)
		c.holds(ask[Disclosure](c, "disclose", n).Files[0].Warning, "Nama")

		pack := ask[Exported](c, "export", Exporting{Notebook: n, Format: "zip"})
		lecturer := inMemory(c.T)
		equal(c, "pack", lecturer.verdict(pack.Name, pack.Content), "ok")
		c.holds(lecturer.verdict("cut.zip", pack.Content[:100]), "failed: ")
		lecturer.put("p/"+data.Path, "another")
		opened := ask[Notebook](lecturer, "open", Opening{Path: "p.zip", Content: pack.Content})
		equal(c, "opened", opened.Path, "p-2/"+n.Path)
		lecturer.runAll(opened)

		choice.Options["laplace"] = `1) | save("x.csv"`
		refused(c, "compose", choice)
	})
}

func TestTheFormWritesRulesAndRegression(t *testing.T) {
	c := inMemory(t)
	c.put("shop.csv", "receipt,item\nA,tea\nA,sugar\nB,tea\nB,sugar\nC,tea\n")
	n := ask[Notebook](c, "compose", Choice{Data{Path: "shop.csv"}, "apriori", "", []string{"receipt", "item"}, map[string]string{"by": "receipt"}})
	c.holds(fmt.Sprint(n.Cells), "apriori(items = [item], by = receipt)")
	c.runAll(n)

	c.put("marks.csv", marks)
	n = ask[Notebook](c, "compose", Choice{Data{Path: "marks.csv"}, "regression", "ipk", []string{"kerja"}, nil})
	c.holds(fmt.Sprint(n.Cells), "model | assumptions() | steps()")
	c.runAll(n)
}

func TestAnEditedResultFails(t *testing.T) {
	c := inMemory(t)
	saved := ask[Exported](c, "export", Exporting{Notebook: book("111 * 11"), Format: "ipynb"}).Content
	c.holds(c.verdict("b.ipynb", regexp.MustCompile("1,?221").ReplaceAll(saved, []byte("1222"))), "failed: ")
}

func TestChapterAndTemplate(t *testing.T) {
	c := inMemory(t)
	x := Exporting{Notebook: book(`t = dataset("tennis")`), Format: "html", Chapter: new(7)}
	c.holds(textOf(string(ask[Exported](c, "export", x).Content)), "7.1")
	x.Format, x.Template = "docx", &File{"campus.docx", []byte("not Word")}
	c.holds(refused(c, "export", x).Message, "campus.docx")
}

func TestShare(t *testing.T) {
	c := inMemory(t)
	c.put("d.csv", marks)
	c.put("private.csv", marks)
	n := book(`load("d.csv")`)
	n.Path = "<!--x.ipynb"
	equal(c, "without an engine", refused(c, "export", Exporting{Notebook: n, Format: "share"}).Code, "unavailable")
	equal(c, "why", ask[Disclosure](c, "disclose", n).NoShare, errNoBlank.Error())

	c.engine.config.Blank = func() ([]byte, error) { return Runtime{Glue: "glue", Wasm: []byte("wasm")}.Single(), nil }
	page := ask[Exported](c, "export", Exporting{Notebook: n, Format: "share"}).Content
	_, rest, _ := strings.Cut(string(page), sharedOpening)
	payload, _, _ := strings.Cut(rest, "<")
	var pack File
	if err := json.Unmarshal([]byte(payload), &pack); err != nil || notebook.Extension(pack.Path) != ".zip" {
		t.Fatal(pack.Path, err)
	}
	colleague := inMemory(t)
	colleague.runAll(ask[Notebook](colleague, "open", Opening{Path: pack.Path, Content: pack.Content}))
	equal(c, "files", colleague.files(), "<!--x/d.csv")
}
