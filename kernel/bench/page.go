package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/chromedp/chromedp"

	"hitung/kernel/notebook"
	"hitung/kernel/web/bundle"
	"hitung/notebooks"
)

// Each side shows the first table of this example, in a browser that is already running and has nothing cached.
const (
	firstExample = "en/tennis_c45.ipynb"
	firstResult  = `[...document.querySelectorAll("td")].some((cell) => cell.textContent == "sunny")`

	// What a user does to get there. Each is tried until it can be done.
	chooseExample = `[...document.querySelectorAll("button")].some((b) => /tennis.*C4\.5/i.test(b.textContent) && !b.click())`
	runInLab      = `[...(window.jupyterapp?.shell.widgets("main") ?? [])].some((w) => w.sessionContext?.session?.kernel?.status == "idle") &&
		!!jupyterapp.commands.execute("notebook:run-all-cells")`
)

func (b *bench) pageRaces() []race {
	return []race{
		{"`hitung web`, from launch to the first result", "JupyterLab", b.served, b.inLab, 5, nil},
		{"`hitung.html`, from opening it to the first result", "JupyterLab", b.single, b.inLab, 2, nil},
	}
}

func (b *bench) served() (result, error) {
	return untilFirstResult(chooseExample, func(ctx context.Context) (string, error) {
		return addressOf(exec.CommandContext(ctx, b.hitung, "web", b.scripts, "--no-browser", "--port", "0"))
	})
}

func (b *bench) single() (result, error) {
	address, err := b.singleFile()
	if err != nil {
		return result{}, err
	}
	return untilFirstResult(chooseExample, func(context.Context) (string, error) { return address, nil })
}

// singleFile returns the address of hitung.html, which is built when first asked for.
func (b *bench) singleFile() (string, error) {
	name := filepath.Join(b.scripts, "hitung.html")
	address := "file://" + filepath.ToSlash(name)
	if _, err := os.Stat(name); err == nil {
		return address, nil
	}
	runtime, err := bundle.Runtime(context.Background())
	return address, errors.Join(err, os.WriteFile(name, runtime.Single(), 0o600))
}

// inLab times hitung lab, with folders of its own for Jupyter.
func (b *bench) inLab() (result, error) {
	dir, dirErr := os.MkdirTemp(b.scripts, "lab")
	stored, readErr := fs.ReadFile(notebooks.Examples, firstExample)
	bare, bareErr := notebook.WithoutOutputs(firstExample, stored)
	if err := errors.Join(dirErr, readErr, bareErr, os.WriteFile(filepath.Join(dir, "first.ipynb"), bare, 0o600)); err != nil {
		return result{}, err
	}
	return untilFirstResult(runInLab, func(ctx context.Context) (string, error) {
		lab := exec.CommandContext(ctx, b.hitung, "lab", dir, "--", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0",
			"--expose-app-in-browser", "--LabApp.extension_manager=readonly",
			"--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
		lab.Env = os.Environ()
		for _, name := range []string{"CONFIG", "DATA", "RUNTIME"} {
			lab.Env = append(lab.Env, fmt.Sprintf("JUPYTER_%s_DIR=%s", name, filepath.Join(dir, name)))
		}
		address, err := addressOf(lab)
		return strings.Replace(address, "/lab?", "/lab/tree/first.ipynb?", 1), err
	})
}

var printedAddress = regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\S*token=\w+`)

// addressOf starts a server, which ends with its context, and returns the address that it prints.
func addressOf(server *exec.Cmd) (string, error) {
	printed, into := io.Pipe()
	server.Stdout, server.Stderr, server.WaitDelay = into, into, 10*time.Second
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	if err := server.Start(); err != nil {
		return "", err
	}
	servers.Go(func() { into.CloseWithError(server.Wait()) })
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if address := printedAddress.FindString(lines.Text()); address != "" {
			go io.Copy(io.Discard, printed) //nolint:errcheck // it only keeps the server from blocking
			return address, nil
		}
	}
	return "", errors.New("it did not start")
}

// servers are those that have not ended yet.
var servers sync.WaitGroup

// newTab starts a browser that can reach only this computer.
func newTab(ctx context.Context) (tab context.Context, end func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1200, 900),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	browser, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(browser)
	return tab, func() { closeTab(); closeBrowser() }
}

func untilFirstResult(action string, launch func(context.Context) (address string, err error)) (result, error) {
	defer servers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), 40*time.Second)
	defer cancel()
	tab, closeTab := newTab(ctx)
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.Navigate("about:blank")); err != nil {
		return result{}, err
	}

	start := time.Now()
	address, err := launch(ctx)
	for err == nil && chromedp.Do(tab, chromedp.Navigate(address)) != nil { // JupyterLab prints its address before it listens
		time.Sleep(10 * time.Millisecond)
		err = ctx.Err()
	}
	for _, condition := range []string{action, firstResult} {
		for holds := false; !holds && err == nil; time.Sleep(10 * time.Millisecond) {
			holds, err = chromedp.Run(tab, chromedp.Evaluate[bool](condition))
		}
	}
	return result{Seconds: time.Since(start).Seconds()}, err
}
