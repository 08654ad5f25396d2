package cli

import (
	"hitung/dsl"
	"hitung/dsl/report/export"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

type pack struct {
	File string `arg:"" optional:""`
	Out  string `short:"o" placeholder:"OUT.zip"`

	Overwrite bool
}

func packCommand() command {
	return command{
		name: "pack", usage: "FILE -o OUT.zip", help: packText, action: &pack{},
		options: map[string]words.Phrase{"out": packOut, "overwrite": overwriteHelp},
	}
}

func (p *pack) Run(a *app) error {
	if p.File == "" {
		return wrongCall{needsFile.Err()}
	}
	if notebook.Extension(p.Out) != notebook.PackExtension {
		return wrongCall{needsZip.Err()}
	}
	source, err := a.open(p.File)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	packed, err := source.Pack(ctx, notebook.Options{Lang: a.lang, Sink: dsl.Sink{Progress: a.progress()}})
	a.lang = packed.Settings.Style.Lang
	if err != nil {
		return err
	}
	if err := a.write(ctx, []export.File{{Path: p.Out, Content: packed.Zip}}, packed.Run, p.Overwrite); err != nil {
		return err
	}
	a.tell(packHolds.With(words.Raw(p.Out), words.Names(packed.Names)))
	a.tell(packed.Notes...)
	a.tell(value.Each(packed.Data, notebook.DataFile.Warning)...)
	return nil
}

var (
	packText = words.Say("Makes one zip file to hand in. It holds the notebook with fresh results, the data files that it read and an HTML report.",
		"Membuat satu berkas zip untuk dikumpulkan. Isinya notebook dengan hasil terbaru, berkas data yang dibacanya, dan laporan HTML.")
	packOut   = words.Say("the zip file to write", "berkas zip yang akan dibuat")
	needsZip  = words.Say("pack needs -o and a name that ends in .zip", "pack memerlukan -o dan nama yang berakhiran .zip")
	packHolds = words.Say("Saved {0}, with {1}.", "{0} tersimpan, berisi {1}.")
)
