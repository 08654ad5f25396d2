package browser_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	kt "hitung/kernel/internal/kerneltest"
	"hitung/kernel/web"
)

// graduates is an invented sheet of 60 students. Half pass, so its entropy is 1, and IPK alone decides, so that is its gain.
func graduates(t *testing.T) web.File {
	book := excelize.NewFile()
	kt.Must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"NIM", "IPK", "Bekerja", "Lulus"}))
	for i := range 60 {
		cell, _ := excelize.CoordinatesToCellName(1, i+2)
		row := []any{2400 + i, []string{"Tinggi", "Rendah"}[i%2], []string{"Ya", "Tidak"}[i%3%2], []string{"Tepat", "Lambat"}[i%2]}
		kt.Must(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	content, err := book.WriteToBuffer()
	kt.Must(t, err)
	return web.File{Path: "lulusan.xlsx", Content: content.Bytes()}
}

func csvFile(content string) web.File { return web.File{Path: "d.csv", Content: []byte(content)} }

func entryOf(t *testing.T, archive web.File, name string) string {
	reader, err := zip.NewReader(bytes.NewReader(archive.Content), int64(len(archive.Content)))
	kt.Must(t, err)
	content, err := fs.ReadFile(reader, name)
	kt.Must(t, err)
	return string(content)
}

// notebookOf writes a notebook of one cell.
func notebookOf(kind, source string) []byte {
	encoded, _ := json.Marshal(source)
	return []byte(`{"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": {"name": "hitung", "language": "hitung"}},
	  "cells": [{"id": "a", "metadata": {}, "cell_type": "` + kind + `", "source": ` + string(encoded) + `}]}`)
}

func TestFromASheetToAChapterAndItsVerdict(t *testing.T) {
	inBothEngines(t, func(t *testing.T, u user) {
		u.drop(graduates(t))
		u.sees(".pager", "of 60")
		u.click("NIM")
		u.await(`$("[aria-sort=ascending]")`)
		u.click("NIM")
		u.sees(".rows tbody tr:first-child", "2459")
		u.click("Last page")
		u.sees(".rows tbody tr:last-child", "2400")
		kt.Equal(t, u.eval(`$("select[name=class]").value + " by " + textOf(".ticks :checked + span")`), "Lulus by IPK|Bekerja")

		u.click("Work it out")
		u.click("Node 1")
		u.await(`document.activeElement.matches("[open] > summary")`)
		u.sees(".fold", "Tepat = 30 and Lambat = 30")
		kt.Contains(t, entryOf(t, u.download(".docx", "Word"), "word/document.xml"), "Tepat = 30 and Lambat = 30")
		u.click("Download")
		u.click("Word, for a thesis")
		u.await(`document.activeElement.name == "chapter"`)
		u.press("7")
		chapter := entryOf(t, u.download(".docx", "Download the chapter"), "word/document.xml")
		kt.Contains(t, regexp.MustCompile("<[^>]*>").ReplaceAllString(chapter, ""), "7.1")
		kt.Contains(t, entryOf(t, u.download(".xlsx", "Excel"), "xl/workbook.xml"), "<sheet ")

		pack := u.download(".zip", "Download", "Pack", "Download the pack")
		u.drop(pack, web.File{Path: "never run.ipynb", Content: notebookOf("code", "1 + 1")})
		u.sees(".verdict", "OK|FAILED")
		u.hasNoFaults()
	})
}

func TestCellsFollowWhatTheyRestOn(t *testing.T) {
	inBothEngines(t, func(t *testing.T, u user) {
		u.begin("k = 2;", `sum(load("d.csv").a) * k`)
		u.sees(".failure", "d.csv")
		u.drop(csvFile("a,b\n20,1\n1,1\n"))
		u.shows("42")
		u.change(0, "k = 3;")
		u.shows("63")
		u.drop(csvFile("a,b\n10,1\n1,1\n"))
		u.click("Replace")
		u.shows("33")

		t.Log("a cell is deleted, and brought back")
		u.edit(0)
		u.press(kb.Escape)
		u.await(`document.activeElement.matches(".cell")`)
		u.press("dd")
		u.await(`$(".failure")`)
		u.press("z")
		u.shows("33")

		t.Log("an error is underlined, and mended")
		u.change(2, "sqrtt(49)")
		u.sees(".cm-lintRange-error", "sqrtt")
		u.click("Write sqrt")
		u.shows("33|7")

		t.Log("a file is saved only when asked")
		u.change(2, `save(table(["k"], [k]), "k.csv")`)
		kt.Contains(t, string(u.download(".csv", "Download k.csv").Content), "3")
		u.change(0, "k = 4;")
		u.sees(".status", "only when you run it")
		if saved := string(u.download(".csv", "Download k.csv").Content); !strings.Contains(saved, "3") {
			t.Errorf("the file was saved unasked: %q", saved)
		}

		t.Log("Stop keeps the definitions")
		u.change(2, kt.Endless)
		u.await(`$(".status progress")`)
		u.click("Stop")
		u.sees(".status", "Stopped")
		u.change(2, "k + 1")
		u.shows("44|5")

		t.Log("a reload loses neither cells nor files")
		u.reload()
		u.shows("44|5")
		u.hasNoFaults()
	})
}

func TestASharedPageHoldsItsDataAndKeepsChanges(t *testing.T) {
	u := visitFile(t)
	u.begin(`sum(load("d.csv").a)`)
	u.drop(csvFile("NIM,a\n2401,40\n2402,2\n"))
	u.shows("42")
	u.click("Share")
	u.sees(".disclosed", "NIM")
	address := singleFile(t, u.download(".html", "Download the page").Content)

	colleague := visit(t, chromium(t), address)
	colleague.shows("42")
	colleague.change(0, `max(load("d.csv").a)`)
	colleague.shows("40")
	visit(t, colleague.browser, address).shows("40")
	colleague.hasNoFaults()
}

func TestWorkOutlivesItsWorkerWithoutStorage(t *testing.T) {
	u := visitFile(t, `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`)
	u.begin(`sum(load("d.csv").a)`)
	u.sees(".banner", "storage is full")
	u.drop(csvFile("a,b\n40,1\n2,1\n"))
	u.shows("42")

	u.change(1, kt.Endless)
	u.await(`$(".status progress")`)
	u.eval(`workers.at(-1).dispatchEvent(new ErrorEvent("error"))`)
	u.sees(".failure", "Your notebook is intact")
	u.change(1, `max(load("d.csv").a)`)
	u.shows("42|40")
	kt.Contains(t, string(u.download(".ipynb", "Download a copy").Content), "max(load(")
}

func TestATabThatCrashedInARunDoesNotRunAgainUnasked(t *testing.T) {
	s, _ := serve(t)
	crashing := `addEventListener("beforeunload", () => { Storage.prototype.setItem = () => {} })` // a tab that crashes writes no more
	u := visit(t, chromium(t), s.Address(), crashing)
	u.begin("6 * 7", kt.Endless)
	u.await(`$(".status progress")`)
	u.reload()
	u.sees(".banner", "crashed")
	u.sees(".cell", "crossval")
	u.shows("")
	u.edit(0)
	u.press(kb.Enter, chromedp.ModifierCtrl)
	u.shows("42")
}

func TestWorkOutlivesOtherTabsProgramsAndItsServer(t *testing.T) {
	s, dir := serve(t)
	name := filepath.Join(dir, "notebook.ipynb")
	u := visit(t, chromium(t), s.Address())
	u.begin("1 + 1")
	u.sees(".kept", "Saved")
	kt.Contains(t, kt.Read(t, name), "1 + 1")

	t.Log("a second tab's change is taken up")
	other := visit(t, u.browser, u.address)
	other.click("notebook.ipynb")
	other.change(0, "1 + 2")
	other.shows("3")
	u.toFront()
	u.shows("3")
	u.sees(".kept", "Saved")

	t.Log("so is another program's")
	kt.Must(t, os.WriteFile(name, notebookOf("code", "1 + 3"), 0o600))
	u.shows("4")

	t.Log("if both have changed, both are kept")
	u.change(0, kt.Endless) // no file is written or read while a cell runs
	u.await(`$(".cell.running")`)
	u.write("1 + 4")
	kt.Must(t, os.WriteFile(name, notebookOf("code", "1 + 5"), 0o600))
	u.click("Stop")
	u.click("Save mine as a copy")
	u.sees(".notice", "notebook-2.ipynb")
	kt.Contains(t, kt.Read(t, name), "1 + 5")
	kt.Contains(t, kt.Read(t, filepath.Join(dir, "notebook-2.ipynb")), "1 + 4")

	t.Log("without the server, the cells can still be downloaded")
	kt.Must(t, s.Close())
	u.sees(".banner", "not answering")
	u.edit(0)
	u.write("1 + 6")
	rescued := u.download(".ipynb", "Download a copy")
	next, _ := serve(t)
	later := visit(t, u.browser, next.Address())
	later.drop(rescued)
	later.shows("7")
}

func TestTwoTabsThatChangeOneNotebookKeepBoth(t *testing.T) {
	s, _ := serve(t)
	unseen := `Object.defineProperty(document, "hidden", { value: true })` // so that this tab does not look for changes
	u := visit(t, chromium(t), s.Address(), unseen)
	u.begin("1 + 1")
	other := visit(t, u.browser, u.address)
	other.click("notebook.ipynb")
	other.change(0, "1 + 2")
	other.shows("3")
	u.toFront()
	u.change(0, "1 + 3")
	u.sees(".title", "notebook-2")
	u.shows("4")
	other.toFront()
	other.reload()
	other.shows("3")
}

func TestAStrangersNotebookRunsAndLoadsNothing(t *testing.T) {
	var asked atomic.Int64
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Add(1) }))
	defer elsewhere.Close()
	markup := `<script>window.ran = 1</script><img src="` + elsewhere.URL + `" onerror="window.ran = 1">`
	prose := "Hello\n\n" + markup + "\n\n![](" + elsewhere.URL + ") [link](javascript:window.ran=1) $\\href{javascript:window.ran=1}{x}$"
	inBothEngines(t, func(t *testing.T, u user) {
		u.drop(web.File{Path: "stranger.ipynb", Content: notebookOf("markdown", prose)})
		u.sees(".cell .hitung", "Hello")
		kt.Equal(t, u.eval(`$$(".cell :is(script, [onerror], [src], [href])").length`), "0")

		// Had the markup got into the page, the policy would stop it.
		u.eval(`$(".cell").insertAdjacentHTML("beforeend", arg)`, markup)
		u.await(`faults.includes("img-src") && faults.includes("script-src-attr")`)
		kt.Equal(t, u.eval(`fetch(arg, { mode: "no-cors" }).catch(() => "refused")`, elsewhere.URL), "refused")
		kt.Equal(t, u.eval("window.ran"), "undefined")
		kt.Equal(t, asked.Load(), "0")
	})
}

func TestEveryScreenIsAccessible(t *testing.T) {
	s, _ := serve(t)
	u := visit(t, chromium(t), s.Address())
	u.await(`$(".examples")`)
	u.isAccessible()
	u.drop(graduates(t))
	u.await(`$(".method-form")`)
	u.isAccessible()
	u.click("Work it out")
	u.sees(".cell", "Kappa")
	u.click("Code")
	u.write("sqrtt(2)")
	u.press(kb.Enter, chromedp.ModifierAlt)
	u.await(`$(".failure")`)
	u.write("data | s")
	u.press(kb.Tab)
	u.sees("[role=option]", "select")
	u.isAccessible()

	t.Log("dark, in Indonesian, on a phone")
	for _, label := range []string{"More", "Dark theme", "More", "Bahasa Indonesia"} {
		u.click(label)
	}
	u.do(chromedp.EmulateViewport(360, 740))
	u.sees(".title + .kept", "Tersimpan")
	u.await(`!$(".cell.running, .cell.waiting")`)
	u.isAccessible()
	u.click("Lainnya")
	u.click("Pintasan")
	u.isAccessible()
	u.press(kb.Escape)
	u.drop(web.File{Path: "a.zip", Content: []byte("a")}, web.File{Path: "b.zip", Content: []byte("b")})
	u.sees(".verdict", "GAGAL|GAGAL")
	u.isAccessible()
	u.click("hitung")
	u.await(`$(".recent")`)
	u.isAccessible()
	u.hasNoFaults()
}

func TestFoldedWorkingIsFetchedAndStaysOpen(t *testing.T) {
	inBothEngines(t, func(t *testing.T, u user) {
		const last = `[...document.querySelectorAll(".fold")].at(-1)`
		u.begin(`dataset("iris") | c45(class) | steps()`)
		u.await(last + `?.open === false`)
		u.click("Unfold all")
		u.await(last + `.children.length > 1`)
		u.eval(`window.before = ` + last + `.querySelector("summary").id`)
		u.click("Run all")
		u.await(last + `.querySelector("summary").id != before && ` + last + `.children.length > 1`)
		u.hasNoFaults()
	})
}
